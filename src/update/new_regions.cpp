#include "update/new_regions.h"

#include <algorithm>
#include <limits>

#include "core/linear_algebra.h"
#include "graph/product.h"

namespace n2v {
namespace {

constexpr NodeIndex kOutside = std::numeric_limits<NodeIndex>::max();

/// For each node, the chance that a walk from it meets an anchor within `steps` steps. Only `nodes` are left.
std::vector<float> meeting_chances(const Graph& graph, const Nodes& nodes, const NodeSet& anchors, uint32_t steps) {
  std::vector<float> chances(anchors.begin(), anchors.end());
  for (uint32_t step = 0; step < steps; ++step) {
    const std::vector<float> before = chances;
    for (const NodeIndex node : nodes) {
      if (anchors[node] != 0) continue;
      double sum = 0;
      double total = 0;
      for (const ArcIndex arc : graph.arcs(node)) {
        sum += graph.weight(arc) * before[graph.target(arc)];
        total += graph.weight(arc);
      }
      chances[node] = static_cast<float>(ratio(sum, total));
    }
  }
  return chances;
}

Matrix train_directions(const Graph& graph, const RegionOptions& options, const Job& job,
                        const std::function<Matrix()>& snapshot) {
  Model model = Model::initial(graph.node_count(), options.skip_gram.dimensions, job);
  const Walker walker(graph, options.walks, options.bias, job.seed());
  const WalkPairs pairs(walker, options.skip_gram.window, job.part(0, kCountingShare));
  train(model, pairs, options.skip_gram.training, job.part(kCountingShare, 1), snapshot);
  Matrix vectors = model.blend(1, kContextShare);
  set_norms(vectors, 1);
  // In a component of a few nodes, the negatives drive neighbours apart.
  add_scaled(vectors.values, 1, neighbor_sums(graph, vectors, job, true).values);
  set_norms(vectors, 1);
  return vectors;
}

}  // namespace

Regions embed_new_regions(const Graph& graph, const Nodes& nodes, const NodeSet& anchors, uint32_t steps,
                          const RegionOptions& options, const Job& job, const std::function<Matrix()>& snapshot) {
  constexpr float kFullTrust = 0.7F;
  // A region much smaller than this is no community, and follows the old nodes that it is joined to.
  constexpr float kCommunitySize = 20;
  constexpr float kCommonPart = 0.5F;
  const uint32_t dimensions = options.skip_gram.dimensions;
  const std::vector<float> chances = meeting_chances(graph, nodes, anchors, steps);
  Regions regions{{}, Matrix::zeros(nodes.size(), dimensions)};
  Nodes numbers(graph.node_count(), kOutside);
  EdgeList edges;
  for (const NodeIndex node : nodes) {
    regions.trust.push_back(graph.degree(node) == 0 ? 1 : std::min(1.0F, chances[node] / kFullTrust));
    if (regions.trust.back() < 1) numbers[node] = edges.node_count++;
  }
  if (edges.node_count == 0) return regions;
  for (const NodeIndex node : nodes) {
    for (const ArcIndex arc : graph.arcs(node)) {
      const NodeIndex other = numbers[graph.target(arc)];
      if (numbers[node] < other && other != kOutside) edges.add(numbers[node], other, graph.weight(arc));
    }
  }
  if (!graph.weighted()) edges.weights.clear();

  const Graph region(edges);
  const Matrix trained = train_directions(region, options, job, snapshot);
  const Nodes components = components_of(region, NodeSet(region.node_count(), 1));
  std::vector<float> sizes(components.size());
  for (const NodeIndex component : components) ++sizes[component];
  for (size_t i = 0; i < nodes.size(); ++i) {
    const NodeIndex number = numbers[nodes[i]];
    if (number == kOutside) continue;
    const float size = sizes[components[number]];
    regions.trust[i] = 1 - (1 - regions.trust[i]) * size * size / (size * size + kCommunitySize * kCommunitySize);
    // Each component gets a reflection and a common part of its own, so that no two are alike. They depend on the
    // graph, so that one of a later update is unlikely to get the same.
    Random random = job.reseeded("regions", graph.arc_count()).random("component", components[number]);
    const std::span<float> row = regions.directions.row(i);
    for (float& value : row) value = static_cast<float>(random.uniform() - 0.5);
    normalize(row);
    for (uint32_t k = 0; k < dimensions; ++k) {
      row[k] = kCommonPart * row[k] + (random.below(2) == 0 ? 1.0F : -1.0F) * trained.row(number)[k];
    }
    normalize(row);
  }
  return regions;
}

}  // namespace n2v
