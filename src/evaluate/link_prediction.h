#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evaluate/link_scorer.h"
#include "evaluate/metrics.h"

namespace n2v {

struct LinkOptions {
  EdgeOperator op;
  double penalty;
};

struct LinkExamples {
  NodePairs train_non_edges;
  NodePairs test_edges;
  NodePairs test_non_edges;
};

/// The baselines are those of Liben-Nowell and Kleinberg (2007). They ignore direction and weights.
struct LinkEvaluation {
  RankingQuality vectors;
  RankingQuality common_neighbors;
  RankingQuality jaccard;
  RankingQuality adamic_adar;
  RankingQuality preferential_attachment;
  /// The test pairs that were scored: those whose ends are both trained.
  uint32_t test_edges = 0;
  uint32_t test_non_edges = 0;
};

/// Learns from `train`'s edges and the training non-edges, and ranks the test pairs.
LinkEvaluation evaluate_links(const EdgeList& train, const LinkExamples& examples, NodeVectors nodes,
                              const LinkOptions& options, const Job& job);

struct PredictedLinks {
  NodePairs pairs;
  /// Probabilities, as if edges and non-edges were equally common, or for `kDot` products.
  std::vector<double> scores;
};

/// The `k` best non-edges between trained nodes, best first: overall if `sources` is empty, and otherwise `k` from each
/// of `sources` in turn. `filter` has a flag for each node that may be a target, or is empty.
PredictedLinks predict_links(const Graph& graph, std::span<const uint32_t> types, NodeVectors nodes,
                             std::vector<NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                             const LinkOptions& options, const Job& job);

}  // namespace n2v
