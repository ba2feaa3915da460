#include "analysis/directions.h"

#include <algorithm>
#include <cmath>

#include "core/products.h"

namespace n2v {
namespace {

/// A direction's length. The product of two fits in 31 bits.
constexpr double kScale = 32000;

/// Rounding moves each direction by at most half the root of its dimensions. The 4 covers the floats' own error.
float slack_for(uint32_t dimensions) {
  return static_cast<float>(kScale * (std::sqrt(dimensions) + 4));
}

/// Returns the unit.
[[gnu::noinline]] float quantize(std::span<const float> values, int16_t* direction) {
  const double length = norm(values);
  const double factor = ratio(kScale, length);
  for (const float value : values) *direction++ = static_cast<int16_t>(std::nearbyint(value * factor));
  return static_cast<float>(length / kScale);
}

}  // namespace

Directions::Directions(Rows points)
    : width_(8 * ceil_div(points.dimensions, 8)),
      slack_(slack_for(points.dimensions)),
      values_(points.count * width_),
      units_(points.count) {
  for (size_t row = 0; row < points.count; ++row) units_[row] = quantize(points.row(row), &values_[row * width_]);
}

// Four rows at a time, whose reads from memory overlap.
[[gnu::noinline]] void Directions::bound_products(const Directions& other, size_t index, std::span<const uint32_t> rows,
                                                  float* bounds) const {
  const int16_t* query = other.row(index);
  for (size_t first = 0; first < rows.size(); first += 4) {
    const size_t count = std::min<size_t>(4, rows.size() - first);
    Four<const int16_t*> starts{};
    Four<v128_t> sums{};
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; ++lane) starts[lane] = row(rows[first + std::min(lane, count - 1)]);
    for (size_t i = 0; i < width_; i += 8) {
      const v128_t eight = wasm_v128_load(query + i);
#pragma GCC unroll 4
      for (size_t lane = 0; lane < 4; ++lane) {
        sums[lane] = Shorts::multiply_add(sums[lane], eight, wasm_v128_load(starts[lane] + i));
      }
    }
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; ++lane) {
      if (lane < count)
        *bounds++ = (sum(to_floats(sums[lane])) + slack_) * other.unit(index) * unit(rows[first + lane]);
    }
  }
}

}  // namespace n2v
