#include "evaluate/link_scorer.h"

#include <algorithm>
#include <cmath>

#include "analysis/logistic_regression.h"
#include "analysis/points.h"
#include "core/simd.h"

namespace n2v {
namespace {

Matrix side_by_side(const Matrix& a, const Matrix& b) {
  Matrix both = Matrix::zeros(a.rows(), a.dimensions + b.dimensions);
  for (size_t row = 0; row < a.rows(); ++row) {
    edge_vector(EdgeOperator::kConcatenate, a.row(row), b.row(row), both.row(row));
  }
  return both;
}

}  // namespace

void edge_vector(EdgeOperator op, std::span<const float> a, std::span<const float> b, std::span<float> out) {
  const auto each = [&](auto combine) { std::ranges::transform(a, b, out.begin(), combine); };
  switch (op) {
    case EdgeOperator::kHadamard:
    case EdgeOperator::kDot:
      return each(std::multiplies{});
    case EdgeOperator::kAverage:
      return each([](float x, float y) { return (x + y) / 2; });
    case EdgeOperator::kSum:
      return each(std::plus{});
    case EdgeOperator::kL1:
      return each([](float x, float y) { return std::abs(x - y); });
    case EdgeOperator::kL2:
      return each([](float x, float y) { return (x - y) * (x - y); });
    case EdgeOperator::kConcatenate:
      std::ranges::copy(b, std::ranges::copy(a, out.begin()).out);
  }
}

LinkScorer::LinkScorer(NodeVectors nodes, EdgeOperator op, bool directed)
    : op_(op), trained_(nodes.vectors.rows()), left_(std::move(nodes.vectors)) {
  // Learning a concatenation from both orders of each pair gives its halves the same weights, which makes it a sum.
  if (op == EdgeOperator::kConcatenate && !directed) op_ = EdgeOperator::kSum;
  const bool two_sided = op == EdgeOperator::kDot && !nodes.context.values.empty();
  right_ = two_sided ? std::move(nodes.context) : left_;
  require_moderate(left_);
  require_moderate(right_);
  for (size_t node = 0; node < trained_.size(); ++node) {
    trained_[node] = norm(left_.row(node)) > 0 || (directed && norm(right_.row(node)) > 0) ? 1 : 0;
  }
  if (!two_sided || directed) return;
  Matrix swapped = side_by_side(right_, left_);
  left_ = side_by_side(left_, right_);
  right_ = std::move(swapped);
  scale(right_.values, 0.5F);
}

NodePairs LinkScorer::trained_pairs(const NodePairs& pairs) const {
  std::vector<uint32_t> kept = indices(pairs.size());
  std::erase_if(kept, [&](uint32_t i) { return !is_trained(pairs.sources[i]) || !is_trained(pairs.targets[i]); });
  return pairs.gather(kept);
}

void LinkScorer::learn(const NodePairs& edges, const NodePairs& non_edges, double penalty, const Job& job) {
  if (op_ == EdgeOperator::kDot) return;
  const auto some_of = [&](const NodePairs& pairs) {
    const NodePairs trained = trained_pairs(pairs);
    return trained.gather(sample_indices(trained.size(), kMostExamples, job.random("link examples")));
  };
  NodePairs examples = some_of(edges);
  const size_t positives = examples.size();
  examples.append(some_of(non_edges));
  if (positives == 0 || positives == examples.size()) {
    throw Error("INVALID_GRAPH",
                "To learn what an edge looks like, the graph needs an edge and a non-edge between trained nodes. "
                "The operator \"dot\" needs no learning.");
  }

  const uint32_t width = left_.dimensions * (op_ == EdgeOperator::kConcatenate ? 2 : 1);
  require_memory(8.0 * examples.size() * width, "Use vectors of fewer dimensions.");
  Matrix features = Matrix::zeros(examples.size(), width);
  LabelSets labels{1, true, {0}, std::vector<uint32_t>(positives)};
  for (size_t i = 0; i < examples.size(); ++i) {
    edge_vector(op_, left_.row(examples.sources[i]), right_.row(examples.targets[i]), features.row(i));
    labels.offsets.push_back(std::min(i + 1, positives));
  }
  require_moderate(features);
  LinearModel model = fit_logistic_regression(std::move(features), labels, penalty, job);
  weights_ = std::move(model.weights.values);
  bias_ = model.biases[0];
  if (is_product()) factorize();
}

// A score has up to three terms: one that multiplies the two vectors, one of the source alone and one of the target
// alone. The last two become columns that meet a column of ones.
void LinkScorer::factorize() {
  const size_t count = left_.rows();
  if (op_ == EdgeOperator::kL2) {
    center(left_);  // Differences stay as they are, and the three terms cancel less.
    right_ = left_;
  }
  const std::vector<float> origin(left_.dimensions);
  std::vector<float> features(weights_.size());
  const auto alone = [&](std::span<const float> source, std::span<const float> target) {
    edge_vector(op_, source, target, features);
    return dot(weights_, features);
  };
  Matrix source_terms{2, std::vector<float>(2 * count, 1)};
  Matrix target_terms = source_terms;
  for (size_t node = 0; node < count; ++node) {
    source_terms.row(node)[0] = alone(left_.row(node), origin);
    target_terms.row(node)[1] = alone(origin, right_.row(node));
    edge_vector(EdgeOperator::kHadamard, left_.row(node), weights_, left_.row(node));
  }
  if (op_ == EdgeOperator::kL2) {
    scale(left_.values, -2);
    left_ = side_by_side(left_, source_terms);
    right_ = side_by_side(right_, target_terms);
  } else if (op_ != EdgeOperator::kHadamard) {
    left_ = std::move(source_terms);
    right_ = std::move(target_terms);
  }
}

float LinkScorer::score(NodeIndex source, NodeIndex target) const {
  const std::span<const float> a = left_.row(source);
  const std::span<const float> b = right_.row(target);
  if (is_product()) return dot(a, b);
  Floats lanes{};
  size_t i = 0;
  for (; i + 4 <= a.size(); i += 4) {
    const Floats gap = load_floats(&a[i]) - load_floats(&b[i]);
    lanes += load_floats(&weights_[i]) * max(gap, -gap);
  }
  float total = sum(lanes);
  for (; i < a.size(); ++i) total += weights_[i] * std::abs(a[i] - b[i]);
  return total;
}

}  // namespace n2v
