#include "update/layout.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "core/linear_algebra.h"
#include "methods/rows.h"

namespace n2v {
namespace {

/// The weight of a prior that counts only where there is nothing else.
constexpr double kFaint = 1e-9;

}  // namespace

double normalize(std::span<float> row) {
  const double length = norm(row);
  if (length == 0) return 0;
  for (float& value : row) value = static_cast<float>(value * (1 / length));
  return length;
}

Nodes spaced_sample(const Nodes& nodes, size_t count) {
  Nodes sample(std::min(count, nodes.size()));
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = nodes[uint64_t{i} * nodes.size() / sample.size()];
  return sample;
}

Nodes components_of(const Graph& graph, const NodeSet& within) {
  Nodes components(graph.node_count());
  NodeSet unseen = within;
  std::iota(components.begin(), components.end(), 0);
  Nodes open;
  for (NodeIndex first = 0; first < graph.node_count(); ++first) {
    if (std::exchange(unseen[first], 0) != 0) open.push_back(first);
    while (!open.empty()) {
      const NodeIndex node = open.back();
      open.pop_back();
      components[node] = first;
      for (const NodeIndex other : graph.neighbors(node)) {
        if (std::exchange(unseen[other], 0) != 0) open.push_back(other);
      }
    }
  }
  return components;
}

Layout::Layout(const Graph& graph, const Matrix& vectors, std::span<const uint32_t> groups)
    : directions(vectors),
      trained(vectors.rows()),
      graph_(graph),
      groups_(groups),
      shapes_(groups.empty() ? 1 : std::ranges::max(groups) + 1) {
  const uint32_t dimensions = vectors.dimensions;
  std::vector<double> sums(shapes_.size() * dimensions);
  for (NodeIndex node = 0; node < trained.size(); ++node) {
    const double length = normalize(directions.row(node));
    if (length == 0) continue;
    trained[node] = 1;
    Shape& shape = shapes_[groups[node]];
    for (Mean* mean : {&length_, &shape.length, &shape.lengths[std::bit_width(graph.degree(node))]}) mean->add(length);
    add_in_doubles(&sums[size_t{groups[node]} * dimensions], directions.row(node));
  }
  // One more row of zeros leaves a direction to vectors that are all alike, or alone in their group.
  for (size_t i = 0; i < sums.size(); ++i) {
    Shape& shape = shapes_[i / dimensions];
    shape.centre.push_back(static_cast<float>(sums[i] / (shape.length.count() + 1)));
  }
  for (NodeIndex node = 0; node < trained.size(); ++node) {
    if (trained[node] == 0) continue;
    Shape& shape = shapes_[groups[node]];
    add_scaled(directions.row(node), -1, shape.centre);
    shape.spread.add(normalize(directions.row(node)));
  }
}

double Layout::usual_length(NodeIndex node) const {
  const Shape& shape = shapes_[groups_[node]];
  const double of_group = shape.length.towards(length_.empty() ? kUsualLength : length_.value(), 1);
  return shape.lengths[std::bit_width(graph_.degree(node))].towards(of_group, 3);
}

void Layout::write_vector(NodeIndex node, std::span<const float> direction, double length,
                          std::span<float> vector) const {
  const Shape& shape = shapes_[groups_[node]];
  const auto spread = static_cast<float>(shape.spread.towards(1, kFaint));
  for (size_t i = 0; i < vector.size(); ++i) vector[i] = shape.centre[i] + spread * direction[i];
  normalize(vector);
  scale(vector, static_cast<float>(length));
}

void Layout::turn(NodeIndex node, float share, std::span<const float> change, std::span<float> vector) const {
  const double length = normalize(vector);
  add_scaled(vector, share * static_cast<float>(shapes_[groups_[node]].spread.towards(1, kFaint)), change);
  normalize(vector);
  scale(vector, static_cast<float>(length));
}

}  // namespace n2v
