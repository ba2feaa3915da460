#include "methods/cleora.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/linear_algebra.h"
#include "core/orthonormal.h"
#include "graph/transform.h"
#include "methods/rows.h"
#include "propagate/diffuse.h"
#include "propagate/structure.h"

namespace n2v {
namespace {

void require_enough_memory(const EdgeList& edges, const NodeRows& features, const NodeRows& initial,
                           uint32_t dimensions) {
  // In floats per node: the sums and as much again to work in, the start, and the copies that mixing makes.
  // This also keeps each matrix under the 2 GB that a vector can hold.
  const double columns = (initial.nodes.empty() ? 2.0 : 3.0) * (dimensions + QuantizedMatrix::kChunk) +
                         4.0 * std::min(features.vectors.dimensions, most_features(dimensions));
  const double per_node = 4 * columns + 64;
  require_memory(
      per_node * edges.node_count + 14.0 * static_cast<double>(edges.sources.size()) + 160.0 * dimensions * dimensions,
      "Lower dimensions, or use fewer nodes.");
}

/// The given rows with `dimensions` columns and length 1, in the nodes' order. Other nodes take their neighbours' mean.
Matrix starting_rows(const Graph& graph, NodeRows initial, uint32_t dimensions, const Job& job) {
  set_norms(initial.vectors, 1);
  initial.vectors = reduce_dimensions(initial.vectors, dimensions, job);
  std::vector<bool> known(graph.node_count());
  Matrix rows = in_node_order(initial, known);
  fill_from_neighbors(graph, std::move(known), 1, rows);
  set_norms(rows, 1);
  return rows;
}

/// Random rows, or `start` with a trace of them: that fills its empty rows and the directions that it does not use.
QuantizedMatrix first_rows(const TransitionMatrix& transitions, const Matrix& start, uint32_t dimensions,
                           const Job& job) {
  constexpr float kTrace = 0.02F;
  QuantizedMatrix vectors(transitions.node_count(), dimensions);
  vectors.set_range(1);
  for_row_blocks(vectors.rows(), job, [&](NodeIndex first, NodeIndex end) {
    std::vector<float> row(dimensions);
    for (NodeIndex node = first; node < end; ++node) {
      if (transitions.degree(node) == 0) continue;
      set_random_signs(row, job.random("start", node));
      if (start.dimensions > 0) add_scaled(row, 1 / kTrace, start.row(node));
      vectors.set_row(node, row, static_cast<float>(1 / std::sqrt(dot(row, row))));
    }
  });
  return vectors;
}

}  // namespace

Propagated embed_cleora(EdgeList edges, NodeRows features, NodeRows initial, const CleoraOptions& options,
                        const Job& job) {
  const uint32_t dimensions = options.dimensions;
  if (edges.node_count == 0) return {Matrix::zeros(0, dimensions)};
  require_enough_memory(edges, features, initial, dimensions);
  const bool has_features = !features.nodes.empty();
  std::optional<Graph> graph = undirected_graph(std::move(edges));
  const Job structure = job.part(0, has_features ? 0.5 : 1);
  const TransitionMatrix transitions(*graph, job.part(0, 0));
  const Matrix start =
      initial.nodes.empty() ? Matrix{} : starting_rows(*graph, std::move(initial), dimensions, job.part(0, 0));
  if (!has_features) graph.reset();

  QuantizedMatrix vectors = first_rows(transitions, start, dimensions, job.part(0, 0));
  const double split = ratio(options.rounds, options.rounds + 5);
  run_rounds(transitions, vectors, options.rounds, kUsualLength, structure.part(0, split));
  Propagated result{smooth_rounds(transitions, std::move(vectors), options.damping, structure.part(split, 1))};
  if (has_features) {
    result.smoothing =
        mix_features(*graph, transitions, std::move(features), options.features, result.vectors, job.part(0.5, 1));
  }
  if (start.dimensions > 0) rotate_onto(result.vectors, start, job);
  scale(result.vectors.values, kUsualLength);
  return result;
}

}  // namespace n2v
