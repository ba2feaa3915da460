// New nodes that mostly join each other, such as a new component, which the old vectors say little about.
#pragma once

#include <functional>
#include <vector>

#include "methods/skip_gram.h"
#include "sample/walker.h"
#include "update/layout.h"

namespace n2v {

struct RegionOptions {
  WalkOptions walks;
  WalkBias bias;
  SkipGramOptions skip_gram;
};

struct Regions {
  /// For each node, how far to trust what the old vectors predict: from 0 to 1.
  std::vector<float> trust;
  /// For each node, a unit vector to make up the rest, or zeros if `trust` is 1.
  Matrix directions;
};

/// Trains node2vec among those of `nodes` whose walks of `steps` steps seldom meet one of the `anchors`. The results
/// are in the order of `nodes`. `snapshot` is as for `train`.
Regions embed_new_regions(const Graph& graph, const Nodes& nodes, const NodeSet& anchors, uint32_t steps,
                          const RegionOptions& options, const Job& job, const std::function<Matrix()>& snapshot);

}  // namespace n2v
