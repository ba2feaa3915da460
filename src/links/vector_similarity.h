// A node's similarity to a source's neighbours, among vectors from whitened propagation. They separate neighbourhoods
// more finely than as many singular vectors do.
#pragma once

#include <span>
#include <vector>

#include "analysis/directions.h"
#include "core/job.h"
#include "links/link_graph.h"

namespace n2v {

/// A unit vector for each node that has a neighbour. A small graph gets fewer dimensions.
Matrix propagated_vectors(const LinkGraph& graph, const Job& job);

/// For each of `nodes`: its product with the mean of `targets`, and its highest cosine with a sample of them, followed
/// by two power means of those cosines.
std::vector<Floats> vector_similarities(const Directions& vectors, std::span<const NodeIndex> targets,
                                        std::span<const NodeIndex> nodes);

}  // namespace n2v
