#pragma once

#include <cstddef>
#include <vector>

#include "links/item_similarity.h"

namespace n2v {

/// One heuristic's scores for one source, such as a count of paths.
struct Signal {
  Scores scores;
  /// How many candidates it contributes.
  size_t candidates;
  /// Whether the features include the scores' logarithms, as well as their ratios to the source's best.
  bool has_magnitudes;
};

/// Every signal that applies to the graph's shape, always in the same order. The first is of three steps, and the
/// second is of two steps unless the graph is two-mode. Both ignore direction and weights.
std::vector<Signal> signals_of(const LinkGraph& graph, ItemSimilarity& similar, Source source, SparseAccumulator& sums);

}  // namespace n2v
