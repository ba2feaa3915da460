// The 16-bit kernels of whitened propagation, beside the same mathematics in dense doubles.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "awkward_graphs.h"
#include "core/linear_algebra.h"
#include "core/orthonormal.h"
#include "graph/transform.h"
#include "methods/cleora.h"
#include "propagate/diffuse.h"
#include "propagate/structure.h"
#include "support.h"

namespace n2v {
namespace {

using Vector = std::vector<double>;
using Dense = std::vector<Vector>;

double inner(const Vector& a, const Vector& b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

Vector plus(Vector a, double factor, const Vector& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
  return a;
}

Vector scaled(const Vector& a, double factor) {
  return plus(Vector(a.size()), factor, a);
}

Vector unit(const Vector& a) {
  return scaled(a, 1 / std::sqrt(inner(a, a)));
}

Dense plus(Dense a, double factor, const Dense& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = plus(a[i], factor, b[i]);
  return a;
}

Dense times(const Dense& a, const Dense& b) {
  Dense product(a.size(), Vector(b[0].size()));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t k = 0; k < b.size(); ++k) {
      if (a[i][k] != 0) product[i] = plus(product[i], a[i][k], b[k]);
    }
  }
  return product;
}

Dense dense_of(const Matrix& matrix) {
  Dense rows;
  for (size_t row = 0; row < matrix.rows(); ++row) rows.emplace_back(matrix.row(row).begin(), matrix.row(row).end());
  return rows;
}

Matrix random_signs(size_t rows, uint32_t dimensions, const Job& job, StreamKey purpose) {
  Matrix matrix = Matrix::zeros(rows, dimensions);
  for (size_t row = 0; row < rows; ++row) set_random_signs(matrix.row(row), job.random(purpose, row));
  return matrix;
}

/// A random walk on a graph in which every node has a neighbour.
struct Walk {
  explicit Walk(const Graph& graph) : chances(graph.node_count(), Vector(graph.node_count())) {
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
      Vector& row = chances[node];
      for (const ArcIndex arc : graph.arcs(node))
        row[graph.target(arc)] = graph.target(arc) == node ? 0 : graph.weight(arc);
      const auto neighbors = static_cast<double>(std::ranges::count_if(row, [](double weight) { return weight > 0; }));
      const Vector ones(row.size(), 1);
      row[node] = 0.25 * inner(row, ones) / neighbors;
      degrees.push_back(neighbors + 1);
      strengths.push_back(inner(row, ones));
      row = scaled(row, 1 / strengths.back());
    }
  }

  Dense chances;
  Vector degrees;
  Vector strengths;
};

Dense centered(Dense rows, const Vector& weights) {
  const Vector mean = times({scaled(weights, 1 / inner(weights, Vector(weights.size(), 1)))}, rows)[0];
  for (Vector& row : rows) row = plus(row, -1, mean);
  return rows;
}

/// Gram-Schmidt on the columns, with each row counted by the fourth root of its degree.
Dense whitened(Dense rows, const Vector& degrees) {
  for (size_t j = 0; j < rows[0].size(); ++j) {
    for (size_t i = 0; i <= j; ++i) {
      double overlap = 0;
      for (size_t row = 0; row < rows.size(); ++row)
        overlap += std::pow(degrees[row], 0.25) * rows[row][i] * rows[row][j];
      for (Vector& row : rows) row[j] = i < j ? row[j] - overlap * row[i] : row[j] / std::sqrt(overlap);
    }
  }
  return rows;
}

/// The sum of (damping P)ᵏ X, term by term.
Dense power_series(const Walk& walk, const Dense& rows, double damping) {
  Dense sum = rows;
  for (double term = 1; term > 1e-4; term *= damping) sum = plus(rows, damping, times(walk.chances, sum));
  return sum;
}

/// Chebyshev iteration as textbooks write it, on the iterates.
Dense chebyshev(const Walk& walk, const Dense& rows, double damping, int steps) {
  Dense last(rows.size(), Vector(rows[0].size()));
  Dense present = rows;
  const auto polynomial = [&](int degree) { return std::cosh(degree * std::acosh(1 / damping)); };
  for (int step = 1; step < steps; ++step) {
    const double factor = 2 * polynomial(step) / (damping * polynomial(step + 1));
    last = plus(last, factor, plus(plus(rows, damping, times(walk.chances, present)), -1, last));
    std::swap(last, present);
  }
  return present;
}

