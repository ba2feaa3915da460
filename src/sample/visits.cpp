#include "sample/visits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/arithmetic.h"
#include "core/random.h"
#include "graph/transform.h"

namespace n2v {
namespace {

using Values = std::vector<double>;

/// Steps past these change little, so they are taken to be like the last.
constexpr uint32_t kExactSteps = 16;

/// Each node's mean of `values` after one step from it, or 0 if it has no way out.
Values step_means(const Graph& graph, const Values& strengths, const Values& values) {
  Values means(values.size());
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    double sum = 0;
    for (const ArcIndex arc : graph.arcs(node)) sum += graph.weight(arc) * values[graph.target(arc)];
    means[node] = ratio(sum, strengths[node]);
  }
  return means;
}

/// The sum of `step` applied to ones 1, 2, … `count` times.
template <class Step>
Values sum_of_steps(uint32_t node_count, uint32_t count, Step step) {
  Values term(node_count, 1);
  Values sum(node_count);
  for (uint32_t done = 1; done <= std::min(count, kExactSteps); ++done) {
    term = step(term);
    const double repeats = done == kExactSteps ? 1 + count - done : 1;
    for (NodeIndex node = 0; node < node_count; ++node) sum[node] += repeats * term[node];
  }
  return sum;
}

}  // namespace

std::vector<double> expected_visits(const Graph& graph, uint32_t length) {
  Values strengths = out_strengths(graph);
  if (!graph.directed()) {
    // In the long run, visits are in proportion to strength.
    const double mean = ratio(std::accumulate(strengths.begin(), strengths.end(), 0.0), graph.node_count());
    for (double& strength : strengths) strength = ratio(strength, mean) * (length - 1);
    return strengths;
  }
  return sum_of_steps(graph.node_count(), length - 1, [&](const Values& here) {
    Values next(here.size());
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
      for (const ArcIndex arc : graph.arcs(node)) {
        next[graph.target(arc)] += here[node] * (graph.weight(arc) / strengths[node]);
      }
    }
    return next;
  });
}

std::vector<double> expected_lengths(const Graph& graph, uint32_t length) {
  const Values strengths = out_strengths(graph);
  Values lengths = sum_of_steps(graph.node_count(), length - 1,
                                [&](const Values& going) { return step_means(graph, strengths, going); });
  for (double& steps : lengths) ++steps;
  return lengths;
}

// Power iteration with deflation. The transition matrix is symmetric under the product that weighs nodes by strength.
WalkMemory walk_memory(const Graph& graph, uint64_t seed) {
  constexpr size_t kMostTrivial = 8;
  constexpr int kIterations = 7;
  const Values strengths = out_strengths(graph);
  const auto product = [&](const Values& a, const Values& b) {
    double sum = 0;
    for (size_t node = 0; node < a.size(); ++node) sum += strengths[node] * a[node] * b[node];
    return sum;
  };
  std::vector<Values> trivial;
  // Takes out the trivial vectors, scales what is left to length 1, and returns the length that it had.
  const auto deflate = [&](Values& vector) {
    for (const Values& known : trivial) {
      const double share = product(vector, known);
      for (size_t node = 0; node < vector.size(); ++node) vector[node] -= share * known[node];
    }
    const double length = std::sqrt(product(vector, vector));
    for (double& value : vector) value = ratio(value, length);
    return length;
  };

  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  const auto eigenvalue_of = [&](const Values& vector) {
    return product(vector, step_means(graph, strengths, vector));
  };
  const auto is_trivial = [&](const Values& vector) {
    Values squares = vector;
    for (double& value : squares) value *= value;
    const double share_of_graph = ratio(1.0, total * product(squares, squares));
    return share_of_graph < 0.01 || eigenvalue_of(vector) < -0.99;
  };

  Values vector(graph.node_count(), 1);
  deflate(vector);
  double memory = 1;
  // Of the eigenvalues that are not trivial.
  double sum = 0;
  double squares = 0;
  do {
    if (trivial.size() == kMostTrivial) return {1, false};
    trivial.push_back(vector);
    sum -= eigenvalue_of(vector);
    squares -= memory * memory;
    Random random(seed, "walk memory", trivial.size());
    for (double& value : vector) value = random.uniform();
    deflate(vector);
    for (int iteration = 0; iteration < kIterations; ++iteration) {
      // Two steps, under which a blend of the vectors of λ and -λ is an eigenvector too.
      vector = step_means(graph, strengths, step_means(graph, strengths, vector));
      memory = std::sqrt(deflate(vector));
    }
  } while (is_trivial(vector));

  // Chance alone spreads eigenvalues by up to twice their standard deviation (Wigner's semicircle).
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const ArcIndex arc : graph.arcs(node)) {
      if (graph.target(arc) == node) sum += graph.weight(arc) / strengths[node];
      squares += graph.weight(arc) / strengths[node] * (graph.weight(arc) / strengths[graph.target(arc)]);
    }
  }
  const double count = graph.node_count() - trivial.size();
  const double mean = ratio(sum, count);
  const double deviation = std::sqrt(std::max(ratio(squares, count) - mean * mean, 1e-12));
  return {memory, memory > std::abs(mean) + 3 * deviation};
}

}  // namespace n2v
