#include "methods/factorization.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/linear_algebra.h"
#include "core/order.h"
#include "graph/product.h"
#include "graph/transform.h"
#include "methods/rows.h"
#include "methods/singular_vectors.h"

namespace n2v {
namespace {

/// Products with adjacency matrices. Their number is not known ahead, so progress nears 1 as they go by.
class Products {
 public:
  /// Progress is half after `usual_columns` columns have been multiplied.
  Products(double usual_columns, const Job& job) : usual_columns_(usual_columns), job_(job) {}

  Matrix operator()(const Graph& graph, const Matrix& block) {
    job_.report("factorising", columns_ / (columns_ + usual_columns_));
    columns_ += block.dimensions;
    return neighbor_sums(graph, block, job_);
  }

  LinearMap map(const Graph& forward, const Graph& backward) {
    return {forward.node_count(),
            [&](const Matrix& block) { return (*this)(forward, block); },
            [&](const Matrix& block) { return (*this)(backward, block); },
            {}};
  }

  /// The Katz matrix times `block`.
  Matrix katz(const Graph& graph, double beta, const Matrix& block) {
    constexpr float kNegligibleSquare = 1e-12F;
    Matrix sum = Matrix::zeros(block.rows(), block.dimensions);
    for (Matrix term = (*this)(graph, block);; term = (*this)(graph, term)) {
      scale(term.values, static_cast<float>(beta));
      add_scaled(sum.values, 1, term.values);
      if (dot(term.values, term.values) <= kNegligibleSquare * dot(sum.values, sum.values)) return sum;
    }
  }

 private:
  double usual_columns_;
  double columns_ = 0;
  const Job& job_;
};

/// The first `count` columns, each times its value to `power`. Negligible and missing ones are zeros.
Matrix weighted_columns(const Matrix& columns, std::span<const double> values, double power, uint32_t count) {
  Matrix result = Matrix::zeros(columns.rows(), count);
  for (uint32_t column = 0; column < count && column < values.size(); ++column) {
    if (values[column] <= kNegligibleValue * values[0]) break;
    const auto factor = static_cast<float>(std::pow(values[column], power));
    for (size_t row = 0; row < result.rows(); ++row) result.row(row)[column] = factor * columns.row(row)[column];
  }
  return result;
}

/// A component that the leading vectors miss is left with rounding errors, so its nodes become untrained.
Factorization finished(Factorization result, const Graph& graph) {
  const double least = 2e-3 * norm(result.vectors.values) / std::sqrt(graph.node_count());
  std::vector<uint8_t> kept(graph.node_count());
  std::vector<NodeIndex> stack;
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    if (norm(result.vectors.row(node)) >= least) stack.push_back(node);
    while (!stack.empty()) {
      const NodeIndex reached = stack.back();
      stack.pop_back();
      if (std::exchange(kept[reached], 1) != 0) continue;
      for (const NodeIndex next : graph.neighbors(reached)) stack.push_back(next);
    }
  }
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    if (kept[node] != 0) continue;
    std::ranges::fill(result.vectors.row(node), 0);
    std::ranges::fill(result.context.row(node), 0);
  }
  set_usual_scale(result.vectors, result.context);
  return result;
}

void require_enough_memory(const EdgeList& edges, uint32_t dimensions) {
  require_memory(singular_vectors_memory(edges.node_count, dimensions) + 8.0 * edges.node_count * dimensions,
                 "Lower dimensions, or use fewer nodes.");
}

/// Power iteration. Adding a multiple of the identity stops it from cycling.
double spectral_radius(const Graph& graph, double shift, Products& multiply) {
  constexpr int kMostSteps = 500;
  Matrix vector{1, std::vector<float>(graph.node_count(), 1)};
  double radius = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    scale(vector.values, static_cast<float>(1 / norm(vector.values)));
    Matrix next = multiply(graph, vector);
    const double before = std::exchange(radius, norm(next.values));
    if (std::abs(radius - before) <= 1e-7 * radius) break;
    add_scaled(vector.values, static_cast<float>(1 / shift), next.values);
  }
  return radius;
}

