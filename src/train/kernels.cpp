// Each kernel is a short function of its own because V8 cannot swap a running function for its optimised form.
#include "train/kernels.h"

#include <algorithm>
#include <type_traits>

#include "core/prefetch.h"

namespace n2v {
namespace {

using BlockRows = std::array<const v128_t*, 4>;

BlockRows rows_of(const FixedMatrix& matrix, const NodeIndex* nodes) {
  return {matrix.row(nodes[0]), matrix.row(nodes[1]), matrix.row(nodes[2]), matrix.row(nodes[3])};
}

/// Writes two vectors as the parts that `Bytes` multiplies: both first parts, then any second parts.
template <class Bytes>
v128_t* write_parts(v128_t first, v128_t second, v128_t* to) {
  for (size_t part = 0; part < Bytes::kParts; ++part) {
    *to++ = Bytes::part(first, part);
    *to++ = Bytes::part(second, part);
  }
  return to;
}

/// Word r of each vector is from row r.
Line transposed(const Line& rows) {
  const v128_t low_ab = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
  const v128_t low_cd = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
  const v128_t high_ab = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
  const v128_t high_cd = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
  return {wasm_i64x2_shuffle(low_ab, low_cd, 0, 2), wasm_i64x2_shuffle(low_ab, low_cd, 1, 3),
          wasm_i64x2_shuffle(high_ab, high_cd, 0, 2), wasm_i64x2_shuffle(high_ab, high_cd, 1, 3)};
}

template <class Bytes>
void write_for_steps(const Line& rows, Line* lines) {
  v128_t* to = &lines[0][0];
  const auto write = [&](v128_t ab, v128_t cd) {
    to = write_parts<Bytes>(interleave_low(ab, cd), interleave_high(ab, cd), to);
  };
  write(interleave_low_bytes(rows[0], rows[1]), interleave_low_bytes(rows[2], rows[3]));
  write(interleave_high_bytes(rows[0], rows[1]), interleave_high_bytes(rows[2], rows[3]));
}

/// Packs one block. Each layout gets a chunk of a row through its own function. Returns the sum of each row for scores.
template <class Bytes>
[[gnu::always_inline]] inline v128_t pack_block(const BlockRows& rows, uint32_t chunks, PackedBlock& to,
                                                auto for_scores, auto for_steps) {
  // Each 16-bit lane gets a quarter of a row, so 1,024 dimensions fit.
  v128_t low_sums = wasm_i16x8_splat(0);
  v128_t high_sums = low_sums;
#pragma clang loop unroll(disable)
  for (uint32_t chunk = 0; chunk < chunks; ++chunk, to.for_scores += Bytes::kParts, to.for_steps += Bytes::kParts) {
    const Line line{rows[0][chunk], rows[1][chunk], rows[2][chunk], rows[3][chunk]};
    const auto each = [&](auto change) {
      return Line{change(line[0], chunk), change(line[1], chunk), change(line[2], chunk), change(line[3], chunk)};
    };
    const Line words = transposed(each(for_scores));
    write_parts<Bytes>(words[2], words[3], write_parts<Bytes>(words[0], words[1], &to.for_scores[0][0]));
    const auto pairs = [&](size_t index) { return wasm_i16x8_extadd_pairwise_i8x16(words[index]); };
    low_sums = wasm_i16x8_add(low_sums, wasm_i16x8_add(pairs(0), pairs(1)));
    high_sums = wasm_i16x8_add(high_sums, wasm_i16x8_add(pairs(2), pairs(3)));
    write_for_steps<Bytes>(each(for_steps), to.for_steps);
  }
  return wasm_i32x4_add(wasm_i32x4_extadd_pairwise_i16x8(low_sums), wasm_i32x4_extadd_pairwise_i16x8(high_sums));
}

constexpr auto kUnchanged = [](v128_t bytes, uint32_t /*chunk*/) { return bytes; };

template <class Bytes>
void pack_with_offsets(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, PackedBlock to, v128_t* offsets,
                       auto for_steps) {
  const uint32_t chunks = matrix.chunks();
  for (size_t first = 0; first < nodes.size(); first += 4) {
    const v128_t sums = pack_block<Bytes>(rows_of(matrix, &nodes[first]), chunks, to, kUnchanged, for_steps);
    // An input's 7 bits are on average 63.75 more than half its high byte, so that times the sum is taken away.
    *offsets++ = wasm_i32x4_sub(wasm_i32x4_shr(sums, 2), wasm_i32x4_shl(sums, 6));
  }
}

/// What `i16x8.q15mulr_sat_s` multiplies by to divide by `count`.
v128_t one_over(size_t count) {
  return wasm_i16x8_splat(static_cast<int16_t>((INT16_MAX + count / 2) / count));
}

/// Whether no half of a sum can leave 16 bits, even if every source value is -128.
bool fits_in_halves(const Term* term, const Term* end, v128_t dither) {
  v128_t sizes = wasm_u32x4_shr(wasm_i32x4_add(wasm_i32x4_abs(dither), wasm_i32x4_splat(127)), 7);
#pragma clang loop unroll(disable)
  do sizes = wasm_u16x8_add_sat(sizes, wasm_u16x8_extadd_pairwise_u8x16(term->coefficients));
  while (++term != end);
  return !wasm_v128_any_true(wasm_u16x8_shr(sizes, 8));
}

/// `Kernels::sum_terms`, with the sums kept by `Sums`.
template <class Bytes, class Sums = Bytes>
[[gnu::noinline]] void write_steps(const Term* first, const Term* end, const StepScale& scale, uint32_t chunks,
                                   v128_t* steps) {
  constexpr bool kInHalves = !std::is_same_v<Sums, Bytes>;
  const v128_t most = hoisted(wasm_i8x16_splat(FixedMatrix::kStepLimit));
  const v128_t least = wasm_i8x16_neg(most);
  const Line dither = splat_each(kInHalves ? wasm_u32x4_shr(wasm_i32x4_shl(scale.dither, 16), 16) : scale.dither);
  const Line factors = splat_each(wasm_i16x8_shuffle(scale.factors, scale.factors, 0, 0, 2, 2, 4, 4, 6, 6));
  const size_t halves = 2 * chunks;
  auto* to = reinterpret_cast<uint64_t*>(steps);
#pragma clang loop unroll(disable)
  for (size_t half = 0; half < halves; ++half, ++to) {
    ProductTile tile{dither, dither};
    const Term* term = first;
#pragma clang loop unroll(disable)
    do {
      const v128_t* source = term->source + 2 * Bytes::kParts * half;
      tile.add<Sums>(&term->coefficients, source[0], source[1]);
    } while (++term != end);
    const auto whole = [](v128_t sum) { return kInHalves ? PairedBytes::widen(sum) : sum; };
    const auto shorts = [&](size_t row) {
      return Bytes::scale(wasm_i16x8_narrow_i32x4(whole(tile.low[row]), whole(tile.high[row])), factors[row]);
    };
    for (size_t row = 0; row < 4; row += 2) {
      const v128_t bytes = wasm_i8x16_narrow_i16x8(shorts(row), shorts(row + 1));
      const v128_t held = wasm_i8x16_max(wasm_i8x16_min(bytes, most), least);
      wasm_v128_store64_lane(to + row * halves, held, 0);
      wasm_v128_store64_lane(to + (row + 1) * halves, held, 1);
    }
  }
}

}  // namespace

template <class Bytes>
void Kernels<Bytes>::pack_inputs(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, PackedBlock first) {
  const uint32_t chunks = matrix.chunks();
  const v128_t seven_bits = hoisted(wasm_i8x16_splat(127));
  const v128_t sign = hoisted(wasm_i8x16_splat(64));
  const auto halved = [&](v128_t bytes, uint32_t /*chunk*/) {
    return wasm_v128_xor(wasm_v128_and(wasm_u16x8_shr(bytes, 1), seven_bits), sign);
  };
  for (size_t row = 0; row < nodes.size(); row += 4) {
    pack_block<Bytes>(rows_of(matrix, &nodes[row]), chunks, first, halved, kUnchanged);
  }
}

template <class Bytes>
void Kernels<Bytes>::pack_contexts(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, PackedBlock first,
                                   v128_t* offsets) {
  pack_with_offsets<Bytes>(matrix, nodes, first, offsets, kUnchanged);
}

template <class Bytes>
void Kernels<Bytes>::pack_negatives(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, const v128_t* move,
                                    PackedBlock first, v128_t* offsets) {
  pack_with_offsets<Bytes>(matrix, nodes, first, offsets,
                           [&](v128_t bytes, uint32_t chunk) { return wasm_i8x16_sub_sat(move[chunk], bytes); });
}

template <class Bytes>
void Kernels<Bytes>::score(const Line* inputs, const Line* first_contexts, const Line* second_contexts,
                           v128_t first_offsets, v128_t second_offsets, size_t lines, Line* scores) {
  ProductTile tile{{first_offsets, first_offsets, first_offsets, first_offsets},
                   {second_offsets, second_offsets, second_offsets, second_offsets}};
  const v128_t* left = &inputs[0][0];
  const v128_t* low = &first_contexts[0][0];
  const v128_t* high = &second_contexts[0][0];
  const v128_t* end = left + 4 * lines;
#pragma clang loop unroll(disable)
  do tile.add<Bytes>(left, *low++, *high++);
  while (++left != end);
  scores[0] = tile.low;
  scores[1] = tile.high;
}

template <class Bytes>
void Kernels<Bytes>::sum_terms(const Term* first, const Term* end, const StepScale& scale, uint32_t chunks,
                               v128_t* steps) {
  if constexpr (std::is_same_v<Bytes, PairedBytes>) {
    if (fits_in_halves(first, end, scale.dither)) {
      write_steps<Bytes, PairedBytes::Narrow>(first, end, scale, chunks, steps);
      return;
    }
  }
  write_steps<Bytes>(first, end, scale, chunks, steps);
}

template struct Kernels<PortableBytes>;
template struct Kernels<RelaxedBytes>;
template struct Kernels<PairedBytes>;

// Means are kept at four times their size, for two more bits of precision.
void group_deviations(const FixedMatrix& matrix, std::span<const NodeIndex> nodes, uint32_t groups, v128_t* scratch,
                      v128_t* deviations) {
  const size_t halves = 2 * matrix.chunks();
  const size_t group_size = nodes.size() / groups;
  std::fill_n(scratch, groups * halves, wasm_i16x8_splat(0));
  for (size_t first = 0; first < nodes.size(); first += 4) {
    const BlockRows rows = rows_of(matrix, &nodes[first]);
    v128_t* sums = scratch + first / group_size * halves;
    for (size_t half = 0; half < halves; ++half) {
      const auto read = [&](size_t row) {
        return wasm_i16x8_load8x8(reinterpret_cast<const uint64_t*>(rows[row]) + half);
      };
      const v128_t sum = wasm_i16x8_add(wasm_i16x8_add(read(0), read(1)), wasm_i16x8_add(read(2), read(3)));
      sums[half] = wasm_i16x8_add(sums[half], sum);
    }
  }
  const v128_t per_block = one_over(group_size / 4);
  const v128_t per_group = one_over(groups);
  for (size_t half = 0; half < halves; ++half) {
    v128_t total = wasm_i16x8_splat(0);
    for (size_t at = half; at < groups * halves; at += halves) {
      scratch[at] = wasm_i16x8_q15mulr_sat(scratch[at], per_block);
      total = wasm_i16x8_add(total, scratch[at]);
    }
    const v128_t whole = wasm_i16x8_sub(wasm_i16x8_q15mulr_sat(total, per_group), wasm_i16x8_splat(2));
    for (size_t at = half; at < groups * halves; at += halves) {
      const v128_t deviation = wasm_i16x8_shr(wasm_i16x8_sub(scratch[at], whole), 2);
      wasm_v128_store64_lane(reinterpret_cast<uint64_t*>(deviations) + at,
                             wasm_i8x16_narrow_i16x8(deviation, deviation), 0);
    }
  }
}

void add_rows(FixedMatrix& matrix, std::span<const NodeIndex> nodes, const v128_t* steps, const uint32_t* rows) {
  // Lifting a low byte plus its step by this many high units makes it a byte without a sign.
  constexpr int8_t kLift = 3;
  static_assert(kLift * FixedMatrix::kHighUnit >= FixedMatrix::kStepLimit);
  const uint32_t chunks = matrix.chunks();
  const v128_t lift = hoisted(wasm_i8x16_splat(kLift));
  const v128_t low_lift = hoisted(wasm_i8x16_splat(kLift * FixedMatrix::kHighUnit));
  const v128_t low_bits = hoisted(wasm_i8x16_splat(FixedMatrix::kHighUnit - 1));
  v128_t* first = matrix.row(0);
  prefetch_rows<4>(first, 2 * chunks, 2 * chunks, nodes);
  for (const NodeIndex node : nodes) {
    v128_t* high = first + size_t{node} * 2 * chunks;
    v128_t* low = high + chunks;
    const v128_t* step = steps + *rows++ * chunks;
    const auto add = [&](size_t count) {
      for (size_t i = 0; i < count; ++i) {
        const v128_t sum = wasm_i8x16_add(wasm_i8x16_add(step[i], low_lift), low[i]);
        const v128_t rest = wasm_v128_and(sum, low_bits);
        const v128_t carry = wasm_u16x8_shr(wasm_i8x16_sub(sum, rest), FixedMatrix::kLowBits);
        low[i] = rest;
        high[i] = wasm_i8x16_add_sat(high[i], wasm_i8x16_sub(carry, lift));
      }
      high += count;
      low += count;
      step += count;
    };
#pragma clang loop unroll(disable)
    for (uint32_t left = chunks / 4; left > 0; --left) add(4);
#pragma clang loop unroll(disable)
    for (uint32_t left = chunks % 4; left > 0; --left) add(1);
  }
}

}  // namespace n2v
