#include "train/fixed_matrix.h"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"

namespace n2v {
namespace {

constexpr int kHalf = FixedMatrix::kHighUnit / 2;
constexpr float kRange = 128 * FixedMatrix::kHighUnit;
constexpr double kLongestRow = 16;

}  // namespace

FixedMatrix::FixedMatrix(uint32_t rows, uint32_t dimensions)
    : rows_(rows),
      dimensions_(dimensions),
      chunks_(ceil_div(dimensions, kChunkDimensions)),
      one_(static_cast<float>(kRange / kLongestRow * std::sqrt(dimensions))),
      lines_(ceil_div((size_t{rows} + 1) * chunks_, 2)) {
  for (NodeIndex node = 0; node <= rows; ++node) std::fill_n(row(node) + chunks_, chunks_, wasm_i8x16_splat(kHalf));
}

[[gnu::noinline]] void FixedMatrix::set_row(NodeIndex node, std::span<const float> values) {
  auto* high = reinterpret_cast<int8_t*>(row(node));
  auto* low = reinterpret_cast<int8_t*>(row(node) + chunks_);
  for (size_t i = 0; i < values.size(); ++i) {
    const auto fixed = static_cast<int>(std::rint(std::clamp(values[i] * one_ + kHalf, -kRange, kRange - 1)));
    high[i] = static_cast<int8_t>(fixed >> kLowBits);
    low[i] = static_cast<int8_t>(fixed & (kHighUnit - 1));
  }
}

[[gnu::noinline]] void FixedMatrix::add_row_to(NodeIndex node, float factor, std::span<float> sums) const {
  const auto* high = reinterpret_cast<const int8_t*>(row(node));
  const auto* low = reinterpret_cast<const int8_t*>(row(node) + chunks_);
  const float gain = factor / one_;
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += gain * static_cast<float>(kHighUnit * high[i] + low[i] - kHalf);
}

}  // namespace n2v
