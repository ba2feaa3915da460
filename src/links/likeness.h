// How near a node lies to a source's targets, among vectors from whitened propagation. They tell neighbourhoods apart
// more finely than as many singular vectors do.
#pragma once

#include <span>
#include <vector>

#include "analysis/directions.h"
#include "core/job.h"
#include "links/link_graph.h"

namespace n2v {

/// A unit vector for each node that has a neighbour. A small graph gets fewer dimensions.
Matrix likeness_vectors(const LinkGraph& graph, const Job& job);

/// For each of `nodes`: its product with the mean of `targets`, and its highest cosine with a sample of them, followed
/// by two means of those cosines that favour the high ones.
std::vector<Floats> likeness(const Directions& vectors, std::span<const NodeIndex> targets,
                             std::span<const NodeIndex> nodes);

}  // namespace n2v
