// Brings trained vectors up to date with a graph, whichever method made them. A regression on the old nodes learns how
// a vector follows from its neighbours' and from features, and places the nodes that are new or that no longer fit.
#pragma once

#include <cstdint>
#include <vector>

#include "methods/features.h"
#include "update/new_regions.h"

namespace n2v {

struct UpdateInput {
  /// A row for each node, of zeros if the node is new.
  Matrix vectors;
  /// Shaped alike, or empty.
  Matrix context;
  NodeRows features;
  /// Each node's kind, numbered from 0. Kinds that lie apart, as users and films do, are fitted apart.
  std::vector<uint32_t> groups;
};

struct Updated {
  Matrix vectors;
  Matrix context;
  /// The old nodes that were placed anew.
  Nodes moved;
};

/// Unless they are `frozen`, old nodes are placed anew if they lie far from what their neighbours predict, and
/// otherwise shift only by the difference that placed neighbours make. So a graph that has not changed is a fixed
/// point.
Updated update_embedding(const EdgeList& edges, UpdateInput input, bool frozen, const RegionOptions& options,
                         const Job& job);

}  // namespace n2v
