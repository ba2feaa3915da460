// The second-order walk of node2vec (Grover and Leskovec 2016, section 3.2).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/random.h"
#include "graph/graph.h"
#include "sample/alias.h"

namespace n2v {

struct WalkBias {
  double p;
  double q;
  /// node2vec+, whose tight edges are those `gamma` standard deviations or more above a node's mean weight.
  bool extend = false;
  double gamma = 0;
};

/// After `previous -> current`, a neighbour of `current` is chosen in proportion to its edge's weight times
/// 1/p if it is `previous`, 1 if `previous` has an edge to it, and 1/q otherwise.
///
/// node2vec+ (Liu, Hirn and Krishnan 2023, in PecanPy's form) gives 1 only if that edge is tight for the neighbour.
/// Failing that, it gives min(1, 1/q) if the edge from `current` is loose for `current`, and otherwise goes from 1/q
/// towards 1 as the edge from `previous` nears tightness.
class TransitionModel {
 public:
  /// `graph` must outlive the model.
  TransitionModel(const Graph& graph, const WalkBias& bias);

  /// The exact chance of each neighbour of `current`. Without `previous`, that of a walk's first step.
  [[nodiscard]] std::vector<double> probabilities(std::optional<NodeIndex> previous, NodeIndex current) const;

  /// A draw from `probabilities`, which takes time for every neighbour. `RejectionSampler` is the quick way.
  NodeIndex exact_step(NodeIndex previous, NodeIndex current, Random& random) const;

  /// An arc of `node`, which must have one, by weight alone.
  [[gnu::always_inline]] ArcIndex draw_arc(NodeIndex node, Random& random) const {
    const ArcIndex first = graph_.first_arc(node);
    const uint32_t degree = graph_.degree(node);
    return first + (alias_.empty() ? random.below(degree) : draw_alias({&alias_[first], degree}, random));
  }
  NodeIndex first_step(NodeIndex node, Random& random) const { return graph_.target(draw_arc(node, random)); }

  [[nodiscard]] const Graph& graph() const { return graph_; }
  /// 1/p and 1/q.
  [[nodiscard]] double back() const { return plain_bias(true, false); }
  [[nodiscard]] double away() const { return plain_bias(false, false); }
  /// Whether this is node2vec+, on a graph where that differs from node2vec.
  [[nodiscard]] bool extended() const { return !tight_weights_.empty(); }

  /// The factor on the weight of `current -> next`, given whether `previous` has an edge to `next`.
  [[nodiscard]] double bias(NodeIndex previous, NodeIndex current, NodeIndex next, bool shared) const {
    const bool returns = next == previous;
    return extended() && !returns ? extended_bias(previous, current, next) : plain_bias(returns, shared);
  }
  /// The same, for node2vec.
  [[nodiscard]] double plain_bias(bool returns, bool shared) const {
    return biases_[2 * static_cast<size_t>(returns) + static_cast<size_t>(shared)];
  }

  /// A node's weights are used relative to its largest, so their scale never matters. A missing arc weighs 0.
  [[nodiscard]] double relative_weight(NodeIndex from, NodeIndex to) const;
  [[nodiscard]] double relative_total(NodeIndex node) const {
    return scales_.empty() ? graph_.degree(node) : scales_[node].relative_total;
  }

 private:
  struct WeightScale {
    double largest;
    double relative_total;
  };

  [[nodiscard]] double largest_weight(NodeIndex node) const { return scales_.empty() ? 1 : scales_[node].largest; }
  [[nodiscard]] double extended_bias(NodeIndex previous, NodeIndex current, NodeIndex next) const;

  const Graph& graph_;
  std::array<double, 4> biases_;
  std::vector<AliasEntry> alias_;
  std::vector<WeightScale> scales_;
  /// The least weight of a tight edge, by node.
  std::vector<double> tight_weights_;
};

}  // namespace n2v
