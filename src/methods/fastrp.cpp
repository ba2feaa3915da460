#include "methods/fastrp.h"

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.h"
#include "graph/product.h"
#include "graph/transform.h"
#include "methods/rows.h"

namespace n2v {
namespace {

Matrix random_rows(size_t rows, uint32_t dimensions, Random random) {
  Matrix matrix = Matrix::zeros(rows, dimensions);
  for (float& value : matrix.values) value = static_cast<float>(2 * random.uniform() - 1);
  return matrix;
}

/// The nodes that have an edge, in one group or in two.
using Groups = std::vector<std::vector<NodeIndex>>;

/// Two groups such that every edge joins one to the other, or none if there are no such.
Groups sides_of(const Graph& graph) {
  constexpr uint8_t kUnseen = 2;
  Groups sides(2);
  std::vector<uint8_t> side(graph.node_count(), kUnseen);
  std::vector<NodeIndex> stack;
  for (NodeIndex root = 0; root < graph.node_count(); ++root) {
    if (side[root] != kUnseen || graph.degree(root) == 0) continue;
    side[root] = 0;
    for (stack.push_back(root); !stack.empty();) {
      const NodeIndex node = stack.back();
      stack.pop_back();
      sides[side[node]].push_back(node);
      for (const NodeIndex next : graph.neighbors(node)) {
        if (side[next] == side[node]) return {};
        if (side[next] == kUnseen) stack.push_back(next);
        side[next] = 1 - side[node];
      }
    }
  }
  return sides;
}

Matrix means_of(const Matrix& vectors, const Groups& groups) {
  Matrix means = Matrix::zeros(groups.size(), vectors.dimensions);
  for (size_t group = 0; group < groups.size(); ++group) {
    for (const NodeIndex row : groups[group])
      add_scaled(means.row(group), 1.0F / groups[group].size(), vectors.row(row));
  }
  return means;
}

/// The summed squared distance of rows from their group's mean.
double spread_of(const Matrix& vectors, const Groups& groups) {
  const Matrix means = means_of(vectors, groups);
  double spread = 0;
  for (size_t group = 0; group < groups.size(); ++group) {
    for (const NodeIndex row : groups[group]) spread += squared_distance(vectors.row(row), means.row(group));
  }
  return spread;
}

/// Far averages are much the same for all of a group, so that common part is taken out. Returns false, and changes
/// nothing, if little but rounding errors would be left.
bool centre(Matrix& vectors, const Groups& groups) {
  const Matrix means = means_of(vectors, groups);
  bool differs = false;
  for (size_t group = 0; group < groups.size(); ++group) {
    const std::span<const float> mean = means.row(group);
    differs = differs || std::ranges::any_of(groups[group], [&](NodeIndex row) {
                return squared_distance(vectors.row(row), mean) > 1e-8F * dot(mean, mean);
              });
  }
  for (size_t group = 0; differs && group < groups.size(); ++group) {
    for (const NodeIndex row : groups[group]) add_scaled(vectors.row(row), -1, means.row(group));
  }
  return differs;
}

Matrix starting_vectors(const Graph& graph, uint32_t dimensions, const FastrpOptions& options, const Job& job) {
  Matrix power = random_rows(graph.node_count(), dimensions, job.random("projection"));
  const std::vector<double> strengths = out_strengths(graph);
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    // The floor keeps powers of the lightest degrees within a float's range.
    scale(power.row(node), static_cast<float>(std::pow(std::max(strengths[node], 1e-15), options.degree_exponent)));
  }
  return power;
}

/// The weighted sum of the directions of the random vectors' averages.
Matrix structural_vectors(const Graph& graph, uint32_t dimensions, const FastrpOptions& options, const Job& job) {
  Matrix power = starting_vectors(graph, dimensions, options, job);
  const std::span<const double> weights = options.step_weights;
  Matrix sum = Matrix::zeros(power.rows(), dimensions);
  for (size_t step = 0; step < weights.size(); ++step) {
    job.report("averaging", ratio(step, weights.size()));
    power = neighbor_sums(graph, power, job, true);
    const double weight = weights[step] / std::ranges::max(weights);
    for (size_t row = 0; row < sum.rows(); ++row) {
      // An isolated node's average has no length.
      const double length = std::max(norm(power.row(row)), 1e-30);
      add_scaled(sum.row(row), static_cast<float>(weight / length), power.row(row));
    }
  }

  Groups all(1);
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    if (norm(sum.row(node)) > 0) all[0].push_back(node);
  }
  // In a dense graph with two sides, it is the sides that have nearly everything in common.
  const Groups sides = sides_of(graph);
  const bool by_side = !sides.empty() && spread_of(sum, sides) < 0.1 * spread_of(sum, all);
  const Groups& groups = by_side ? sides : all;
  if (centre(sum, groups)) return sum;

  // The graph is so dense that every average is its mean. Two steps with the mean taken out keep what differs.
  power = starting_vectors(graph, dimensions, options, job);
  bool differs = true;
  for (int step = 0; step < 2 && differs; ++step) {
    power = neighbor_sums(graph, power, job, true);
    differs = centre(power, groups);
  }
  if (differs) return power;
  centre(sum, all);
  return sum;
}

/// A node's projected attributes, plus their averages over one step and two. Their sizes matter, so rows keep them.
Matrix attribute_vectors(const Graph& graph, const Matrix& attributes, uint32_t dimensions, const Job& job) {
  Matrix power =
      row_products(attributes, random_rows(dimensions, attributes.dimensions, job.random("attributes")), job);
  Matrix sum = power;
  for (int step = 0; step < 2; ++step) {
    power = neighbor_sums(graph, power, job, true);
    add_scaled(sum.values, 1, power.values);
  }
  return sum;
}

}  // namespace

Matrix embed_fastrp(const EdgeList& edges, const Matrix& attributes, const FastrpOptions& options, const Job& job) {
  require_memory(16.0 * edges.node_count * options.dimensions, "Lower dimensions, or use fewer nodes.");
  const Graph graph = undirected_graph(limit_loops(edges, true));
  const uint32_t structural = options.dimensions - options.attribute_dimensions;
  const auto length_for = [&](const Matrix& part) {
    return kUsualLength * std::sqrt(ratio(part.dimensions, options.dimensions));
  };
  Matrix vectors = Matrix::zeros(edges.node_count, options.dimensions);
  if (structural > 0) {
    Matrix part = structural_vectors(graph, structural, options, job);
    set_norms(part, length_for(part));
    paste_columns(part, 0, vectors);
  }
  if (options.attribute_dimensions > 0) {
    Matrix part = attribute_vectors(graph, attributes, options.attribute_dimensions, job);
    scale(part.values, static_cast<float>(ratio(length_for(part), mean_row_norm(part))));
    paste_columns(part, structural, vectors);
  }
  return vectors;
}

}  // namespace n2v
