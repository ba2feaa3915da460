// An update is not told what the graph used to be. It finds changes among old nodes by how badly they fit the vectors.
#pragma once

#include <span>
#include <vector>

#include "core/job.h"
#include "update/layout.h"

namespace n2v {

/// The misfit, 1 minus a cosine, past which a node is taken to have changed: far out in the tail of `misfits`, but well
/// short of an unrelated vector's.
float misfit_limit(std::span<const double> misfits);

/// `node` should move by `share` of the direction of `towards`.
struct Pull {
  NodeIndex node;
  NodeIndex towards;
  float share;
};

/// The pulls, in order of node, of the edges between `settled` nodes whose ends lie further apart than those of trained
/// edges do. They bring the ends no nearer than the edge's weight accounts for, so repeating them changes little.
std::vector<Pull> pulls_of_new_edges(const Graph& graph, const Matrix& directions, const NodeSet& settled,
                                     const Job& job);

}  // namespace n2v
