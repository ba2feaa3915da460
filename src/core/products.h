// The inner step of every integer matrix product, and the instructions that it can run on.
//
// A word is a 32-bit lane that holds two or four small integers. One instruction multiplies two vectors' integers and
// adds the products within each word. A step multiplies each of four words by each of eight:
//
//               right:  | low0 low1 low2 low3 | high0 high1 high2 high3 |
//     left:  word 0           low[0]                  high[0]
//            ...              ...                     ...
//            word 3           low[3]                  high[3]
//
// That is eight sums and six loads, which is all that x86 has registers for. Node 20 moves a loop's loads to its top,
// so unrolling a loop of steps, or counting instead of advancing pointers, spills sums and costs a third of the speed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/simd.h"

namespace n2v {

/// Words of two 16-bit integers.
struct Shorts {
  static v128_t multiply_add(v128_t sum, v128_t left, v128_t right) {
    return wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(left, right));
  }
};

/// Words of four bytes, on any engine. Each vector becomes two vectors of `Shorts`: its even and its odd bytes.
struct PortableBytes : Shorts {
  static constexpr size_t kParts = 2;

  static v128_t part(v128_t bytes, size_t index) {
    return wasm_i16x8_shr(index == 0 ? wasm_i16x8_shl(bytes, 8) : bytes, 8);
  }
  /// 16-bit integers times fractions of 2^15, rounded. No fraction may be -1.
  static v128_t scale(v128_t shorts, v128_t fractions) { return wasm_i16x8_q15mulr_sat(shorts, fractions); }
};

/// The same results from relaxed SIMD, in half the instructions or fewer. The bytes of `left` must be from 0 to 127,
/// which is where the standard allows only one result.
struct RelaxedBytes {
  static constexpr size_t kParts = 1;

  static v128_t part(v128_t bytes, size_t /*index*/) { return bytes; }
#ifdef __wasm_relaxed_simd__
  static v128_t multiply_add(v128_t sum, v128_t left, v128_t right) {
    return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(right, left, sum);
  }
  /// The sums of two products, in 16 bits.
  static v128_t multiply_pairs(v128_t left, v128_t right) { return wasm_i16x8_relaxed_dot_i8x16_i7x16(right, left); }
  static v128_t scale(v128_t shorts, v128_t fractions) { return wasm_i16x8_relaxed_q15mulr(shorts, fractions); }
#else  // SIMDe lacks these instructions.
  static v128_t multiply_add(v128_t sum, v128_t left, v128_t right) {
    return wasm_i32x4_add(sum, wasm_i32x4_extadd_pairwise_i16x8(multiply_pairs(left, right)));
  }
  static v128_t multiply_pairs(v128_t left, v128_t right) {
    const auto product = [&](size_t index) {
      return wasm_i16x8_mul(PortableBytes::part(left, index), PortableBytes::part(right, index));
    };
    return wasm_i16x8_add(product(0), product(1));
  }
  static v128_t scale(v128_t shorts, v128_t fractions) { return PortableBytes::scale(shorts, fractions); }
#endif
};

/// The same again for x86 without VNNI, which multiplies only pairs of bytes. There V8 spends five instructions on
/// `RelaxedBytes::multiply_add`, where this takes three, and `Narrow` two.
struct PairedBytes : RelaxedBytes {
  static v128_t widen(v128_t halves) { return wasm_i32x4_extadd_pairwise_i16x8(halves); }
  static v128_t multiply_add(v128_t sum, v128_t left, v128_t right) {
    return wasm_i32x4_add(sum, widen(multiply_pairs(left, right)));
  }

  /// Keeps each sum as two halves of 16 bits, until `widen`. It is only for sums that cannot overflow those.
  struct Narrow {
    static v128_t multiply_add(v128_t halves, v128_t left, v128_t right) {
      return wasm_i16x8_add(halves, multiply_pairs(left, right));
    }
  };
};

enum class ByteProducts : uint8_t { kPortable, kRelaxed, kPaired };

/// The fastest form that can run here, from what the relaxed product of `left` and 127 turns out to be.
inline ByteProducts fastest_byte_products() {
  const auto product = [](uint8_t left) {
    const volatile uint8_t hidden_from_compiler = left;
    const v128_t sum =
        RelaxedBytes::multiply_add(wasm_i32x4_splat(1), wasm_u8x16_splat(hidden_from_compiler), wasm_i8x16_splat(127));
    return wasm_i32x4_extract_lane(sum, 0) - 1;
  };
  // Without relaxed SIMD, the loader has put another instruction in its place (see web/runtime/relaxed-simd.ts).
  if (product(3) != 4 * 3 * 127) return ByteProducts::kPortable;
  // Beyond 127, pairs saturate only where they pass through 16 bits.
  return product(255) == 2 * INT16_MAX ? ByteProducts::kPaired : ByteProducts::kRelaxed;
}

/// 4 × 8 sums of 32 bits.
struct ProductTile {
  Four<v128_t> low{};
  Four<v128_t> high{};

  /// One step, with four words that may lie anywhere.
  template <class Words>
  [[gnu::always_inline]] void add(const std::array<const void*, 4>& left, v128_t right_low, v128_t right_high) {
#pragma GCC unroll 4
    for (size_t row = 0; row < 4; ++row) {
      const v128_t word = wasm_v128_load32_splat(left[row]);
      low[row] = Words::multiply_add(low[row], word, right_low);
      high[row] = Words::multiply_add(high[row], word, right_high);
    }
  }

  /// One step, with the four words of a vector.
  template <class Words>
  [[gnu::always_inline]] void add(const v128_t* left, v128_t right_low, v128_t right_high) {
    const auto* words = reinterpret_cast<const uint32_t*>(left);
    add<Words>({words, words + 1, words + 2, words + 3}, right_low, right_high);
  }
};

}  // namespace n2v
