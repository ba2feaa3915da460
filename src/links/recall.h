// How many held-out edges reach the top of their sources' lists, measured as by He et al. (2020).
#pragma once

#include <cstdint>
#include <span>

#include "links/link_model.h"

namespace n2v {

/// Means over sources.
struct TopQuality {
  double recall = 0;
  double precision = 0;
  double ndcg = 0;
};

/// `ranked` holds the lists of `sources`, one after another, each best first and no longer than `k`. `held_out` leads
/// from each of `sources` to the targets that its list should hold.
TopQuality top_quality(const NodePairs& ranked, std::span<const NodeIndex> sources, const Graph& held_out, uint32_t k);

/// The pairs as edges of the same kind as `train`'s.
Graph held_out_graph(const Graph& train, const NodePairs& pairs);

/// The sources that have a held-out edge, or a sample if there are very many. A two-mode graph has them on its first
/// side only, unless its edges lead both ways.
std::vector<NodeIndex> test_sources(const Graph& held_out, const GraphShape& shape, const Job& job);

struct RankingEvaluation {
  TopQuality model;
  TopQuality popular;
  TopQuality resource_allocation;
  TopQuality three_step;
  uint32_t sources = 0;
};

/// The baselines ignore weights, and fill their lists with popular nodes.
RankingEvaluation evaluate_ranking(LinkModel& model, const Graph& held_out, uint32_t k, const Job& job);

}  // namespace n2v
