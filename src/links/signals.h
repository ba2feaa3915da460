#pragma once

#include <cstddef>
#include <vector>

#include "links/similar_targets.h"

namespace n2v {

/// One kind of score, for one source.
struct Signal {
  Scores scores;
  /// How many candidates it puts forward.
  size_t candidates;
  /// Whether the ranker sees the scores' sizes, as well as how they compare with the source's best.
  bool sized;
};

/// Every kind of score that suits the graph's shape, always in the same order. The first is of three steps, and the
/// second is of two steps unless the graph is two-mode. Both ignore direction and weights.
std::vector<Signal> signals_of(const LinkGraph& graph, SimilarTargets& similar, Source source, SparseSums& sums);

}  // namespace n2v
