#pragma once

#include "core/job.h"
#include "core/matrix.h"
#include "graph/graph.h"
#include "propagate/transitions.h"

namespace n2v {

/// The most that `diffuse` is off by, as a share of the true value, along any eigenvector of P.
inline constexpr double kDiffusionError = 0.12;

/// Replaces X by the sum of (damping P)ᵏ X over all k from 0, which is personalised PageRank up to a factor.
/// `damping` is from 0 up to 1, and the number of products grows as one over the root of 1 - `damping`. Rows of nodes
/// without edges stay as they are.
void diffuse(const TransitionMatrix& transitions, Matrix& vectors, double damping, const Job& job);

/// Gives each node that is not `known` the weighted mean of its neighbours that are one step nearer to a known node,
/// times `fading`. Nodes with no path to a known one keep their rows, which must be zeros.
void fill_from_neighbors(const Graph& graph, std::vector<bool> known, float fading, Matrix& vectors);

}  // namespace n2v
