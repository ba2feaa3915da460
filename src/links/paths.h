// Scores from the short paths that leave a source, by beam search. Each step expands only the best nodes, until it has
// read a fixed number of edges, so the work per source does not grow with the graph or its hubs.
//
// Below, a path is u–a–b–v, and d is a degree.
#pragma once

#include <cstddef>
#include <vector>

#include "links/sparse_accumulator.h"

namespace n2v {

/// The most nodes that one step may expand, and the most arcs that it may read.
struct Budget {
  size_t nodes;
  size_t arcs;

  /// A hub may use only part of the budget.
  [[nodiscard]] size_t arcs_per_node() const { return arcs / 8; }
};

/// The nodes that a step expands, from the highest priority to the lowest.
struct Frontier {
  const Adjacency& next;
  size_t arcs_per_node;
  Scores scores;
  /// Each node's priority, relative to the first's.
  std::vector<float> priority;
};

/// For each b, the sums over a of 1, 1/d(a), 1/√d(a) and 1/d(a)². The first two are common neighbours and resource
/// allocation (Zhou, Lü and Zhang 2009).
Scores two_steps(const LinkGraph& graph, Source source, Traversal first, Traversal second, Budget budget,
                 SparseAccumulator& sums);

/// The nodes of `reached`, other than the source, with the highest scores over the root of their degrees.
Frontier frontier_of(const Scores& reached, Source source, const Adjacency& next, Budget budget);

/// Extends a frontier of `two_steps` by one step. The third score is that of Kovács et al. (2019), the sum of
/// 1 / (√d(a) d(b) √d(v)). The others favour the b that are most similar to u. `back` leads from v to b.
Scores third_step(const Frontier& frontier, const Adjacency& back, SparseAccumulator& sums);

/// Extends a frontier of three or more steps, for graphs so sparse that three steps reach few nodes.
Scores later_step(const Frontier& frontier, const Adjacency& back, SparseAccumulator& sums);

}  // namespace n2v
