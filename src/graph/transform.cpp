#include "graph/transform.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace n2v {

EdgeList with_relative_weights(EdgeList edges) {
  if (edges.weights.empty()) return edges;
  const double largest = std::ranges::max(edges.weights);
  for (double& weight : edges.weights) weight = std::max(weight / largest, std::numeric_limits<double>::min());
  return edges;
}

EdgeList limit_loops(EdgeList edges, bool drop) {
  const size_t count = edges.sources.size();
  const bool weighted = !edges.weights.empty();
  const bool has_loop =
      std::ranges::mismatch(edges.sources, edges.targets, std::not_equal_to{}).in1 != edges.sources.end();
  if (!has_loop) return edges;
  const double lightest = weighted ? std::ranges::min(edges.weights) : 1;
  std::vector<double> heaviest(edges.node_count);
  for (size_t edge = 0; edge < count; ++edge) {
    const NodeIndex source = edges.sources[edge];
    const NodeIndex target = edges.targets[edge];
    if (source == target) continue;
    const double weight = weighted ? edges.weights[edge] : 1;
    heaviest[source] = std::max(heaviest[source], weight);
    heaviest[target] = std::max(heaviest[target], edges.directed ? lightest : weight);
  }
  size_t kept = 0;
  for (size_t edge = 0; edge < count; ++edge) {
    const NodeIndex source = edges.sources[edge];
    double weight = weighted ? edges.weights[edge] : 1;
    if (source == edges.targets[edge]) {
      if (drop && heaviest[source] > 0) continue;
      weight = std::min(weight, std::max(heaviest[source], lightest));
    }
    edges.sources[kept] = source;
    edges.targets[kept] = edges.targets[edge];
    if (weighted) edges.weights[kept] = weight;
    ++kept;
  }
  edges.sources.resize(kept);
  edges.targets.resize(kept);
  if (weighted) edges.weights.resize(kept);
  return edges;
}

Graph undirected_graph(EdgeList edges) {
  edges.directed = false;
  return Graph(with_relative_weights(std::move(edges)));
}

Graph reversed(const Graph& graph) {
  EdgeList edges{graph.node_count(), true, {}, {}, {}};
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const ArcIndex arc : graph.arcs(node)) {
      edges.sources.push_back(graph.target(arc));
      edges.targets.push_back(node);
      if (graph.weighted()) edges.weights.push_back(graph.weight(arc));
    }
  }
  return Graph(edges);
}

std::vector<double> out_strengths(const Graph& graph) {
  std::vector<double> strengths(graph.node_count());
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const ArcIndex arc : graph.arcs(node)) strengths[node] += graph.weight(arc);
  }
  return strengths;
}

std::vector<double> in_strengths(const Graph& graph) {
  std::vector<double> strengths(graph.node_count());
  for (ArcIndex arc = 0; arc < graph.arc_count(); ++arc) strengths[graph.target(arc)] += graph.weight(arc);
  return strengths;
}

}  // namespace n2v
