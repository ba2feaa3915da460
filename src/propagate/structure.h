// The two stages of whitened propagation, which find vectors from a graph's structure alone.
#pragma once

#include <cstdint>

#include "core/job.h"
#include "core/matrix.h"
#include "propagate/quantized.h"
#include "propagate/transitions.h"

namespace n2v {

/// Sets `row` to a random vector of length 1 whose numbers differ only in sign.
void set_random_signs(std::span<float> row, Random random);

/// Repeats X ← P P X, centres and whitens the columns, and gives each row length 1. `vectors` have a range of 1.
/// Snapshots are offered after each round, with rows of `snapshot_length`.
void run_rounds(const TransitionMatrix& transitions, QuantizedMatrix& vectors, uint32_t rounds, float snapshot_length,
                const Job& job);

/// Whitening treats every direction alike. This weighs each by how far it spreads, as the sum of dampingᵏ⁻¹ Pᵏ X for
/// all k from 1, and adds a random projection of each node's own neighbourhood. Rows have length 1, or are zeros for
/// nodes without edges.
Matrix smooth_rounds(const TransitionMatrix& transitions, QuantizedMatrix vectors, double damping, const Job& job);

}  // namespace n2v
