#include "sample/visits.h"

#include <gtest/gtest.h>

#include <cmath>

#include "graph/transform.h"
#include "sample/covering_walks.h"
#include "support.h"

namespace n2v {
namespace {

/// 0 leads to 1 or, three times as often, to the dead end 2. 1 and 3 are a trap.
Graph fork() {
  return Graph(EdgeList{4, true, {0, 0, 1, 3}, {1, 2, 3, 1}, {1, 3, 1, 1}});
}

TEST(Visits, AreAsWorkedByHand) {
  EXPECT_EQ(expected_visits(fork(), 3), (std::vector<double>{0, 2.25, 0.75, 2.25}));
  EXPECT_EQ(expected_lengths(fork(), 4), (std::vector<double>{2.5, 4, 1, 4}));
  EXPECT_EQ(expected_lengths(fork(), 42)[0], 12);
}

TEST(CoveringWalks, GiveAnUnvisitedNodeAllItsStepsInShortWalks) {
  const Graph graph = fork();
  const CoveringWalks own(graph, {80, 100}, {1, 1}, 3, false, 1);
  const CoveringWalks more(graph, {80, 100}, {1, 1}, 3, true, 1);
  const Walks first = collect_walks(more, 0, own.walk_count(), TestJob());
  EXPECT_EQ(first.nodes, collect_walks(own, 0, own.walk_count(), TestJob()).nodes);

  const Walks extra = collect_walks(more, own.walk_count(), more.walk_count() - own.walk_count(), TestJob());
  std::vector<double> steps(4);
  for (size_t walk = 0; walk < extra.size(); ++walk) {
    ASSERT_LE(extra[walk].size(), 4U);
    steps[extra[walk][0]] += extra[walk].size();
  }
  EXPECT_NEAR(steps[0], 8000, 200);
  EXPECT_NEAR(steps[2], 8000, 200);
  EXPECT_EQ(steps[1] + steps[3], 0);
}

TEST(WalkMemory, IsTheSecondEigenvalueOfAGraphOfBlocks) {
  constexpr uint32_t kNodes = 100;
  for (const double inside : {1.0, 1.5, 9.0}) {
    EdgeList edges{kNodes, false, {}, {}, {}};
    for (NodeIndex a = 0; a < kNodes; ++a) {
      for (NodeIndex b = 0; b < a; ++b) edges.add(a, b, (a - b) % 2 == 0 ? inside : 1);
    }
    const WalkMemory memory = walk_memory(Graph(edges), 1);
    EXPECT_NEAR(memory.value, std::abs(49 * inside - 50) / (49 * inside + 50), 1e-9);
    EXPECT_EQ(memory.significant, inside > 1);
  }
}

TEST(Loops, WeighNoMoreThanTheirNodesOtherEdges) {
  const EdgeList edges{4, false, {0, 1, 0, 1, 3}, {1, 2, 0, 1, 3}, {5, 2, 100, 3, 100}};
  EXPECT_EQ(limit_loops(edges).weights, (std::vector<double>{5, 2, 5, 3, 2}));
  EXPECT_EQ(limit_loops(edges, true).sources, (std::vector<NodeIndex>{0, 1, 3}));
}

}  // namespace
}  // namespace n2v
