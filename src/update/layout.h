#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/matrix.h"
#include "core/mean.h"
#include "graph/graph.h"

namespace n2v {

using Nodes = std::vector<NodeIndex>;
/// One entry per node, 0 or 1.
using NodeSet = std::vector<uint8_t>;

/// Scales `row` to length 1, unless it is zeros, and returns the length that it had.
double normalize(std::span<float> row);

/// At most `count` of `nodes`, at even steps.
Nodes spaced_sample(const Nodes& nodes, size_t count);

/// Each node's component in the subgraph of `within`, as its first node. Any other node is its own.
Nodes components_of(const Graph& graph, const NodeSet& within);

/// Trained vectors with their common parts taken out. A vector is a length times the unit vector along
/// `centre + spread * direction`, where the centre and spread are those of the node's group.
class Layout {
 public:
  /// `groups` numbers each node's kind from 0. The references must outlive this.
  Layout(const Graph& graph, const Matrix& vectors, std::span<const uint32_t> groups);

  [[nodiscard]] uint32_t group_of(NodeIndex node) const { return groups_[node]; }
  [[nodiscard]] uint32_t group_count() const { return static_cast<uint32_t>(shapes_.size()); }

  /// The mean length of the trained vectors of nodes of this one's group and about its degree.
  [[nodiscard]] double usual_length(NodeIndex node) const;
  /// Writes the node's vector for the unit vector `direction`, which may be `vector` itself.
  void write_vector(NodeIndex node, std::span<const float> direction, double length, std::span<float> vector) const;
  /// Adds `share` of `change` to the direction of the node's `vector`, and keeps its length.
  void turn(NodeIndex node, float share, std::span<const float> change, std::span<float> vector) const;

  /// Unit rows, with zeros for nodes that have no place yet.
  Matrix directions;
  /// Which rows of the vectors are not zeros.
  NodeSet trained;

 private:
  struct Shape {
    std::vector<float> centre;
    Mean spread;
    Mean length;
    /// By the number of bits in the degree.
    std::array<Mean, 33> lengths;
  };

  const Graph& graph_;
  std::span<const uint32_t> groups_;
  std::vector<Shape> shapes_;
  Mean length_;
};

}  // namespace n2v
