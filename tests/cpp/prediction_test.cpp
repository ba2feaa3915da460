// Classifiers, link prediction and their measures.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/logistic_regression.h"
#include "evaluate/classification.h"
#include "evaluate/edge_split.h"
#include "evaluate/link_prediction.h"
#include "points_support.h"

namespace n2v {
namespace {

/// Row i has class `i % classes`.
LabelSets labels_in_turn(size_t rows, uint32_t classes) {
  LabelSets labels{classes, false, {0}, {}};
  for (uint32_t row = 0; row < rows; ++row) labels.add_row(std::vector{row % classes});
  return labels;
}

/// Most pairs of nodes that are equal modulo 4 are joined, and no others.
EdgeList four_communities(uint32_t nodes) {
  EdgeList edges{nodes, false, {}, {}, {}};
  Random random(1, "communities");
  for (NodeIndex a = 0; a < nodes; ++a) {
    for (NodeIndex b = a + 4; b < nodes; b += 4) {
      if (random.uniform() > 0.9) continue;
      edges.sources.push_back(a);
      edges.targets.push_back(b);
    }
  }
  return edges;
}

TEST(LogisticRegression, OnThreadsEndsWhereTheGradientVanishes) {
  const Matrix points = blobs(601, 7, 5);
  LabelSets labels{3, false, {0}, {}};
  for (uint32_t row = 0; row < points.rows(); ++row) labels.add_row(std::vector{(row % 7 + row % 2) % 3});
  const LinearModel model = fit_logistic_regression(points, labels, 2, TestJob(1, 3));
  for (uint32_t label = 0; label < 3; ++label) {
    std::vector<float> gradient(5);
    add_scaled(gradient, 2, model.weights.row(label));
    for (size_t row = 0; row < points.rows(); ++row) {
      const double chance = sigmoid(dot(model.weights.row(label), points.row(row)) + model.biases[label]);
      add_scaled(gradient, static_cast<float>(chance - (labels.of(row)[0] == label ? 1 : 0)), points.row(row));
    }
    EXPECT_LT(norm(gradient) / points.rows(), 2e-3);
  }
}

TEST(Classifiers, GiveUnseenRowsTheirGroupWithChancesThatAddUpToOne) {
  for (const uint32_t hidden_units : {0, 9}) {
    const Matrix chances =
        classify(blobs(90, 3, 6), labels_in_turn(45, 3), {hidden_units, 1, true}, TestJob()).probabilities;
    ASSERT_EQ(chances.rows(), 45U);
    for (size_t row = 0; row < chances.rows(); ++row) {
      ASSERT_GT(chances.row(row)[row % 3], 0.8);
      ASSERT_NEAR(chances.row(row)[0] + chances.row(row)[1] + chances.row(row)[2], 1, 1e-5);
    }
  }
}

TEST(Classification, OnThreadsScoresOneOnTrueLabelsAndChanceOnOthers) {
  const auto micro = [](uint32_t classes, unsigned threads) {
    const Splits splits{{150, 150, 150}, {}};
    return evaluate_classification(blobs(300, 3, 6), labels_in_turn(300, classes), splits, {0, 1, false},
                                   TestJob(1, threads))
        .micro;
  };
  EXPECT_EQ(micro(3, 3), std::vector<double>(3, 1));
  EXPECT_EQ(micro(4, 3), micro(4, 1));
  EXPECT_LT(std::ranges::max(micro(4, 3)), 0.4);
}

TEST(Metrics, AreAsWorkedByHand) {
  const F1 f1 = top_k_f1({3, {3, 1, 2, 0, 5, 1}}, {3, true, {0, 2, 3}, {0, 1, 1}});
  EXPECT_DOUBLE_EQ(f1.micro, 2.0 / 3);
  EXPECT_DOUBLE_EQ(f1.macro, (1 + 2.0 / 3 + 0) / 3);

  const RankingQuality quality = ranking_quality(std::vector<float>{3, 1, 2, 1}, 2);
  EXPECT_DOUBLE_EQ(quality.auc, 2.5 / 4);
  EXPECT_DOUBLE_EQ(quality.average_precision, (1 + 0.5) / 2);

  const Agreement crossed = partition_agreement(std::vector{0U, 0U, 1U, 1U}, std::vector{0U, 1U, 0U, 1U});
  EXPECT_NEAR(crossed.nmi, 0, 1e-12);
  EXPECT_DOUBLE_EQ(crossed.ari, -0.5);

  const Graph path(edge_list(4, {{0, 1}, {1, 2}, {2, 3}}));
  EXPECT_NEAR(modularity(path, std::vector{0U, 0U, 1U, 1U}), 2.0 / 3 - 0.5, 1e-12);
}

TEST(EdgeSplit, HoldsOutOnlyEdgesOfCycles) {
  const HeldOut held = hold_out_edges(edge_list(5, {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {4, 4}}), 0.9, TestJob());
  EXPECT_EQ(held.mask[0] + held.mask[1] + held.mask[2], 1);
  EXPECT_EQ(held.mask[3] + held.mask[4], 0);
  EXPECT_EQ(held.limit, 0.25);
}

TEST(NonEdges, AreDistinctAndOfTypesThatEdgesJoin) {
  EdgeList edges = random_edges(60, 200, false, false);
  for (size_t edge = 0; edge < 200; ++edge) {
    edges.sources[edge] &= ~1U;
    edges.targets[edge] |= 1U;
  }
  std::vector<uint32_t> types = indices(60);
  for (uint32_t& type : types) type %= 2;
  const Graph graph(edges);
  for (const size_t count : {20, 400}) {
    const NodePairs pairs = sample_non_edges(edges, types, count, TestJob());
    EXPECT_EQ(Graph({60, false, pairs.sources, pairs.targets, {}}).arc_count(), 2 * count);
    for (size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_NE(types[pairs.sources[i]], types[pairs.targets[i]]);
      ASSERT_FALSE(graph.has_arc(pairs.sources[i], pairs.targets[i]));
    }
  }
}

TEST(Links, OnThreadsTheBestAreMissingEdgesWithinCommunities) {
  const Graph graph(four_communities(260));
  for (const EdgeOperator op : {EdgeOperator::kHadamard, EdgeOperator::kL1, EdgeOperator::kL2, EdgeOperator::kDot}) {
    for (const auto& sources : {std::vector<NodeIndex>{}, std::vector<NodeIndex>{7, 259}}) {
      Matrix vectors = blobs(260, 4, 6);
      set_norms(vectors, 1);
      const auto [pairs, scores] = predict_links(graph, {}, {vectors, {}}, sources, 2, {}, {op, 1}, TestJob(1, 3));
      ASSERT_EQ(pairs.size(), sources.empty() ? 2U : 4U);
      EXPECT_GE(scores[0], scores[1]);
      for (size_t i = 0; i < pairs.size(); ++i) {
        EXPECT_EQ(pairs.sources[i] % 4, pairs.targets[i] % 4);
        EXPECT_FALSE(graph.has_arc(pairs.sources[i], pairs.targets[i]));
      }
    }
  }
}

TEST(Links, OnThreadsVectorsAndSharedNeighboursTellCommunitiesApart) {
  LinkExamples examples;
  for (NodeIndex node = 0; node < 36; ++node) {
    examples.test_edges.add(node, node + 4);
    examples.test_non_edges.add(node, node + 1);
    for (const NodeIndex step : {2, 3}) examples.train_non_edges.add(node, node + step);
  }
  const LinkEvaluation result =
      evaluate_links(four_communities(40), examples, {blobs(40, 4, 6), {}}, {EdgeOperator::kL2, 1}, TestJob(1, 2));
  EXPECT_EQ(result.test_edges, 36U);
  for (const RankingQuality& quality : {result.vectors, result.common_neighbors, result.jaccard, result.adamic_adar}) {
    EXPECT_EQ(quality.auc, 1);
  }
  EXPECT_LT(result.preferential_attachment.auc, 0.7);
}

}  // namespace
}  // namespace n2v
