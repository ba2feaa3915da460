#include "sample/walker.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "support.h"

namespace n2v {
namespace {

using Table = std::vector<std::vector<double>>;

/// The mean of a node's weights plus `gamma` standard deviations.
double threshold(const std::vector<double>& row, double gamma) {
  double count = 0;
  double total = 0;
  double squares = 0;
  for (const double weight : row) {
    count += weight > 0 ? 1 : 0;
    total += weight;
    squares += weight * weight;
  }
  return total / count + gamma * std::sqrt(std::max(0.0, squares / count - total * total / count / count));
}

/// node2vec+'s factor on a step that does not return.
double extended_factor(const Table& weights, NodeIndex previous, NodeIndex current, NodeIndex next, WalkBias bias) {
  const double behind = weights[previous][next];
  const double tight = threshold(weights[next], bias.gamma);
  if (behind > 0 && behind >= tight) return 1;
  if (weights[current][next] < threshold(weights[current], bias.gamma)) return std::min(1.0, 1 / bias.q);
  return 1 / bias.q + (1 - 1 / bias.q) * (behind > 0 ? behind / tight : 0);
}

/// Equation 2 of the paper on a dense matrix, sharing nothing with `TransitionModel`.
std::vector<double> paper_law(const Table& weights, NodeIndex previous, NodeIndex current, WalkBias bias) {
  std::vector<double> chances = weights[current];
  double total = 0;
  for (NodeIndex next = 0; next < chances.size(); ++next) {
    const double plain = weights[previous][next] > 0 ? 1 : 1 / bias.q;
    const double onward = bias.extend ? extended_factor(weights, previous, current, next, bias) : plain;
    chances[next] *= next == previous ? 1 / bias.p : onward;
    total += chances[next];
  }
  for (double& chance : chances) chance /= total;
  return chances;
}

/// Tests the steps from the tenth on, of walks with bias `walked`, against the law with bias `claimed`.
ChiSquare test_deep_steps(const EdgeList& edges, WalkBias walked, WalkBias claimed) {
  const Graph graph(edges);
  Table weights(graph.node_count(), std::vector<double>(graph.node_count()));
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (ArcIndex arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      weights[node][graph.target(arc)] = graph.weight(arc);
    }
  }
  const Walker walker(graph, {40, 300}, walked, 1);
  const Walks walks = collect_walks(walker, 0, walker.walk_count(), TestJob());
  std::map<std::pair<NodeIndex, NodeIndex>, std::vector<double>> counts;
  for (size_t index = 0; index < walks.size(); ++index) {
    const std::span<const NodeIndex> walk = walks[index];
    for (size_t step = 10; step < walk.size(); ++step) {
      ++counts.try_emplace({walk[step - 2], walk[step - 1]}, graph.node_count()).first->second[walk[step]];
    }
  }
  ChiSquare test;
  for (const auto& [arc, seen] : counts) test.add(seen, paper_law(weights, arc.first, arc.second, claimed));
  return test;
}

TEST(Walker, StepsDeepInsideWalksFollowThePapersLaw) {
  for (const bool directed : {false, true}) {
    for (const bool weighted : {false, true}) {
      EdgeList edges = random_edges(20, directed ? 150 : 60, directed, weighted);
      for (NodeIndex node = 0; node < 20; ++node) {  // A ring, so that no walk ends early.
        edges.sources.push_back(node);
        edges.targets.push_back((node + 1) % 20);
        if (weighted) edges.weights.push_back(5);
      }
      for (const WalkBias bias : {WalkBias{1, 1},
                                  {0.25, 0.25},
                                  {0.25, 4},
                                  {4, 0.25},
                                  {4, 4},
                                  {0.1, 0.5},
                                  {8, 2},
                                  {0.5, 1},
                                  {1, 2},
                                  {1000, 0.001},
                                  {1000, 1000},
                                  {0.01, 1000},
                                  {30, 30, true, 0},
                                  {1, 0.25, true, 0},
                                  {4, 5, true, 0},
                                  {0.2, 3, true, 0.7},
                                  {0.5, 0.01, true, -0.5}}) {
        SCOPED_TRACE(testing::Message() << directed << weighted << " p " << bias.p << " q " << bias.q);
        const ChiSquare test = test_deep_steps(edges, bias, bias);
        EXPECT_GT(test.freedom(), 100);
        EXPECT_LT(test.deviations(), 4);
      }
    }
  }
}

TEST(Walker, TheTestOfTheLawNoticesAnErrorOfATenth) {
  EXPECT_GT(test_deep_steps(random_edges(20, 80, false, true), {2, 0.55}, {2, 0.5}).deviations(), 4);
  EXPECT_GT(test_deep_steps(random_edges(20, 80, false, true), {1, 2}, {1, 2, true, 0}).deviations(), 4);
}

TEST(Walker, DrawsExactlyWhereRejectionWouldNeverEnd) {
  const EdgeList clique = edge_list(4, {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}});
  EXPECT_LT(test_deep_steps(clique, {2, 1e-9}, {2, 1e-9}).deviations(), 4);
}

TEST(Walker, StopsAtASink) {
  const Graph graph(edge_list(4, {{1, 2}, {2, 3}, {0, 1}}, true));
  const Walks walks = Walker(graph, {80, 1}, {0.5, 2}, 1).walks(std::vector<uint64_t>{1, 3});
  EXPECT_EQ(walks.nodes, (std::vector<NodeIndex>{1, 2, 3, 3}));
  EXPECT_EQ(walks.offsets, (std::vector<uint32_t>{0, 3, 4}));
}

TEST(Walker, AWalkDependsOnlyOnItsNumberAtAnyThreadCount) {
  const Graph graph(random_edges(50, 300, false, true));
  const Walker walker(graph, {30, 20}, {0.5, 2}, 1);
  const Walks all = collect_walks(walker, 0, 1000, TestJob(1, 3));
  EXPECT_TRUE(std::ranges::equal(all[777], walker.walks(std::vector<uint64_t>{777})[0]));
  EXPECT_EQ(all.nodes, collect_walks(walker, 0, 1000, TestJob()).nodes);
}

TEST(AliasTable, DrawsInProportionAndNeverAZero) {
  const std::vector<double> chances{0.5, 0, 0.001, 0.25, 0.125, 0, 0.124};
  const AliasTable table(chances);
  Random random(1, "test");
  std::vector<double> counts(chances.size());
  for (int draw = 0; draw < 200'000; ++draw) ++counts[table.draw(random)];
  ChiSquare test;
  test.add(counts, chances);
  EXPECT_LT(test.deviations(), 4);
  EXPECT_EQ(counts[1] + counts[5], 0);
}

}  // namespace
}  // namespace n2v
