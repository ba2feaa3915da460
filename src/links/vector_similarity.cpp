#include "links/vector_similarity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/tile.h"
#include "propagate/structure.h"

namespace n2v {

Matrix propagated_vectors(const LinkGraph& graph, const Job& job) {
  constexpr uint32_t kRounds = 4;
  const uint32_t dimensions = 8 * std::clamp(graph.node_count() / 64, 1U, 16U);
  if (graph.by_popularity().empty()) return Matrix::zeros(graph.node_count(), dimensions);
  QuantizedMatrix vectors(graph.node_count(), dimensions);
  vectors.set_range(1);
  std::vector<float> row(dimensions);
  for (const NodeIndex node : graph.by_popularity()) {
    set_random_signs(row, job.random("start", node));
    vectors.set_row(node, row);
  }
  run_rounds(TransitionMatrix(graph[Traversal::kAny], job.part(0, 0)), vectors, kRounds, 1, job);
  return vectors.to_floats(1);
}

[[gnu::noinline]] std::vector<Floats> vector_similarities(const Directions& vectors, std::span<const NodeIndex> targets,
                                                          std::span<const NodeIndex> nodes) {
  constexpr size_t kSample = 16;
  std::vector<Floats> result(nodes.size());
  if (targets.empty()) return result;

  const size_t count = std::min(targets.size(), kSample);
  std::vector<NodeIndex> sample(count);
  for (size_t i = 0; i < count; ++i) sample[i] = targets[i * targets.size() / count];
  const Tile tile(vectors, sample);
  const size_t stride = tile.padded_size();
  std::vector<float> products(nodes.size() * stride);
  tile.bound_products(vectors, nodes, products);
  // Low cosines are raised, to keep their powers clear of subnormal numbers. The tile's padding stays 0.
  std::array<float, kSample> least{};
  std::fill_n(least.begin(), count, 0.01F);
  const Floats one = hoisted(splat(1));
  for (size_t i = 0; i < nodes.size(); ++i) {
    Floats highest{};
    Four<Floats> powers{};
    for (size_t j = 0; j < count; j += 4) {
      const Floats cosines = max(load_floats(&products[i * stride + j]), load_floats(&least[j]));
      const Floats fourth = cosines * cosines * cosines * cosines;
      highest = max(highest, cosines);
      powers[2] += fourth * max(fourth, one);
      powers[3] += fourth * fourth;
    }
    result[i] = sqrt(sum_each(powers) / static_cast<float>(count));
    result[i][1] = std::max({highest[0], highest[1], highest[2], highest[3]});
  }

  Matrix mean = Matrix::zeros(1, vectors.width());
  for (const NodeIndex target : targets) {
    const float factor = vectors.unit(target) / static_cast<float>(targets.size());
    for (size_t i = 0; i < vectors.width(); ++i) mean.values[i] += factor * static_cast<float>(vectors.row(target)[i]);
  }
  vectors.bound_products(Directions(mean), 0, nodes, products.data());
  for (size_t i = 0; i < nodes.size(); ++i) result[i][0] = products[i];
  return result;
}

}  // namespace n2v
