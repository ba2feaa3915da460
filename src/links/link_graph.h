#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace n2v {

/// The kind of graph. It is found from the whole graph, and also applies when edges are held out.
struct GraphShape {
  /// `types` numbers each node's type from 0, or is empty.
  GraphShape(const EdgeList& edges, std::span<const uint32_t> types);

  [[nodiscard]] bool two_mode() const { return !sides.empty(); }
  [[nodiscard]] uint8_t side(NodeIndex node) const { return two_mode() ? sides[node] : 0; }

  /// 0 or 1 for each node of a two-mode graph, where every edge joins a 0 to a 1. Otherwise empty.
  std::vector<uint8_t> sides;
  /// False also for a two-mode graph whose edges all start on side 0.
  bool directed = false;
  /// Whether any two weights differ.
  bool weighted = false;
};

/// The distinct edges between two different nodes, in order. Each weight is replaced by its rank among them, scaled to
/// a mean of 1, which treats counts, ratings and prices alike.
EdgeList ranked_edges(const Graph& graph);

/// How edges are followed: in both directions, forwards or backwards. The weighted ones exist only in a weighted graph.
enum class Traversal : uint8_t { kAny, kOut, kIn, kWeightedOut, kWeightedIn };

/// Each node's neighbours by one `Traversal`.
struct Adjacency : Graph {
  explicit Adjacency(Graph graph);

  /// 1 / √degree, or 1 for a node with no neighbour.
  std::vector<float> inv_sqrt_degree;
};

class LinkGraph {
 public:
  /// `edges` are some or all of the `ranked_edges` of the graph that has this `shape`, which must outlive this.
  LinkGraph(const EdgeList& edges, const GraphShape& shape);

  [[nodiscard]] const Adjacency& operator[](Traversal traversal) const;
  [[nodiscard]] uint32_t node_count() const { return plain_[0].node_count(); }
  [[nodiscard]] const GraphShape& shape() const { return shape_; }
  /// Large graphs get a smaller budget per source.
  [[nodiscard]] bool is_large() const { return node_count() > 30'000; }
  /// The nodes that have a neighbour, by descending in-degree.
  [[nodiscard]] std::span<const NodeIndex> by_popularity() const { return by_popularity_; }

 private:
  const GraphShape& shape_;
  /// Undirected, then forwards, then backwards. Only the first exists if the shape is not directed.
  std::vector<Adjacency> plain_;
  /// Forwards, then backwards.
  std::vector<Adjacency> weighted_;
  std::vector<NodeIndex> by_popularity_;
};

/// Where links are suggested from: a node of the graph, or a new node with edges to a basket of them.
struct Source {
  static constexpr NodeIndex kNew = UINT32_MAX;

  [[nodiscard]] std::span<const NodeIndex> neighbors(const LinkGraph& graph, Traversal traversal) const {
    if (node != kNew) return graph[traversal].neighbors(node);
    return traversal == Traversal::kIn ? std::span<const NodeIndex>() : basket;
  }

  NodeIndex node = kNew;
  /// Distinct nodes, in order.
  std::span<const NodeIndex> basket = {};
};

}  // namespace n2v
