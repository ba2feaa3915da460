#include "links/paths.h"

#include <algorithm>
#include <cmath>

#include "links/selection.h"

namespace n2v {
namespace {

/// Keeps as many of the best `items` as `budget` allows. `node_of` gives an item's node.
void prune_to_budget(std::vector<Scored>& items, const Graph& next, Budget budget, auto node_of) {
  keep_highest(items, budget.nodes);
  size_t count = 0;
  for (size_t arcs = 0; count < items.size() && arcs < budget.arcs; ++count) {
    arcs += std::min<size_t>(next.degree(node_of(items[count].index)), budget.arcs_per_node());
  }
  items.resize(count);
}

/// `values_of(scores, inv_sqrt_degree, priority)` is what a frontier node adds to each of its neighbours.
Scores step(const Frontier& frontier, const Adjacency& back, SparseAccumulator& sums, auto values_of) {
  // Keeps the first sum positive, and all of them clear of slow, subnormal numbers.
  constexpr float kLeast = 1e-20F;
  for (size_t i = 0; i < frontier.priority.size(); ++i) {
    const NodeIndex node = frontier.scores.nodes[i];
    const Floats values =
        values_of(frontier.scores.values[i], frontier.next.inv_sqrt_degree[node], frontier.priority[i]);
    sums.scatter(frontier.next, node, frontier.arcs_per_node, max(values, splat(kLeast)));
  }
  Scores scores = sums.take();
  for (size_t i = 0; i < scores.nodes.size(); ++i) {
    const float inv_sqrt_degree = back.inv_sqrt_degree[scores.nodes[i]];
    const float root = std::sqrt(inv_sqrt_degree);
    scores.values[i] *= Floats{root, root, inv_sqrt_degree, root};
  }
  return scores;
}

}  // namespace

Scores two_steps(const LinkGraph& graph, Source source, Traversal first, Traversal second, Budget budget,
                 SparseAccumulator& sums) {
  const std::span<const NodeIndex> neighbors = source.neighbors(graph, first);
  const Adjacency& next = graph[second];
  std::vector<Scored> middles(neighbors.size());
  for (uint32_t i = 0; i < neighbors.size(); ++i) middles[i] = {next.inv_sqrt_degree[neighbors[i]], i};
  prune_to_budget(middles, next, budget, [&](uint32_t i) { return neighbors[i]; });
  const bool weighted = source.node != Source::kNew && graph[first].weighted();
  for (const auto [x, i] : middles) {
    const float weight = weighted ? static_cast<float>(graph[first].weights(source.node)[i]) : 1;
    sums.scatter(next, neighbors[i], budget.arcs_per_node(), Floats{1, x * x, x, x * x * x * x} * weight);
  }
  return sums.take();
}

Frontier frontier_of(const Scores& reached, Source source, const Adjacency& next, Budget budget) {
  std::vector<Scored> best(reached.nodes.size());
  size_t count = 0;
  for (uint32_t i = 0; i < reached.nodes.size(); ++i) {
    best[count] = {reached.values[i][2] * next.inv_sqrt_degree[reached.nodes[i]], i};
    count += reached.nodes[i] != source.node ? 1 : 0;
  }
  best.resize(count);
  prune_to_budget(best, next, budget, [&](uint32_t i) { return reached.nodes[i]; });
  count = best.size();
  Frontier frontier{next,
                    budget.arcs_per_node(),
                    {std::vector<NodeIndex>(count), std::vector<Floats>(count)},
                    std::vector<float>(count)};
  for (size_t rank = 0; rank < count; ++rank) {
    const auto [score, i] = best[rank];
    frontier.scores.nodes[rank] = reached.nodes[i];
    frontier.scores.values[rank] = reached.values[i];
    frontier.priority[rank] = score / best[0].score;
  }
  return frontier;
}

Scores third_step(const Frontier& frontier, const Adjacency& back, SparseAccumulator& sums) {
  return step(frontier, back, sums, [](Floats paths, float x, float priority) {
    const float overlap = paths[0] * x;
    const float allocation = paths[1] * x;
    return Floats{overlap * overlap * overlap, allocation * allocation, paths[2] * x * x,
                  priority * priority * priority * priority};
  });
}

Scores later_step(const Frontier& frontier, const Adjacency& back, SparseAccumulator& sums) {
  return step(frontier, back, sums, [](Floats paths, float x, float priority) {
    return Floats{priority * x, paths[2], paths[1] * x, priority * priority} * x;
  });
}

}  // namespace n2v
