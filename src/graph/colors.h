// Colour refinement, as in the Weisfeiler-Lehman kernel (Shervashidze et al. 2011).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "graph/graph.h"

namespace n2v {

/// Several colours per node, each of which it shares with the nodes that look the same in one respect.
struct Colors {
  uint32_t count = 0;
  uint32_t per_node = 0;
  /// Node by node.
  std::vector<uint32_t> values;
};

/// A node's colours are its label, degree and number of triangles, and `depth` refinements of its label by its
/// neighbours'. Without `labels`, its label is its degree. `graph` is undirected.
Colors color_nodes(const Graph& graph, std::span<const uint32_t> labels, uint32_t depth, const Job& job);

}  // namespace n2v
