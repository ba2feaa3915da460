#include "links/regression.h"

#include <algorithm>

namespace n2v {

// Coordinate descent, with the three fits side by side in lanes 1 to 3. `sums` holds the fitted row.
[[gnu::noinline]] Scores regress_on(const Frontier& similar_rows, const Adjacency& back, SparseAccumulator& sums) {
  constexpr int kSweeps = 2;
  constexpr Floats kPenalties = {1, 20, 200, 2};
  std::vector<Floats> coefficients(similar_rows.scores.nodes.size());
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t i = 0; i < coefficients.size(); ++i) {
      const NodeIndex node = similar_rows.scores.nodes[i];
      const std::span<const NodeIndex> columns = similar_rows.next.neighbors(node);
      Floats fitted{};
      Floats square{};
      for (const NodeIndex column : columns.first(std::min(columns.size(), similar_rows.arcs_per_node))) {
        const float x = back.inv_sqrt_degree[column];
        const Floats weights = Floats{0, x, 1, x} * Floats{0, 1, 1, x};
        fitted += weights * sums[column];
        square += weights;
      }
      const Floats paths = similar_rows.scores.values[i];
      const Floats overlap{0, paths[2], paths[0], paths[1]};
      Floats change = (overlap - fitted - kPenalties * coefficients[i]) / (square + kPenalties);
      coefficients[i] += change;
      change[0] = 1.0F / kSweeps;
      sums.scatter(similar_rows.next, node, similar_rows.arcs_per_node, change);
    }
  }
  return sums.take();
}

}  // namespace n2v
