// The logistic function and its loss on four scores at once, to about 1e-4.
#pragma once

#include <numbers>

#include "core/simd.h"

namespace n2v {

/// 1 + 2^(scale * x). For a score in natural units, 1 + e^x is 1 / σ(-x), and its logarithm is the loss.
struct OnePlusExp2 {
  Floats operator()(v128_t x, Floats scale) const {
    const Floats exponent = max(min(to_floats(x) * scale, limit), negative_limit);
    const Floats rounded = exponent + rounder;
    const Floats rest = exponent - (rounded - rounder);
    const Floats power = one + rest * (linear + rest * (quadratic + rest * cubic));  // 2^rest
    return one + from_bits(wasm_i32x4_add(to_bits(power), wasm_i32x4_shl(to_bits(rounded), 23)));
  }

  Floats limit = hoisted(splat(60));
  Floats negative_limit = -limit;
  Floats rounder = hoisted(splat(kRounder));
  Floats one = hoisted(splat(1));
  // NOLINTNEXTLINE(modernize-use-std-numbers): a fitted coefficient, which is only near ln 2.
  Floats linear = hoisted(splat(0.69328293F));
  Floats quadratic = hoisted(splat(0.24221096F));
  Floats cubic = hoisted(splat(0.05500893F));
};

/// The natural logarithm of numbers of 1 or more.
inline Floats log(Floats x) {
  const v128_t exponent = wasm_i32x4_sub(wasm_i32x4_shr(to_bits(x), 23), wasm_i32x4_splat(127));
  const Floats mantissa = from_bits(wasm_i32x4_sub(to_bits(x), wasm_i32x4_shl(exponent, 23)));
  const Floats z = (mantissa - 1.0F) / (mantissa + 1.0F);
  return to_floats(exponent) * std::numbers::ln2_v<float> + z * (2.0F + z * z * (0.6645F + z * z * 0.4535F));
}

}  // namespace n2v