Dense plain_cleora(const Graph& graph, uint32_t dimensions, uint32_t rounds, const Job& job) {
  const Walk walk(graph);
  const Dense& p = walk.chances;
  Dense rows = dense_of(random_signs(p.size(), dimensions, job, "start"));
  for (uint32_t round = 0; round < rounds; ++round) {
    rows = whitened(centered(times(p, times(p, rows)), walk.strengths), walk.degrees);
    for (Vector& row : rows) row = unit(row);
  }
  const Dense means = centered(times(p, rows), walk.strengths);
  rows = centered(chebyshev(walk, means, 0.98, 14), Vector(p.size(), 1));
  Dense random = dense_of(random_signs(p.size(), dimensions, job.reseeded("columns"), "neighborhoods"));
  for (size_t node = 0; node < p.size(); ++node) random[node] = scaled(random[node], 1 / std::sqrt(walk.degrees[node]));
  const Dense local = times(p, plus(random, 1, times(p, random)));
  for (size_t node = 0; node < p.size(); ++node) {
    rows[node] = unit(plus(unit(rows[node]), 0.25 * inner(means[node], means[node]) + 1e-3, unit(local[node])));
  }
  return rows;
}

/// Hubs, self-loops and repeated edges, on a ring that leaves no node out.
EdgeList connected_edges(uint32_t nodes, bool weighted) {
  EdgeList edges = random_edges(nodes, 3 * nodes, false, true);
  for (NodeIndex node = 0; node < nodes; ++node) edges.add(node, (node + 1) % nodes, 1);
  if (!weighted) edges.weights.clear();
  return edges;
}

TEST(TransitionMatrix, GivesEachNodeTheWeightedMeanOfItsNeighbors) {
  for (const EdgeList& edges : {connected_edges(90, true), connected_edges(90, false), star(500)}) {
    for (const uint32_t dimensions : {1, 8, 21}) {
      const Graph graph = undirected_graph(edges);
      const Matrix rows = random_signs(edges.node_count, dimensions, TestJob(), "rows");
      QuantizedMatrix quantized(rows.rows(), dimensions);
      quantized.set_range(1);
      for (size_t row = 0; row < rows.rows(); ++row) quantized.set_row(row, rows.row(row));
      const Dense expected = times(Walk(graph).chances, dense_of(rows));
      size_t visits = 0;
      TransitionMatrix(graph, TestJob()).multiply(quantized, TestJob(), [&](NodeIndex node, std::span<float> row) {
        ++visits;
        for (size_t i = 0; i < dimensions; ++i) ASSERT_NEAR(row[i], expected[node][i], 1e-4);
      });
      EXPECT_EQ(visits, edges.node_count);
    }
  }
}

TEST(Diffuse, IsWithinItsStatedErrorOfThePowerSeries) {
  for (const EdgeList& edges : {connected_edges(60, true), path(60), star(59)}) {
    for (const double damping : {0.0, 0.05, 0.5, 0.9, 0.98}) {
      const Graph graph = undirected_graph(edges);
      const Walk walk(graph);
      Matrix rows = random_signs(60, damping < 0.9 ? 75 : 5, TestJob(), "rows");
      const Dense exact = power_series(walk, dense_of(rows), damping);
      diffuse(TransitionMatrix(graph, TestJob()), rows, damping, TestJob());
      const Dense error = plus(dense_of(rows), -1, exact);
      // P's eigenvectors are orthogonal when nodes count by their strength.
      double errors = 0;
      double squares = 0;
      for (size_t node = 0; node < 60; ++node) {
        errors += walk.strengths[node] * inner(error[node], error[node]);
        squares += walk.strengths[node] * inner(exact[node], exact[node]);
      }
      EXPECT_LE(std::sqrt(errors / squares), std::min(kDiffusionError, damping * damping) + 1e-6) << damping;
    }
  }
}

