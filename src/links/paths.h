// Scores from the short paths that leave a source. Each step goes on from the most promising nodes only, until it has
// read a fixed number of edges, so the work per source does not grow with the graph or its hubs.
//
// Below, a path is u–a–b–v, and d is a degree.
#pragma once

#include <cstddef>
#include <vector>

#include "links/sparse_sums.h"

namespace n2v {

/// How much one step may do.
struct Budget {
  size_t nodes;
  size_t arcs;

  /// No one node uses more than a part of it.
  [[nodiscard]] size_t arcs_per_node() const { return arcs / 8; }
};

/// The nodes that a step goes on from, most promising first.
struct Frontier {
  const Adjacency& next;
  size_t arcs_per_node;
  Scores scores;
  /// Each one's promise, as a share of the first's.
  std::vector<float> promise;
};

/// For each b, the sums over a of 1, 1/d(a), 1/√d(a) and 1/d(a)². The first two are common neighbours and resource
/// allocation (Zhou, Lü and Zhang 2009).
Scores two_steps(const LinkGraph& graph, Source source, Way first, Way second, Budget budget, SparseSums& sums);

/// The nodes of `reached`, other than the source, that give the most for each edge by which they go on.
Frontier frontier_of(const Scores& reached, Source source, const Adjacency& next, Budget budget);

/// One step on from a frontier of `two_steps`. The third score is that of Kovács et al. (2019), the sum of
/// 1 / (√d(a) d(b) √d(v)). The others favour the b that are most like u. `back` leads from v to b.
Scores third_step(const Frontier& frontier, const Adjacency& back, SparseSums& sums);

/// One step on from a frontier of a later step, for graphs so sparse that three steps reach few nodes.
Scores later_step(const Frontier& frontier, const Adjacency& back, SparseSums& sums);

}  // namespace n2v
