#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "evaluate/non_edges.h"

namespace n2v {

/// In the order of `LINK_OPERATORS` in web/api/options/links.ts. All but the last are Table 1 of the node2vec paper and
/// its like; `kDot` is the plain product of two nodes' vectors, with nothing learned.
enum class EdgeOperator : uint8_t { kHadamard, kAverage, kSum, kL1, kL2, kConcatenate, kDot };

/// Writes the vector of the edge from `a` to `b`, which for `kConcatenate` is twice as long as theirs.
void edge_vector(EdgeOperator op, std::span<const float> a, std::span<const float> b, std::span<float> out);

/// Row i of each matrix belongs to node i of the graph.
struct NodeVectors {
  Matrix vectors;
  /// A node's vector as the target of an edge, for `kDot`. It may be empty.
  Matrix context;
};

/// How much like an edge a pair of nodes is. Without direction, a pair scores the same either way round.
class LinkScorer {
 public:
  /// More edges than this, or non-edges, do not improve so small a model.
  static constexpr size_t kMostExamples = 50'000;

  LinkScorer(NodeVectors nodes, EdgeOperator op, bool directed);

  [[nodiscard]] bool is_trained(NodeIndex node) const { return trained_[node] != 0; }
  /// The pairs whose ends are both trained.
  [[nodiscard]] NodePairs trained_pairs(const NodePairs& pairs) const;

  /// Fits a logistic regression on the edge vectors of trained pairs. `kDot` ignores this; the others need it first.
  void learn(const NodePairs& edges, const NodePairs& non_edges, double penalty, const Job& job);

  /// The log-odds of an edge, or for `kDot` the product, less `bias()`.
  [[nodiscard]] float score(NodeIndex source, NodeIndex target) const;
  [[nodiscard]] float bias() const { return bias_; }

  /// Whether `score` is the dot product of the source's row of `left` and the target's row of `right`.
  [[nodiscard]] bool is_product() const { return op_ != EdgeOperator::kL1; }
  [[nodiscard]] const Matrix& left() const { return left_; }
  [[nodiscard]] const Matrix& right() const { return right_; }

 private:
  void factorize();

  EdgeOperator op_;
  std::vector<uint8_t> trained_;
  Matrix left_;
  Matrix right_;
  std::vector<float> weights_;
  float bias_ = 0;
};

}  // namespace n2v
