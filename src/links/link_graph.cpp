#include "links/link_graph.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/arithmetic.h"
#include "core/order.h"
#include "graph/transform.h"

namespace n2v {
namespace {

Graph graph_of(const EdgeList& edges, bool directed, bool weighted = false) {
  return Graph(
      {edges.node_count, directed, edges.sources, edges.targets, weighted ? edges.weights : std::vector<double>()});
}

/// Whether all the nodes of each type, except isolated ones, are on one side.
bool types_agree(std::span<const uint32_t> types, std::span<const uint8_t> sides, std::span<const uint8_t> seen) {
  std::vector<uint8_t> sides_of_type(types.size());
  for (size_t node = 0; node < types.size(); ++node) sides_of_type[types[node]] |= seen[node] << sides[node];
  return !types.empty() && std::ranges::max(sides_of_type) < 3;
}

/// A 2-colouring, with the source of each component's first edge on side 0, or nothing. Any tree is 2-colourable, so
/// the colouring is accepted only if it agrees with the types or the graph has enough independent cycles.
std::vector<uint8_t> two_sides(const EdgeList& edges, std::span<const uint32_t> types) {
  constexpr size_t kFewestCycles = 10;
  const Graph graph = graph_of(edges, false);
  std::vector<uint8_t> sides(edges.node_count);
  std::vector<uint8_t> seen(edges.node_count);
  std::vector<NodeIndex> stack;
  size_t forest_edges = 0;
  for (const NodeIndex start : edges.sources) {
    if (std::exchange(seen[start], 1) == 0) stack.push_back(start);
    while (!stack.empty()) {
      const NodeIndex node = stack.back();
      stack.pop_back();
      for (const NodeIndex next : graph.neighbors(node)) {
        if (std::exchange(seen[next], 1) == 0) {
          stack.push_back(next);
          sides[next] = 1 - sides[node];
          ++forest_edges;
        }
        if (sides[next] == sides[node] && next != node) return {};
      }
    }
  }
  if (graph.arc_count() / 2 >= forest_edges + kFewestCycles || types_agree(types, sides, seen)) return sides;
  return {};
}

}  // namespace

GraphShape::GraphShape(const EdgeList& edges, std::span<const uint32_t> types)
    : sides(two_sides(edges, types)),
      directed(edges.directed &&
               (!two_mode() || std::ranges::any_of(edges.sources, [&](NodeIndex node) { return sides[node] != 0; }))),
      weighted(std::ranges::any_of(edges.weights, [&](double weight) { return weight != edges.weights[0]; })) {}

EdgeList ranked_edges(const Graph& graph) {
  EdgeList edges{graph.node_count(), graph.directed(), {}, {}, {}};
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const ArcIndex arc : graph.arcs(node)) {
      const NodeIndex target = graph.target(arc);
      if (graph.directed() ? node != target : node < target) edges.add(node, target, graph.weight(arc));
    }
  }
  if (!graph.weighted()) return edges;
  std::vector<double>& weights = edges.weights;
  const std::vector<uint32_t> order = ascending_order(weights);
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && weights[order[end]] == weights[order[first]]) ++end;
    for (size_t i = first; i < end; ++i) weights[order[i]] = ratio(first + end, order.size());
  }
  return edges;
}

Adjacency::Adjacency(Graph graph) : Graph(std::move(graph)), inv_sqrt_degree(node_count()) {
  for (NodeIndex node = 0; node < node_count(); ++node) {
    inv_sqrt_degree[node] = 1 / std::sqrt(static_cast<float>(std::max(degree(node), 1U)));
  }
}

LinkGraph::LinkGraph(const EdgeList& edges, const GraphShape& shape) : shape_(shape) {
  plain_.emplace_back(graph_of(edges, false));
  if (shape.directed) {
    plain_.emplace_back(graph_of(edges, true));
    plain_.emplace_back(reversed(plain_[1]));
  }
  if (shape.weighted) {
    weighted_.emplace_back(graph_of(edges, shape.directed, true));
    if (shape.directed) weighted_.emplace_back(reversed(weighted_[0]));
  }

  std::vector<double> keys(node_count());
  for (NodeIndex node = 0; node < node_count(); ++node) keys[node] = -1.0 * plain_.back().degree(node);
  by_popularity_ = ascending_order(keys);
  std::erase_if(by_popularity_, [&](NodeIndex node) { return plain_[0].degree(node) == 0; });
}

const Adjacency& LinkGraph::operator[](Traversal traversal) const {
  if (traversal >= Traversal::kWeightedOut)
    return traversal == Traversal::kWeightedOut ? weighted_.front() : weighted_.back();
  return plain_[shape_.directed ? static_cast<size_t>(traversal) : 0];
}

}  // namespace n2v
