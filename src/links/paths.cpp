#include "links/paths.h"

#include <algorithm>
#include <cmath>

#include "links/selection.h"

namespace n2v {
namespace {

/// Keeps the best of `items` that `budget` pays for. `node_of` gives an item's node.
void keep_affordable(std::vector<Scored>& items, const Graph& next, Budget budget, auto node_of) {
  keep_highest(items, budget.nodes);
  size_t count = 0;
  for (size_t arcs = 0; count < items.size() && arcs < budget.arcs; ++count) {
    arcs += std::min<size_t>(next.degree(node_of(items[count].index)), budget.arcs_per_node());
  }
  items.resize(count);
}

/// `values_of(scores, damping, promise)` is what a node of the frontier hands to its neighbours.
Scores step(const Frontier& frontier, const Adjacency& back, SparseSums& sums, auto values_of) {
  // Keeps the first sum positive, and all of them clear of slow, subnormal numbers.
  constexpr float kLeast = 1e-20F;
  for (size_t i = 0; i < frontier.promise.size(); ++i) {
    const NodeIndex node = frontier.scores.nodes[i];
    const Floats values = values_of(frontier.scores.values[i], frontier.next.damping[node], frontier.promise[i]);
    sums.spread(frontier.next, node, frontier.arcs_per_node, max(values, splat(kLeast)));
  }
  Scores scores = sums.take();
  for (size_t i = 0; i < scores.nodes.size(); ++i) {
    const float damping = back.damping[scores.nodes[i]];
    const float root = std::sqrt(damping);
    scores.values[i] *= Floats{root, root, damping, root};
  }
  return scores;
}

}  // namespace

Scores two_steps(const LinkGraph& graph, Source source, Way first, Way second, Budget budget, SparseSums& sums) {
  const std::span<const NodeIndex> neighbors = source.neighbors(graph, first);
  const Adjacency& next = graph[second];
  std::vector<Scored> middles(neighbors.size());
  for (uint32_t i = 0; i < neighbors.size(); ++i) middles[i] = {next.damping[neighbors[i]], i};
  keep_affordable(middles, next, budget, [&](uint32_t i) { return neighbors[i]; });
  const bool weighted = source.node != Source::kNew && graph[first].weighted();
  for (const auto [x, i] : middles) {
    const float weight = weighted ? static_cast<float>(graph[first].weights(source.node)[i]) : 1;
    sums.spread(next, neighbors[i], budget.arcs_per_node(), Floats{1, x * x, x, x * x * x * x} * weight);
  }
  return sums.take();
}

Frontier frontier_of(const Scores& reached, Source source, const Adjacency& next, Budget budget) {
  std::vector<Scored> best(reached.nodes.size());
  size_t count = 0;
  for (uint32_t i = 0; i < reached.nodes.size(); ++i) {
    best[count] = {reached.values[i][2] * next.damping[reached.nodes[i]], i};
    count += reached.nodes[i] != source.node ? 1 : 0;
  }
  best.resize(count);
  keep_affordable(best, next, budget, [&](uint32_t i) { return reached.nodes[i]; });
  Frontier frontier{next, budget.arcs_per_node(), {}, {}};
  for (const auto [score, i] : best) {
    frontier.scores.nodes.push_back(reached.nodes[i]);
    frontier.scores.values.push_back(reached.values[i]);
    frontier.promise.push_back(score / best[0].score);
  }
  return frontier;
}

Scores third_step(const Frontier& frontier, const Adjacency& back, SparseSums& sums) {
  return step(frontier, back, sums, [](Floats paths, float x, float promise) {
    const float overlap = paths[0] * x;
    const float allocation = paths[1] * x;
    return Floats{overlap * overlap * overlap, allocation * allocation, paths[2] * x * x,
                  promise * promise * promise * promise};
  });
}

Scores later_step(const Frontier& frontier, const Adjacency& back, SparseSums& sums) {
  return step(frontier, back, sums, [](Floats paths, float x, float promise) {
    return Floats{promise * x, paths[2], paths[1] * x, promise * promise} * x;
  });
}

}  // namespace n2v
