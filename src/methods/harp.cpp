#include "methods/harp.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linear_algebra.h"
#include "graph/transform.h"
#include "sample/covering_walks.h"

namespace n2v {
namespace {

/// Gives each node its parent's vectors. A parent that was never trained has none to give.
void inherit(const Model& coarse, std::span<const NodeIndex> parents, Model& fine) {
  for (NodeIndex node = 0; node < parents.size(); ++node) {
    if (coarse.trained[parents[node]] == 0) continue;
    std::copy_n(coarse.inputs.row(parents[node]), 2 * coarse.inputs.chunks(), fine.inputs.row(node));
    std::copy_n(coarse.contexts.row(parents[node]), 2 * coarse.contexts.chunks(), fine.contexts.row(node));
  }
}

}  // namespace

Hierarchy::Hierarchy(Graph graph, bool coarsened, const Job& job) {
  constexpr uint32_t kSmallEnough = 100;
  constexpr double kLeastShrinking = 0.9;
  levels_.push_back({std::move(graph), {}});
  // Even a small graph gets one coarser version.
  while (coarsened && (levels_.size() == 1 || levels_.back().graph.node_count() > kSmallEnough)) {
    Coarsening next = coarsen(levels_.back().graph, job.reseeded("coarser", levels_.size()));
    if (next.graph.node_count() > kLeastShrinking * levels_.back().graph.node_count()) break;
    levels_.push_back(std::move(next));
  }
}

Hierarchy::Trained Hierarchy::train(const Method& method, const Job& job) const {
  const double nodes = finest().node_count();
  require_memory(10 * nodes * method.dimensions, "Lower dimensions, or use fewer nodes.");
  double all_nodes = 0;
  for (const Coarsening& level : levels_) all_nodes += level.graph.node_count();
  const double budget = nodes * static_cast<double>(method.samples_per_node);
  const double coarse_samples = std::floor(ratio(budget, all_nodes));

  Trained trained{Model::initial(0, method.dimensions, job), 0};
  double spent = 0;
  for (size_t index = coarse_samples > 0 ? levels_.size() : 1; index-- > 0;) {
    const Graph& graph = levels_[index].graph;
    const double samples = index > 0 ? coarse_samples : std::round(ratio(budget - spent, nodes));
    const double after = index > 0 ? spent + samples * graph.node_count() : budget;
    const Job stage = job.reseeded("level", index).part(ratio(spent, budget), ratio(after, budget));
    Model model = Model::initial(graph.node_count(), method.dimensions, stage);
    if (spent > 0) inherit(trained.model, levels_[index + 1].parents, model);
    trained.model = std::move(model);
    const auto snapshot = [&] {
      Matrix vectors = method.vectors(trained.model, graph);
      for (size_t finer = index; finer > 0; --finer) vectors = gather(vectors, levels_[finer].parents);
      return vectors;
    };
    trained.loss = method.train({graph, trained.model, static_cast<uint64_t>(samples), stage, snapshot});
    spent = after;
  }
  return trained;
}

Embedding embed_harp(const EdgeList& edges, const WalkOptions& walks, const WalkBias& bias,
                     const SkipGramOptions& options, const Job& job) {
  double short_walk_share = 0;
  const auto train_level = [&](const Level& level) {
    const WalkOptions budget{walks.walk_length, static_cast<uint32_t>(level.samples_per_node)};
    const CoveringWalks walker(level.graph, budget, bias, options.window.window_size, options.extra_walks,
                               level.job.seed());
    const WalkPairs pairs(walker, options.window, level.job.part(0, kCountingShare));
    short_walk_share = walker.short_walk_share();
    return train(level.model, pairs, options.training, level.job.part(kCountingShare, 1), level.snapshot);
  };
  const auto vectors = [](const Model& model, const Graph&) { return model.blend(1, kContextShare); };
  const Hierarchy hierarchy(Graph(with_relative_weights(limit_loops(edges, edges.directed))), true, job);
  const auto [model, loss] = hierarchy.train({options.dimensions, walks.walks_per_node, train_level, vectors}, job);
  Embedding embedding = embedding_of(model, options.keep_context, loss);
  embedding.short_walk_share = short_walk_share;
  return embedding;
}

}  // namespace n2v
