#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/random.h"
#include "graph/graph.h"

namespace n2v {

struct NodePairs {
  std::vector<NodeIndex> sources;
  std::vector<NodeIndex> targets;

  [[nodiscard]] size_t size() const { return sources.size(); }
  void add(NodeIndex source, NodeIndex target);
  void append(const NodePairs& more);
  [[nodiscard]] NodePairs gather(std::span<const uint32_t> positions) const;
};

/// The distinct edges between two different nodes, in order. An undirected one has its lower node first.
NodePairs links_of(const Graph& graph);

/// The pairs that could be edges and are not: two different nodes, of types that some edge already joins. So in a
/// bipartite graph they cross sides. In a directed graph they are ordered, and an edge's reverse can be one.
class NonEdges {
 public:
  /// `types` numbers each node's type from 0, or is empty if there is one type. Both must outlive this.
  NonEdges(const Graph& graph, std::span<const uint32_t> types);

  [[nodiscard]] bool contains(NodeIndex source, NodeIndex target) const;
  /// Whether some edge joins these nodes' types.
  [[nodiscard]] bool joins_types(NodeIndex source, NodeIndex target) const;

  /// `count` distinct ones among `nodes`, in random order, or all if there are fewer. Each pair of types gets the share
  /// that it has of the edges, or all that it can give.
  [[nodiscard]] NodePairs sample(size_t count, std::span<const NodeIndex> nodes, Random random) const;

 private:
  [[nodiscard]] uint32_t type_of(NodeIndex node) const { return types_.empty() ? 0 : types_[node]; }
  [[nodiscard]] uint64_t kind_of(NodeIndex source, NodeIndex target) const;

  const Graph& graph_;
  std::span<const uint32_t> types_;
  /// The pairs of types that edges join, sorted, and how many edges join each.
  std::vector<uint64_t> kinds_;
  std::vector<uint32_t> edge_counts_;
};

}  // namespace n2v
