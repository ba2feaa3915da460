#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/job.h"
#include "graph/graph.h"
#include "propagate/quantized.h"

namespace n2v {

/// A random walk's transition matrix P, laid out for multiplying: P X gives each node the weighted mean of its
/// neighbours' rows. The graph's self-loops are replaced by one at each node, of `kLoopWeight` times its mean edge
/// weight. The row of a node without edges is empty.
class TransitionMatrix {
 public:
  /// Enough to damp the oscillation between the sides of a two-mode graph, and little enough to keep its trace.
  static constexpr double kLoopWeight = 0.25;

  /// Given a node and its row of a product, which it may change.
  using Visit = std::function<void(NodeIndex node, std::span<float> row)>;

  /// Four entries of a row: `factor` times `weights`. A row's last group is padded with weights of zero.
  struct Group {
    std::array<NodeIndex, 4> nodes;
    std::array<int16_t, 4> weights;
    float factor;
  };

  /// `graph` must be undirected.
  TransitionMatrix(const Graph& graph, const Job& job);

  [[nodiscard]] uint32_t node_count() const { return static_cast<uint32_t>(degrees_.size()); }
  /// The entries in a node's row, which include its self-loop.
  [[nodiscard]] uint32_t degree(NodeIndex node) const { return degrees_[node]; }
  /// The share of its time that a long walk spends at a node.
  [[nodiscard]] float stationary(NodeIndex node) const { return stationary_[node]; }

  /// Calls `visit`, on any thread, with the row of P `vectors` of each node that has edges.
  void multiply(const QuantizedMatrix& vectors, const Job& job, const Visit& visit) const;

 private:
  std::vector<uint32_t> offsets_;
  std::vector<Group> groups_;
  std::vector<uint32_t> degrees_;
  std::vector<float> stationary_;
};

/// Calls `body` with each block of `kBlockRows` rows, in parallel, as the whole of `job`.
void for_row_blocks(size_t rows, const Job& job, const std::function<void(NodeIndex first, NodeIndex end)>& body);
inline constexpr uint32_t kBlockRows = 64;

/// Some consecutive columns.
struct Columns {
  uint32_t first;
  uint32_t count;

  [[nodiscard]] std::span<float> of(std::span<float> row) const { return row.subspan(first, count); }
};

/// Calls `body` with each block of up to 64 columns in turn, and its part of `job`. Work that treats columns alike then
/// needs less memory.
void for_column_blocks(uint32_t dimensions, const Job& job, const std::function<void(Columns, const Job&)>& body);

inline constexpr const char* kPropagating = "propagating";

}  // namespace n2v
