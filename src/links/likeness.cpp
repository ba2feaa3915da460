#include "links/likeness.h"

#include <algorithm>
#include <cmath>

#include "propagate/structure.h"

namespace n2v {

Matrix likeness_vectors(const LinkGraph& graph, const Job& job) {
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
  run_rounds(TransitionMatrix(graph[Way::kAny], job.part(0, 0)), vectors, kRounds, 1, job);
  return vectors.to_floats(1);
}

[[gnu::noinline]] std::vector<Floats> likeness(const Directions& vectors, std::span<const NodeIndex> targets,
                                               std::span<const NodeIndex> nodes) {
  constexpr size_t kSample = 16;
  std::vector<Floats> result(nodes.size());
  if (targets.empty()) return result;

  const size_t count = std::min(targets.size(), kSample);
  std::vector<NodeIndex> sample(count);
  for (size_t i = 0; i < count; ++i) sample[i] = targets[i * targets.size() / count];
  std::vector<float> products(std::max(nodes.size(), count));
  for (size_t i = 0; i < nodes.size(); ++i) {
    vectors.bound_products(vectors, nodes[i], sample, products.data());
    Floats highest{};
    Floats powers{};
    for (size_t j = 0; j < count; ++j) {
      const Floats cosine = max(splat(products[j]), splat(0.01F));
      const Floats fourth = cosine * cosine * cosine * cosine;
      highest = max(highest, cosine);
      powers += fourth * max(fourth, Floats{1, 1, 1, 0});
    }
    result[i] = sqrt(powers / static_cast<float>(count));
    result[i][1] = highest[0];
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
