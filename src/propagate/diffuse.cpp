#include "propagate/diffuse.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/linear_algebra.h"

namespace n2v {
namespace {

/// The factors of Chebyshev iteration for (I - damping P) Y = X (Golub and Varga 1961), one for each step that it takes
/// to get within `kDiffusionError`.
std::vector<double> chebyshev_factors(double damping) {
  std::vector<double> factors{1};
  // The error after k steps is 1 / T_k(1 / damping), and each step multiplies it by damping / 2 times its factor.
  for (double error = damping, factor = 2; error > kDiffusionError; error *= damping / 2 * factor) {
    factor = 1 / (1 - damping * damping * factor / 4);
    factors.push_back(factor);
  }
  return factors;
}

}  // namespace

// The solution is a weighted sum of the iteration's residuals. Those never grow, so they fit in 16 bits.
void diffuse(const TransitionMatrix& transitions, Matrix& vectors, double damping, const Job& job) {
  // Residuals are bounded only on average over the nodes, so single rows are given room to grow.
  constexpr double kHeadroom = 2;
  // One step would leave out the neighbours altogether.
  std::vector<double> factors = chebyshev_factors(damping);
  if (factors.size() == 1 && damping > 0) factors.push_back(1 / (1 - damping * damping / 2));
  const size_t steps = factors.size();
  std::vector<float> shares(steps);
  double carried = 1;
  for (size_t step = steps; step-- > 0;) {
    shares[step] = static_cast<float>(factors[step] * carried);
    carried = 1 + (factors[step] - 1) * carried;
  }

  float longest = 0;
  for (size_t row = 0; row < vectors.rows(); ++row)
    longest = std::max(longest, dot(vectors.row(row), vectors.row(row)));
  for_column_blocks(vectors.dimensions, job, [&](Columns columns, const Job& block) {
    QuantizedMatrix residual(vectors.rows(), columns.count);
    QuantizedMatrix other(vectors.rows(), columns.count);
    residual.set_range(kHeadroom * std::sqrt(longest));
    other.set_range(kHeadroom * std::sqrt(longest));
    for_row_blocks(vectors.rows(), block.part(0, 0), [&](NodeIndex first, NodeIndex end) {
      for (NodeIndex node = first; node < end; ++node) {
        residual.set_row(node, columns.of(vectors.row(node)));
        if (transitions.degree(node) > 0) scale(columns.of(vectors.row(node)), shares[0]);
      }
    });
    for (size_t step = 1; step < steps; ++step) {
      const auto gain = static_cast<float>(factors[step - 1] * damping);
      const auto kept = static_cast<float>((1 - factors[step - 1]) / gain);
      const Job part = block.part(ratio(step - 1, steps - 1), ratio(step, steps - 1));
      transitions.multiply(residual, part, [&](NodeIndex node, std::span<float> row) {
        other.add_row_to(node, kept, row);
        other.set_row(node, row, gain);
        add_scaled(columns.of(vectors.row(node)), shares[step] * gain, row);
      });
      std::swap(residual, other);
    }
  });
}

void fill_from_neighbors(const Graph& graph, std::vector<bool> known, float fading, Matrix& vectors) {
  std::vector<bool> reached = known;
  std::vector<NodeIndex> layer;
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    if (known[node]) layer.push_back(node);
  }
  while (!layer.empty()) {
    std::vector<NodeIndex> next;
    for (const NodeIndex node : layer) {
      for (const NodeIndex neighbor : graph.neighbors(node)) {
        if (!reached[neighbor]) next.push_back(neighbor);
        reached[neighbor] = true;
      }
    }
    for (const NodeIndex node : next) {
      double total = 0;
      for (const ArcIndex arc : graph.arcs(node)) total += known[graph.target(arc)] ? graph.weight(arc) : 0;
      for (const ArcIndex arc : graph.arcs(node)) {
        if (!known[graph.target(arc)]) continue;
        add_scaled(vectors.row(node), fading * static_cast<float>(graph.weight(arc) / total),
                   vectors.row(graph.target(arc)));
      }
    }
    for (const NodeIndex node : next) known[node] = true;
    layer = std::move(next);
  }
}

}  // namespace n2v
