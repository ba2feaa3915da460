// Learning to rank links from held-out edges.
#pragma once

#include "links/link_space.h"
#include "links/ranker.h"

namespace n2v {

/// The result of fitting. With the graph, it is all that a model needs.
struct LinkParameters {
  Matrix basis;
  Matrix vectors;
  Ranker ranker;
};

/// Holds out a fifth of the edges, computes features on the rest, and fits a ranker that picks the held-out edges out
/// of each source's candidates. A small graph is split several times, in different ways.
LinkParameters fit_links(const LinkSpace& space, const Job& job);

}  // namespace n2v
