// 128-bit vectors. Native builds, which exist for the sanitizers, get the same instructions from SIMDe.
#pragma once

#include <array>
#include <cstddef>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>
#endif

namespace n2v {

/// Four floats, with the arithmetic operators.
using Floats = float __attribute__((vector_size(16)));

/// Four vectors: one cache line.
template <class Vector>
struct alignas(64) Four {
  Vector at[4];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector type's attributes.

  Vector& operator[](size_t index) { return at[index]; }
  const Vector& operator[](size_t index) const { return at[index]; }
};

/// A constant for a hot loop. V8 builds a vector constant anew at each use, in three instructions or more, but keeps a
/// loaded vector in a register.
template <class Vector>
Vector hoisted(Vector constant) {
  const volatile Vector stored = constant;
  return stored;
}

inline Floats splat(float value) {
  return Floats{value, value, value, value};
}
inline v128_t to_bits(Floats values) {
  return (v128_t)values;
}
inline Floats from_bits(v128_t bits) {
  return (Floats)bits;
}
inline Floats load_floats(const float* first) {
  return from_bits(wasm_v128_load(first));
}
inline void store_floats(float* first, Floats values) {
  wasm_v128_store(first, to_bits(values));
}
inline void add_floats(float* sums, Floats values) {
  store_floats(sums, load_floats(sums) + values);
}
inline Floats to_floats(v128_t integers) {
  return from_bits(wasm_f32x4_convert_i32x4(integers));
}
inline Floats max(Floats a, Floats b) {
  return from_bits(wasm_f32x4_pmax(to_bits(a), to_bits(b)));
}
inline Floats min(Floats a, Floats b) {
  return from_bits(wasm_f32x4_pmin(to_bits(a), to_bits(b)));
}
inline Floats sqrt(Floats values) {
  return from_bits(wasm_f32x4_sqrt(to_bits(values)));
}
inline Floats trunc(Floats values) {
  return from_bits(wasm_f32x4_trunc(to_bits(values)));
}
inline float sum(Floats values) {
  return (values[0] + values[1]) + (values[2] + values[3]);
}

/// The `sum` of each of four vectors, one per lane.
inline Floats sum_each(const Four<Floats>& vectors) {
  const auto add_pairs = [](Floats a, Floats b) {
    return from_bits(wasm_i32x4_shuffle(to_bits(a), to_bits(b), 0, 2, 4, 6)) +
           from_bits(wasm_i32x4_shuffle(to_bits(a), to_bits(b), 1, 3, 5, 7));
  };
  return add_pairs(add_pairs(vectors[0], vectors[1]), add_pairs(vectors[2], vectors[3]));
}

/// The low, or high, 16-bit lanes of `a` and `b`, taken in turn.
inline v128_t interleave_low(v128_t a, v128_t b) {
  return wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}
inline v128_t interleave_high(v128_t a, v128_t b) {
  return wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

/// The same for 8-bit lanes.
inline v128_t interleave_low_bytes(v128_t a, v128_t b) {
  return wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
inline v128_t interleave_high_bytes(v128_t a, v128_t b) {
  return wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/// Vector i has 32-bit lane i of `lanes` in every lane.
inline Four<v128_t> splat_each(v128_t lanes) {
  return {wasm_i32x4_shuffle(lanes, lanes, 0, 0, 0, 0), wasm_i32x4_shuffle(lanes, lanes, 1, 1, 1, 1),
          wasm_i32x4_shuffle(lanes, lanes, 2, 2, 2, 2), wasm_i32x4_shuffle(lanes, lanes, 3, 3, 3, 3)};
}

/// Adding this to a float under 2^22 leaves the nearest integer in its low bits, faster than a conversion on x86.
inline constexpr float kRounder = 0x1.8p23F;

inline v128_t round_to_integers(Floats values, Floats rounder = splat(kRounder)) {
  return wasm_i32x4_sub(to_bits(values + rounder), to_bits(rounder));
}

/// Eight 16-bit integers, rounded and held to their range. `rounder` is `kRounder`, hoisted.
inline v128_t round_to_shorts(Floats low, Floats high, Floats rounder) {
  return wasm_i16x8_narrow_i32x4(round_to_integers(low, rounder), round_to_integers(high, rounder));
}

}  // namespace n2v
