// Neighbours, clusters and projections.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/clustering.h"
#include "analysis/neighbors.h"
#include "analysis/pca.h"
#include "analysis/projection_tree.h"
#include "analysis/top_k.h"
#include "analysis/umap.h"
#include "points_support.h"

namespace n2v {
namespace {

/// The `k` smallest distances from `row` to another, in order.
std::vector<float> nearest_distances(const Matrix& points, size_t row, size_t k) {
  std::vector<float> distances;
  for (size_t other = 0; other < points.rows(); ++other) {
    if (other != row) distances.push_back(std::sqrt(squared_distance(points.row(row), points.row(other))));
  }
  std::ranges::partial_sort(distances, distances.begin() + k);
  distances.resize(k);
  return distances;
}

TEST(TopK, KeepsTheHighestWithTiesToLowerNumbers) {
  for (const size_t capacity : {0, 1, 2, 7, 10, 200}) {
    TopK list(capacity);
    for (const uint32_t i : sample_indices(100, 100, Random(1, "offers"))) list.offer({-std::floor(i / 3.0F), 0, i});
    std::vector<uint32_t> kept;
    for (const ScoredPair& pair : list.take()) kept.push_back(pair.target);
    EXPECT_EQ(kept, indices(std::min<size_t>(capacity, 100)));
  }
}

TEST(Points, OnlyNumbersThatCanBeSquaredPass) {
  for (const float value : {0.0F, -1e-14F, 1e14F}) EXPECT_NO_THROW(require_moderate({2, {0, value}}));
  for (const float value : {1e-20F, -1e20F, INFINITY, NAN}) EXPECT_THROW(require_moderate({2, {0, value}}), Error);
}

TEST(ProjectionTree, LeavesHoldEachRowOnceEvenIfAllAreEqual) {
  for (const Matrix& points : {blobs(1000, 4, 5), Matrix::zeros(1000, 3)}) {
    const ProjectionTree tree(points, Directions(points), 62, Random(1, "tree"));
    std::vector<uint32_t> rows;
    for (size_t leaf = 0; leaf < tree.leaf_count(); ++leaf) {
      EXPECT_TRUE(tree.leaf(leaf).size() >= 31 && tree.leaf(leaf).size() <= 62);
      for (const uint32_t row : tree.leaf(leaf)) rows.push_back(row);
    }
    std::ranges::sort(rows);
    EXPECT_EQ(rows, indices(1000));
  }
}

TEST(Neighbors, AreTheNearestOnAnyThreadCount) {
  const Matrix points = blobs(601, 3, 13);
  const Neighbors found = nearest_neighbors(points, 5, Metric::kEuclidean, false, TestJob(1, 3));
  EXPECT_EQ(found.rows, nearest_neighbors(points, 5, Metric::kEuclidean, false, TestJob()).rows);
  for (size_t row = 0; row < points.rows(); row += 20) {
    const std::vector<float> distances = nearest_distances(points, row, 5);
    for (size_t rank = 0; rank < 5; ++rank) ASSERT_NEAR(-found.scores[row * 5 + rank], distances[rank], 1e-5);
  }
}

TEST(Neighbors, TheApproximateSearchOnThreadsFindsNearlyAllAndNoneTwice) {
  const Matrix points = blobs(kFewRows + 1, 20, 9);
  Neighbors found = nearest_neighbors(points, 3, Metric::kEuclidean, true, TestJob(1, 2));
  int misses = 0;
  for (size_t row = 0; row < 100; ++row) {
    misses += -found.scores[row * 3 + 2] > nearest_distances(points, row, 3)[2] + 1e-5 ? 1 : 0;
  }
  EXPECT_LE(misses, 2);
  for (uint32_t row = 0; row < points.rows(); ++row) {
    std::vector<uint32_t> rows{row, found.rows[row * 3], found.rows[row * 3 + 1], found.rows[row * 3 + 2]};
    std::ranges::sort(rows);
    ASSERT_EQ(std::ranges::adjacent_find(rows), rows.end());
  }
}

TEST(Outliers, ScoreTheMeanDistanceToTheNearest) {
  EXPECT_EQ(outlier_scores({1, {0, 1, 3, 12}}, 2, TestJob()), (std::vector<float>{2, 1.5, 2.5, 10}));
}

TEST(Clustering, FindsPlantedGroupsAndTheirNumberOnAnyThreadCount) {
  const Matrix points = blobs(230, 23, 6);
  const Clustering found = cluster(points, {0, 25, 4}, TestJob(1, 3));
  for (size_t row = 0; row < points.rows(); ++row) ASSERT_EQ(found.partition.assignments[row], row % 23);
  EXPECT_EQ(found.silhouette, cluster(points, {0, 25, 4}, TestJob()).silhouette);
}

TEST(Clustering, NeverChoosesMoreClustersThanDistinctRows) {
  EXPECT_EQ(cluster({1, {1, 1, 5, 5, 9, 9}}, {0, 20, 2}, TestJob()).partition.centers.values,
            (std::vector<float>{1, 5, 9}));
  EXPECT_EQ(cluster({1, {1, 1, 1}}, {0, 20, 2}, TestJob()).partition.centers.rows(), 1U);
}

TEST(Silhouettes, AreAsWorkedByHand) {
  const std::vector<Partition> partitions{
      {{0, 0, 1, 1}, Matrix::zeros(2, 1)}, {{0, 0, 0, 1}, Matrix::zeros(2, 1)}, {{0, 0, 0, 0}, Matrix::zeros(1, 1)}};
  const std::vector<double> scores = silhouettes({1, {0, 1, 4, 5}}, partitions, TestJob());
  EXPECT_NEAR(scores[0], (3.5 / 4.5 + 2.5 / 3.5) / 2, 1e-6);
  EXPECT_NEAR(scores[1], (2.5 / 5 + 2.0 / 4 - 2.5 / 3.5) / 4, 1e-6);
  EXPECT_EQ(scores[2], 0);
}

TEST(Pca, OnThreadsKeepsDistancesAndGivesUncorrelatedAxesInOrder) {
  const Matrix points = blobs(1100, 5, 11);
  const auto [rotated, shares] = principal_components(points, 11, TestJob(1, 3));
  EXPECT_NEAR(squared_distance(rotated.row(0), rotated.row(1)) / squared_distance(points.row(0), points.row(1)), 1,
              1e-5);
  EXPECT_TRUE(std::ranges::is_sorted(shares, std::greater{}));
  const std::vector<double> scatter = column_products(rotated, rotated, TestJob());
  const double total = std::pow(norm(rotated.values), 2);
  for (size_t at = 0; at < scatter.size(); ++at)
    ASSERT_NEAR(scatter[at] / total, at % 12 == 0 ? shares[at / 12] : 0, 1e-5);
}

TEST(Umap, KeepsGroupsApartOnAnyThreadCount) {
  const Matrix points = blobs(300, 6, 10);
  const Matrix layout = umap(points, {2, 10, 0.1, 60}, TestJob(1, 3));
  EXPECT_EQ(layout.values, umap(points, {2, 10, 0.1, 60}, TestJob()).values);
  const Neighbors nearest = nearest_neighbors(layout, 1, Metric::kEuclidean, false, TestJob());
  for (size_t row = 0; row < points.rows(); ++row) ASSERT_EQ(nearest.rows[row] % 6, row % 6);
}

}  // namespace
}  // namespace n2v
