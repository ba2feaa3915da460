// What walks that go by weight alone will do, worked out without making them.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace n2v {

/// About how often each node is stepped onto, if one walk of `length` nodes starts at every node.
std::vector<double> expected_visits(const Graph& graph, uint32_t length);

/// The mean number of nodes in a walk from each node, which ends at `length` or at a node with no way out.
std::vector<double> expected_lengths(const Graph& graph, uint32_t length);

struct WalkMemory {
  double value;
  /// Whether it is well above what chance gives a graph of this density. If not, there may be nothing to learn.
  bool significant;
};

/// How much a walk still knows of where it was, one step later: the largest size of an eigenvalue of its transition
/// matrix, past those that only tell two sides apart, or a few nodes from the rest. `graph` is undirected.
WalkMemory walk_memory(const Graph& graph, uint64_t seed);

}  // namespace n2v