// The Katz matrix has A's eigenvectors, with βλ / (1 - βλ) for each λ. Those that matter most lie outside an interval,
// so they are the leading singular vectors of A less the interval's middle, and no series is needed.
Factorization undirected_hope(const Graph& graph, uint32_t dimensions, double decay, const Job& job) {
  Products multiply(40.0 * dimensions, job);
  const double radius = singular_vectors(multiply.map(graph, graph), 1, job).values[0];
  const double beta = decay / radius;
  double middle = 0;
  const auto shifted = [&](const Matrix& block) {
    Matrix product = multiply(graph, block);
    add_scaled(product.values, static_cast<float>(-middle), block.values);
    return product;
  };
  const auto centre = [&](double half) {
    middle = std::max(-radius, -2 * beta * half * half / (1 + std::sqrt(1 + 4 * beta * beta * half * half)));
  };
  const SingularVectors found = singular_vectors({graph.node_count(), shifted, shifted, centre}, dimensions, job);

  auto [values, rotation] =
      symmetric_eigenpairs(column_products(found.right, multiply(graph, found.right), job), found.right.dimensions);
  std::vector<double> keys(values.size());
  std::ranges::transform(values, keys.begin(), [&](double value) { return -std::abs(value / (1 - beta * value)); });
  const std::vector<uint32_t> order = ascending_order(keys);
  std::vector<double> sizes(order.size());
  std::ranges::transform(order, sizes.begin(), [&](uint32_t index) { return -keys[index]; });
  const Matrix vectors =
      weighted_columns(row_products(found.right, gather(rotation, order), job), sizes, 0.5, dimensions);
  Matrix context = vectors;
  for (uint32_t column = 0; column < dimensions && column < order.size(); ++column) {
    for (size_t row = 0; row < context.rows() && values[order[column]] < 0; ++row) context.row(row)[column] *= -1;
  }
  return {vectors, std::move(context), found.converged, beta};
}

Factorization directed_hope(const EdgeList& edges, uint32_t dimensions, double decay, const Job& job) {
  const Graph forward(edges);
  const Graph backward = reversed(forward);
  Products multiply(200.0 * dimensions, job);
  // A graph with few cycles has a tiny radius. Its norm then bounds β, or the longest paths would drown all others.
  const double norm = singular_vectors(multiply.map(forward, backward), 1, job).values[0];
  const double beta = decay / std::max(spectral_radius(forward, norm / 2, multiply), norm * 2 * decay / (1 + decay));

  const LinearMap katz{edges.node_count,
                       [&](const Matrix& block) { return multiply.katz(forward, beta, block); },
                       [&](const Matrix& block) { return multiply.katz(backward, beta, block); },
                       {}};
  const auto [values, right, converged] = singular_vectors(katz, dimensions / 2, job);
  Factorization result{{}, {}, converged, beta};
  std::tie(result.vectors, result.context) =
      join_factors(weighted_columns(katz.times(right), values, -0.5, dimensions / 2),
                   weighted_columns(right, values, 0.5, dimensions / 2), dimensions, true);
  return result;
}

/// Unless there is a dimension for every node, heavy loops would take them all.
EdgeList edges_to_factorize(const EdgeList& edges, uint32_t dimensions) {
  return dimensions < edges.node_count ? limit_loops(edges) : edges;
}

Factorization untrained(uint32_t node_count, uint32_t dimensions) {
  return {Matrix::zeros(node_count, dimensions), Matrix::zeros(node_count, dimensions)};
}

}  // namespace

Factorization embed_spectral(const EdgeList& edges, uint32_t dimensions, const Job& job) {
  require_enough_memory(edges, dimensions);
  if (edges.sources.empty()) return untrained(edges.node_count, dimensions);
  const Graph graph = undirected_graph(edges_to_factorize(edges, dimensions));
  Products multiply(30.0 * dimensions, job);
  const auto [values, right, converged] = singular_vectors(multiply.map(graph, graph), dimensions, job);
  return finished({weighted_columns(right, values, 0.5, dimensions),
                   weighted_columns(multiply(graph, right), values, -0.5, dimensions), converged},
                  graph);
}

Factorization embed_hope(const EdgeList& given, uint32_t dimensions, double decay, const Job& job) {
  const EdgeList edges = edges_to_factorize(given, dimensions);
  require_enough_memory(edges, dimensions);
  if (edges.sources.empty()) return untrained(edges.node_count, dimensions);
  const Graph graph = undirected_graph(edges);
  Factorization result = edges.directed ? directed_hope(with_relative_weights(edges), dimensions, decay, job)
                                        : undirected_hope(graph, dimensions, decay, job);
  if (!edges.weights.empty()) result.beta /= std::ranges::max(edges.weights);
  return finished(std::move(result), graph);
}

}  // namespace n2v
