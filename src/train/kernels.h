// Products of small fixed-point matrices, in blocks of four rows.
//
// A row is a run of chunks of eight dimensions. A paired block is a copy of four rows, one cache line per chunk:
//
//   | a0 b0 .. a3 b3 | a4 b4 .. a7 b7 | c0 d0 .. c3 d3 | c4 d4 .. c7 d7 |
//
// `i32x4.dot_i16x8_s` multiplies lanes and adds adjacent products. On rows that sums over dimensions, which gives
// scores; on paired blocks it sums over rows, which gives gradients.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/simd.h"
#include "train/fixed_matrix.h"

namespace n2v {

using Line = Four<v128_t>;

/// A step of one chunk, one byte per dimension. Steps wait in memory and cross between cores, so they are kept small.
using ChunkStep = std::array<int8_t, FixedMatrix::kChunkDimensions>;

/// What a pair of source rows adds to a block of target rows.
struct Term {
  /// Word `r` holds target row r's two 16-bit coefficients.
  v128_t coefficients;
  /// The pair's two vectors in the first line of its paired block.
  const v128_t* source;
};

/// Starts bringing the rows of `nodes` into the cache, all at once. WebAssembly has no prefetch instruction.
void touch_rows(const FixedMatrix& matrix, std::span<const NodeIndex> nodes);

/// Copies the rows of `nodes`, four at a time, into consecutive paired blocks.
void pair_rows(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, Line* paired);

/// The same, but `nodes` are `groups` equal runs, and each is moved so that its mean row is the mean of them all.
/// `scratch` has room for `groups + 1` rows.
void pair_aligned_rows(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, uint32_t groups, v128_t* scratch,
                       Line* paired);

/// Where the four rows of a block begin.
using BlockRows = std::array<const v128_t*, 4>;

inline BlockRows rows_of(const FixedMatrix& matrix, const NodeIndex* nodes) {
  return {matrix.row(nodes[0]), matrix.row(nodes[1]), matrix.row(nodes[2]), matrix.row(nodes[3])};
}

/// Lane j of `scores[i]` becomes the dot product of row i of `left` and row j of `right`.
void score_blocks(const BlockRows& left, const BlockRows& right, uint32_t chunks, Line& scores);

inline constexpr int kSmallestShift = 10;
inline constexpr int kLargestShift = 26;

/// Writes the sum of `terms`, divided by 2^shift and held to the step limit of `matrix`, as four rows of steps. It
/// rounds up or down at random, by the bits of `dither`, so that steps smaller than the format's resolution still count
/// on average. `shift` is even.
void sum_terms(std::span<const Term> terms, const FixedMatrix& matrix, int shift, v128_t dither, ChunkStep* rows);

/// Adds row `i` of `steps` to the row of `nodes[i]`, for each `i` in `picks`, within the matrix's value limit.
void add_rows(FixedMatrix& matrix, const NodeIndex* nodes, const ChunkStep* steps, std::span<const uint32_t> picks);

}  // namespace n2v
