// Products of small 8-bit matrices, in blocks of four rows.
//
// A batch copies each block, rows a to d, into two layouts, whose words (see core/products.h) hold what is summed over:
//
//   for scores:  | a0 a1 a2 a3  b0 b1 b2 b3  c0 c1 c2 c3  d0 d1 d2 d3 | a4 a5 a6 a7  ...
//   for steps:   | a0 b0 c0 d0  a1 b1 c1 d1  a2 b2 c2 d2  a3 b3 c3 d3 | a4 b4 c4 d4  ...
//
// The left factor of a product must be from 0 to 127. For scores it is an input's top 7 bits plus 64, and each context
// has an offset that takes the 64 away again. For steps it is the size of an error, without its sign.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/products.h"
#include "train/fixed_matrix.h"

namespace n2v {

using Line = Four<v128_t>;

/// Where a block's two copies are written. Each takes `Kernels::lines` lines.
struct PackedBlock {
  Line* for_scores;
  Line* for_steps;
};

/// What a block of source rows adds to a block of target rows.
struct Term {
  /// Word `r` holds target row r's coefficients.
  v128_t coefficients;
  /// The first two vectors of the source's copy for steps.
  const v128_t* source;
};

/// Row r's step is `(dither[r] + its sum of terms) * factors[r] / 2^15`, rounded. Each lane's value fits in 16 bits.
struct StepScale {
  v128_t dither;
  v128_t factors;
};

/// `Bytes` is `PortableBytes`, `RelaxedBytes` or `PairedBytes`, which give the same results.
template <class Bytes>
struct Kernels {
  static size_t lines(const FixedMatrix& matrix) { return Bytes::kParts * matrix.chunks(); }

  /// Copies the rows of `nodes` into consecutive blocks.
  static void pack_inputs(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, PackedBlock first);
  /// The same, and writes each block's offsets.
  static void pack_contexts(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, PackedBlock first,
                            v128_t* offsets);
  /// The same, but the copy for steps is `move` less the row, held to 8 bits.
  static void pack_negatives(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, const v128_t* move,
                             PackedBlock first, v128_t* offsets);

  /// Lane j of `scores[k][i]` becomes half the dot product of the high bytes of input i and row j of `contexts[k]`.
  static void score(const Line* inputs, const Line* first_contexts, const Line* second_contexts, v128_t first_offsets,
                    v128_t second_offsets, size_t lines, Line* scores);

  /// Writes four rows of steps of `chunks` vectors each. A sum is held to 16 bits, and a step to the step limit.
  /// Each source gives `Bytes::kParts` terms, and there is at least one.
  static void sum_terms(const Term* first, const Term* end, const StepScale& scale, uint32_t chunks, v128_t* steps);
};

/// `nodes` are `groups` equal runs. Writes each run's mean row less the mean of them all, in high bytes. `scratch` has
/// room for `2 * groups` such rows.
void group_deviations(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, uint32_t groups, v128_t* scratch,
                      v128_t* deviations);

/// Adds row `rows[i]` of `steps` to the row of each `nodes[i]`. High bytes saturate.
void add_rows(FixedMatrix& matrix, std::span<const NodeIndex> nodes, const v128_t* steps, const uint32_t* rows);

}  // namespace n2v
