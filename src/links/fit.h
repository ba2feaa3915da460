// Learning to rank links from edges that are hidden for the purpose.
#pragma once

#include "links/link_space.h"
#include "links/ranker.h"

namespace n2v {

/// What fitting finds. With the graph, it is all that a model needs.
struct LinkParameters {
  Matrix basis;
  Matrix vectors;
  Ranker ranker;
};

/// Hides a fifth of the edges, gathers evidence from the rest, and fits a ranker that picks the hidden edges out of
/// each source's candidates. A small graph is used several times over, with other edges hidden.
LinkParameters fit_links(const LinkSpace& space, const Job& job);

}  // namespace n2v
