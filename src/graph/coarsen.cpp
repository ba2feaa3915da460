#include "graph/coarsen.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/order.h"
#include "graph/transform.h"

namespace n2v {
namespace {

/// Each node's partner in a merge, which is itself while it has none.
class Matching {
 public:
  explicit Matching(uint32_t count) : partners_(count) { std::iota(partners_.begin(), partners_.end(), 0); }

  [[nodiscard]] bool is_free(NodeIndex node) const { return partners_[node] == node; }
  void join(NodeIndex a, NodeIndex b) { std::swap(partners_[a], partners_[b]); }

  [[nodiscard]] Coarsening merge(const Graph& graph) const {
    EdgeList edges{0, graph.directed(), {}, {}, {}};
    std::vector<NodeIndex> parents(graph.node_count());
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
      parents[node] = partners_[node] < node ? parents[partners_[node]] : edges.node_count++;
    }
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
      for (const ArcIndex arc : graph.arcs(node)) {
        const NodeIndex from = parents[node];
        const NodeIndex to = parents[graph.target(arc)];
        if (graph.directed() || from <= to) edges.add(from, to, graph.weight(arc));
      }
    }
    return {Graph(edges), std::move(parents)};
  }

 private:
  std::vector<NodeIndex> partners_;
};

/// From the lowest degree to the highest, with ties in random order.
std::vector<double> degree_keys(const Graph& graph, Random& random) {
  std::vector<double> keys(graph.node_count());
  for (NodeIndex node = 0; node < graph.node_count(); ++node) keys[node] = graph.degree(node) + random.uniform();
  return keys;
}

Coarsening collapse_stars(const Graph& graph, Random& random) {
  const std::vector<double> keys = degree_keys(graph, random);
  const std::vector<NodeIndex> order = ascending_order(keys);
  Matching matching(graph.node_count());
  std::vector<NodeIndex> leaves;
  std::vector<double> leaf_keys;
  for (const NodeIndex hub : std::views::reverse(order)) {
    leaves.clear();
    leaf_keys.clear();
    for (const NodeIndex leaf : graph.neighbors(hub)) {
      // A busier node shares too few of its neighbours with another for the two to be alike.
      if (!matching.is_free(leaf) || leaf == hub || graph.degree(leaf) > 2) continue;
      leaves.push_back(leaf);
      leaf_keys.push_back(keys[leaf]);
    }
    const std::vector<uint32_t> alike = ascending_order(leaf_keys);
    for (size_t i = 1; i < alike.size(); i += 2) matching.join(leaves[alike[i - 1]], leaves[alike[i]]);
  }
  return matching.merge(graph);
}

/// Finds the free node that is most like another, by the edge between them and the neighbours that they share.
class PartnerFinder {
 public:
  explicit PartnerFinder(const Graph& graph)
      : graph_(graph), strengths_(out_strengths(graph)), scores_(graph.node_count()) {
    if (!graph.directed()) return;
    const std::vector<double> inwards = in_strengths(graph);
    for (NodeIndex node = 0; node < graph.node_count(); ++node) strengths_[node] += inwards[node];
  }

  /// `node` itself if no node within two steps is free.
  [[gnu::noinline]] NodeIndex best_for(NodeIndex node, const Matching& matching) {
    // Sharing a busier neighbour says little, and finding all who do would take long.
    constexpr uint32_t kMostDegree = 256;
    for (const ArcIndex arc : graph_.arcs(node)) {
      const NodeIndex middle = graph_.target(arc);
      const double share = graph_.weight(arc) / strengths_[middle];
      add(middle, graph_.weight(arc) * std::sqrt(share));
      if (middle == node || graph_.degree(middle) > kMostDegree) continue;
      for (const ArcIndex onward : graph_.arcs(middle)) add(graph_.target(onward), share * graph_.weight(onward));
    }
    NodeIndex best = node;
    double highest = 0;
    for (const NodeIndex other : candidates_) {
      const double score = std::exchange(scores_[other], 0) / std::sqrt(strengths_[other]);
      if (other == node || !matching.is_free(other) || score <= highest) continue;
      best = other;
      highest = score;
    }
    candidates_.clear();
    return best;
  }

 private:
  void add(NodeIndex candidate, double score) {
    if (scores_[candidate] == 0) candidates_.push_back(candidate);
    scores_[candidate] += score;
  }

  const Graph& graph_;
  std::vector<double> strengths_;
  std::vector<double> scores_;
  std::vector<NodeIndex> candidates_;
};

Coarsening collapse_alike(const Graph& graph, Random& random, const Job& job) {
  PartnerFinder finder(graph);
  Matching matching(graph.node_count());
  for (const NodeIndex node : ascending_order(degree_keys(graph, random))) {
    if (node % 256 == 0) job.report("coarsening", 0);
    if (matching.is_free(node)) matching.join(node, finder.best_for(node, matching));
  }
  return matching.merge(graph);
}

}  // namespace

Coarsening coarsen(const Graph& graph, const Job& job) {
  Random random = job.random("coarsening");
  Coarsening stars = collapse_stars(graph, random);
  Coarsening pairs = collapse_alike(stars.graph, random, job);
  for (NodeIndex& parent : stars.parents) parent = pairs.parents[parent];
  return {std::move(pairs.graph), std::move(stars.parents)};
}

}  // namespace n2v
