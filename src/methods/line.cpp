#include "methods/line.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/transform.h"
#include "methods/harp.h"
#include "methods/rows.h"
#include "sample/hop_pairs.h"

namespace n2v {
namespace {

/// Holds each node's strength to what its edges would have at many times the median weight, so that some heavy edges
/// do not take most of the draws.
std::vector<double> with_ceiling(std::vector<double> strengths, const Graph& graph, bool incoming) {
  constexpr double kMostTimesMedian = 30;
  if (!graph.weighted() || graph.arc_count() == 0) return strengths;
  std::vector<double> weights(graph.arc_count());
  for (ArcIndex arc = 0; arc < graph.arc_count(); ++arc) weights[arc] = graph.weight(arc);
  const auto median = weights.begin() + weights.size() / 2;
  std::ranges::nth_element(weights, median);
  std::vector<double> ceilings(graph.node_count());
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const NodeIndex next : graph.neighbors(node)) ceilings[incoming ? next : node] += kMostTimesMedian * *median;
  }
  for (NodeIndex node = 0; node < graph.node_count(); ++node)
    strengths[node] = std::min(strengths[node], ceilings[node]);
  return strengths;
}

/// Raises the positive values to a share of the mean, so that no node's edges are too light ever to be drawn.
std::vector<double> with_floor(std::vector<double> strengths) {
  constexpr double kFloor = 0.05;
  const double floor = kFloor * ratio(std::accumulate(strengths.begin(), strengths.end(), 0.0), strengths.size());
  for (double& strength : strengths) strength = strength > 0 ? std::max(strength, floor) : 0;
  return strengths;
}

/// A node with no way out is never an input, so its context vector stands in.
Matrix vectors_of(const Model& model, const Graph& graph) {
  Matrix vectors = model.blend(1, 0);
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    if (graph.degree(node) == 0) model.contexts.add_row_to(node, 1, vectors.row(node));
  }
  return vectors;
}

}  // namespace

Embedding embed_line(const EdgeList& edges, const LineOptions& options, const Job& job) {
  const uint32_t dimensions = options.first_dimensions + options.second_dimensions;
  require_memory(16.0 * edges.node_count * dimensions, "Lower dimensions, or use fewer nodes.");
  Embedding embedding{Matrix::zeros(edges.node_count, dimensions), {}};
  if (edges.sources.empty()) return embedding;

  for (const bool first : {true, false}) {
    const uint32_t width = first ? options.first_dimensions : options.second_dimensions;
    if (width == 0) continue;
    const uint32_t column = first ? 0 : options.first_dimensions;
    const Job stage = job.reseeded("order", column).part(ratio(column, dimensions), ratio(column + width, dimensions));
    const auto paste = [&](Matrix part) {
      set_norms(part, kUsualLength * std::sqrt(static_cast<float>(ratio(width, dimensions))));
      paste_columns(part, column, embedding.vectors);
    };
    const auto train_level = [&](const Level& level) {
      const TransitionModel steps(level.graph, {1, 1});
      const double count = static_cast<double>(level.samples_per_node) * level.graph.node_count();
      const HopDistribution distribution{with_floor(with_ceiling(out_strengths(level.graph), level.graph, false)),
                                         with_floor(with_ceiling(in_strengths(level.graph), level.graph, true)),
                                         {1}};
      const HopPairs pairs(level.graph, steps, distribution, count, level.job.seed());
      level.model.tied = first;
      return train(level.model, pairs, options.training, level.job, [&] {
        paste(level.snapshot());
        return embedding.vectors;
      });
    };
    const Hierarchy hierarchy(
        first ? undirected_graph(limit_loops(edges)) : Graph(with_relative_weights(limit_loops(edges))),
        options.coarsened, stage);
    const auto [model, loss] =
        hierarchy.train({width, static_cast<uint64_t>(options.samples_per_node), train_level, vectors_of}, stage);
    paste(vectors_of(model, hierarchy.finest()));
    embedding.loss += loss * ratio(width, dimensions);
  }
  return embedding;
}

}  // namespace n2v
