// Whitened propagation, after Cleora (Rychalska et al. 2021). docs/methods.md lists the departures.
#pragma once

#include <cstdint>

#include "core/job.h"
#include "core/matrix.h"
#include "graph/graph.h"
#include "methods/features.h"

namespace n2v {

struct CleoraOptions {
  uint32_t dimensions = 128;
  uint32_t rounds = 10;
  /// See `smooth_rounds`.
  double damping = 0.98;
  FeatureOptions features;
};

struct Propagated {
  /// A node with neither edges nor features has a row of zeros.
  Matrix vectors;
  /// The smoothing that the features were given.
  double smoothing = 0;
};

/// Edges lead both ways. `features` and `initial` may be empty. The rounds start from `initial`, whose rows may have
/// any width, and the result is rotated onto it.
Propagated embed_cleora(EdgeList edges, NodeRows features, NodeRows initial, const CleoraOptions& options,
                        const Job& job);

}  // namespace n2v
