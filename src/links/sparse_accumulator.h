#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/simd.h"
#include "links/link_graph.h"

namespace n2v {

/// Four related scores for each node that a search reached. The first is positive, and the second is the one by which
/// candidates are chosen.
struct Scores {
  std::vector<NodeIndex> nodes;
  std::vector<Floats> values;
};

/// Four sums per node, which cost time only for the nodes that are reached: a sparse accumulator (Gilbert, Moler and
/// Schreiber 1992). Of each four numbers added, the first must be positive, since a first sum of 0 marks a new node.
class SparseAccumulator {
 public:
  explicit SparseAccumulator(uint32_t node_count) : sums_(node_count), reached_(node_count + 1) {}

  [[nodiscard]] Floats operator[](NodeIndex node) const { return sums_[node]; }

  void add(NodeIndex node, Floats values) {
    reached_[count_] = node;
    count_ += is_new(sums_[node]);
    sums_[node] += values;
  }

  /// Adds `values` times each edge's weight to the first `limit` neighbours of `node`.
  void scatter(const Graph& graph, NodeIndex node, size_t limit, Floats values);

  /// Leaves all sums at 0.
  Scores take();

 private:
  /// 1 or 0. Compared as a float, it would cost a branch.
  static size_t is_new(Floats sums) { return wasm_i32x4_extract_lane(to_bits(sums), 0) == 0 ? 1 : 0; }

  std::vector<Floats> sums_;
  std::vector<NodeIndex> reached_;
  size_t count_ = 0;
};

}  // namespace n2v