TEST(Cleora, AgreesWithAPlainReference) {
  for (const bool weighted : {false, true}) {
    for (const uint32_t dimensions : {6, 20}) {
      const EdgeList edges = connected_edges(270, weighted);
      const Dense expected = plain_cleora(undirected_graph(edges), dimensions, 6, TestJob());
      const CleoraOptions options{.dimensions = dimensions, .rounds = 6, .features = {}};
      const Dense actual = dense_of(embed_cleora(edges, {}, {}, options, TestJob()).vectors);
      for (size_t node = 0; node < actual.size(); ++node) ASSERT_GT(inner(unit(actual[node]), expected[node]), 0.9995);
    }
  }
}

TEST(Cleora, GivesTheSameBytesAtAnyThreadCountWithFeaturesAndAStart) {
  const EdgeList edges = random_edges(1500, 2500, true, true);
  NodeRows given{random_signs(700, 30, TestJob(), "given"), {}};
  for (NodeIndex row = 0; row < 700; ++row) given.nodes.push_back(2 * row);
  const CleoraOptions options{.dimensions = 12, .rounds = 2, .features = {.smoothing = 0.5}};
  EXPECT_EQ(embed_cleora(edges, given, given, options, TestJob(1, 3)).vectors.values,
            embed_cleora(edges, given, given, options, TestJob()).vectors.values);
}

TEST(Cleora, GivesOneLengthToEveryJoinedNodeOfAnAwkwardGraph) {
  for (const auto& [name, edges] : awkward_graphs()) {
    const Graph graph = undirected_graph(edges);
    const NodeRows given{random_signs(1, 3, TestJob(), "given"), {edges.node_count / 2}};
    for (const uint32_t dimensions : {1, 2, 40}) {
      for (const NodeRows& rows : {NodeRows{}, given}) {
        SCOPED_TRACE(testing::Message() << name << " in " << dimensions << " with " << rows.nodes.size());
        const Matrix vectors =
            embed_cleora(edges, rows, rows, {.dimensions = dimensions, .features = {}}, TestJob()).vectors;
        for (NodeIndex node = 0; node < edges.node_count; ++node) {
          const bool has_vector = graph.degree(node) > 0 || std::ranges::count(rows.nodes, node) > 0;
          ASSERT_NEAR(norm(vectors.row(node)), has_vector ? 3 : 0, 1e-3);
        }
      }
    }
  }
}

TEST(FillFromNeighbors, TakesTheWeightedMeanOfTheNodesOneStepNearer) {
  EdgeList edges{5, false, {}, {}, {}};
  edges.add(0, 2, 1);
  edges.add(1, 2, 3);
  edges.add(2, 3, 1);
  Matrix rows{1, {8, 16, 0, 0, 0}};
  fill_from_neighbors(Graph(edges), {true, true, false, false, false}, 0.5, rows);
  EXPECT_EQ(rows.values, (std::vector<float>{8, 16, 7, 3.5, 0}));
}

TEST(RotateOnto, UndoesARotationAndKeepsLengthsWhereTheTargetHasLowRank) {
  const Matrix target = random_signs(50, 7, TestJob(), "target");
  Matrix rotation = random_signs(7, 7, TestJob(), "rotation");
  Random random(1, "test");
  orthonormalize(rotation, random, TestJob());
  Matrix points = row_products(target, rotation, TestJob());
  rotate_onto(points, target, TestJob());
  EXPECT_LT(squared_distance(points.values, target.values), 1e-8);

  rotate_onto(points, reduce_dimensions(random_signs(50, 2, TestJob(), "flat"), 7, TestJob()), TestJob());
  for (size_t row = 0; row < 50; ++row) EXPECT_NEAR(norm(points.row(row)), 1, 1e-4);
}

TEST(ReduceDimensions, KeepsTheDotProductsOfPointsThatLieInASubspace) {
  const Matrix points =
      row_products(random_signs(80, 5, TestJob(), "weights"), random_signs(60, 5, TestJob(), "basis"), TestJob());
  const Matrix reduced = reduce_dimensions(points, 8, TestJob());
  ASSERT_EQ(reduced.dimensions, 8);
  for (size_t row = 1; row < 80; ++row) {
    EXPECT_NEAR(dot(reduced.row(row), reduced.row(row - 1)), dot(points.row(row), points.row(row - 1)), 1e-3);
  }
}

}  // namespace
}  // namespace n2v
