#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "links/link_model.h"
#include "links/paths.h"
#include "links/regression.h"
#include "links/vector_similarity.h"
#include "support.h"

namespace n2v {
namespace {

constexpr Budget kUnlimited{1 << 20, 1 << 24};

EdgeList scattered_edges(uint32_t nodes, uint32_t count) {
  Random random(1, "edges");
  EdgeList edges{nodes, false, {}, {}, {}};
  for (uint32_t i = 0; i < count; ++i) edges.add(random.below(nodes), random.below(nodes), 1);
  return ranked_edges(Graph({nodes, false, edges.sources, edges.targets, {}}));
}

std::vector<double> lane_of(const Scores& scores, int lane, uint32_t nodes) {
  std::vector<double> values(nodes);
  for (size_t i = 0; i < scores.nodes.size(); ++i) values[scores.nodes[i]] = scores.values[i][lane];
  return values;
}

TEST(LinkPaths, AreTheirDefinitions) {
  const EdgeList edges = scattered_edges(60, 200);
  const GraphShape shape(edges, {});
  const LinkGraph graph(edges, shape);
  const Adjacency& any = graph[Traversal::kAny];
  SparseAccumulator sums(60);
  for (NodeIndex u = 0; u < 60; ++u) {
    std::vector<double> allocation(60);
    std::vector<double> three(60);
    for (const NodeIndex a : any.neighbors(u)) {
      for (const NodeIndex b : any.neighbors(a)) {
        allocation[b] += 1.0 / any.degree(a);
        for (const NodeIndex v : any.neighbors(b)) {
          if (b != u) three[v] += 1 / (std::sqrt(any.degree(a) * any.degree(v)) * any.degree(b));
        }
      }
    }
    const Scores two = two_steps(graph, {u}, Traversal::kAny, Traversal::kAny, kUnlimited, sums);
    const Scores third = third_step(frontier_of(two, {u}, any, kUnlimited), any, sums);
    for (NodeIndex v = 0; v < 60; ++v) {
      EXPECT_NEAR(lane_of(two, 1, 60)[v], allocation[v], 1e-5);
      EXPECT_NEAR(lane_of(third, 2, 60)[v], three[v], 1e-5);
    }
  }
}

// With one row to regress on, the coefficient is overlap / (degree + penalty).
TEST(LinkPaths, RegressionOnOneRowIsExact) {
  const EdgeList edges{5, false, {0, 0, 1, 1, 1}, {2, 3, 2, 3, 4}, {}};
  const GraphShape shape(edges, {});
  const LinkGraph graph(edges, shape);
  const Adjacency& any = graph[Traversal::kAny];
  SparseAccumulator sums(5);
  const Scores two = two_steps(graph, {0}, Traversal::kAny, Traversal::kAny, kUnlimited, sums);
  EXPECT_NEAR(lane_of(regress_on(frontier_of(two, {0}, any, kUnlimited), any, sums), 2, 5)[4], 2.0 / 203, 1e-7);
}

TEST(LinkPaths, HubsDoNotRaiseTheWork) {
  constexpr uint32_t kLeaves = 30'000;
  EdgeList edges{kLeaves + 3, false, {}, {}, {}};
  for (NodeIndex leaf = 3; leaf < edges.node_count; ++leaf) {
    for (NodeIndex hub = 0; hub < 3; ++hub) edges.add(leaf, hub, 1);
  }
  const GraphShape shape(edges, {});
  const LinkGraph graph(edges, shape);
  ItemSimilarity similar(graph);
  SparseAccumulator sums(edges.node_count);
  for (const NodeIndex source : {0U, 3U}) {
    for (const Signal& signal : signals_of(graph, similar, {source}, sums))
      EXPECT_LT(signal.scores.nodes.size(), 2000U);
  }
}

TEST(LinkSelection, KeepsTheHighestToWithinItsTolerance) {
  Random random(1, "scores");
  std::vector<Scored> items(5000);
  for (uint32_t i = 0; i < items.size(); ++i) items[i] = {static_cast<float>(std::exp(-20 * random.uniform())), i};
  std::vector<Scored> sorted = items;
  std::ranges::sort(sorted, std::greater(), &Scored::score);
  keep_highest(items, 100);
  ASSERT_EQ(items.size(), 100U);
  for (size_t i = 0; i < items.size(); ++i) EXPECT_NEAR(items[i].score / sorted[i].score, 1, 0.07);
}

TEST(LinkVectors, SimilaritiesAreTheirDefinitions) {
  Matrix points = Matrix::zeros(30, 24);
  Random random(1, "test vectors");
  for (float& value : points.values) value = static_cast<float>(random.uniform() - 0.3);
  set_norms(points, 1);
  const std::vector<NodeIndex> nodes{29, 20, 27, 21, 25, 22, 23};
  for (const uint32_t count : {1U, 5U, 8U, 13U}) {
    std::vector<NodeIndex> neighbors(count);
    std::iota(neighbors.begin(), neighbors.end(), 0);
    const std::vector<Floats> found = vector_similarities(Directions(points), neighbors, nodes);
    for (size_t i = 0; i < nodes.size(); ++i) {
      std::array<double, 4> expected{};
      for (const NodeIndex neighbor : neighbors) {
        const double cosine = dot(points.row(nodes[i]), points.row(neighbor));
        const double raised = std::max(cosine, 0.01);
        expected = {expected[0] + cosine / count, std::max(expected[1], raised),
                    expected[2] + std::pow(raised, 4) / count, expected[3] + std::pow(raised, 8) / count};
      }
      for (size_t lane = 0; lane < 4; ++lane) {
        EXPECT_NEAR(found[i][lane], lane < 2 ? expected[lane] : std::sqrt(expected[lane]), 2e-3);
      }
    }
  }
}

TEST(LinkRanker, LearnsTheSameResidualOnAnyThreadCount) {
  // The label is 1 where the second feature passes 101. The others are noise and constants.
  std::vector<Examples> parts(5);
  Random random(1, "test examples");
  for (size_t i = 0; i < 5003; ++i) {
    Examples& part = parts[i % 4];
    const auto value = static_cast<float>(100 + 2 * random.uniform());
    part.features.dimensions = 4;
    part.features.values.insert(part.features.values.end(), {static_cast<float>(random.uniform()), value, 0, 0.3F});
    part.labels.push_back(value > 101 ? 1 : 0);
    part.offsets.push_back(0);
    part.weights.push_back(1);
  }
  const Ranker ranker = fit_ranker(parts, 100'000, TestJob());
  EXPECT_EQ(ranker.values, fit_ranker(parts, 100'000, TestJob(1, 3)).values);
  const std::vector<float> log_odds = residual_log_odds(ranker, {4, {0.5, 100.2F, 0, 0.3F, 0.5, 101.8F, 0, 0.3F}});
  EXPECT_LT(log_odds[0], -2);
  EXPECT_GT(log_odds[1], 2);
}

TEST(LinkModel, ScoresWhatItPredicts) {
  const EdgeList edges = scattered_edges(50, 150);
  const TestJob job;
  LinkModel model(edges, {}, fit_links(LinkSpace(edges, {}), job));
  const std::vector<NodeIndex> sources{3, 1, 4};
  const PredictedLinks links = model.predict(sources, 5, {}, job);
  ASSERT_EQ(links.scores.size(), 15U);
  EXPECT_EQ(model.score(links.pairs, job), links.scores);
}

}  // namespace
}  // namespace n2v
