#include "train/fixed_matrix.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/arithmetic.h"

namespace n2v {
namespace {

constexpr double kLongestRow = 16;
constexpr double kLongestStep = 0.35;

/// As large as it can be while a step fits in 8 bits and a dot product in 32.
float one_for(uint32_t dimensions) {
  return static_cast<float>(std::min(INT8_MAX / kLongestStep * std::sqrt(dimensions), 0x1p15 / kLongestRow));
}

}  // namespace

FixedMatrix::FixedMatrix(uint32_t rows, uint32_t dimensions)
    : rows_(rows),
      dimensions_(dimensions),
      chunks_(ceil_div(dimensions, kChunkDimensions)),
      one_(one_for(dimensions)),
      value_limit_(static_cast<int16_t>(kLongestRow * one_ / std::sqrt(dimensions))),
      step_limit_(static_cast<int8_t>(kLongestStep * one_ / std::sqrt(dimensions))),
      lines_(ceil_div((size_t{rows} + 1) * chunks_, 4)) {}

void FixedMatrix::set_row(NodeIndex node, std::span<const float> values) {
  auto* bytes = reinterpret_cast<std::byte*>(row(node));
  for (size_t i = 0; i < values.size(); ++i) {
    const auto fixed =
        static_cast<int16_t>(std::rint(std::clamp<float>(values[i] * one_, -value_limit_, value_limit_)));
    std::memcpy(bytes + i * sizeof fixed, &fixed, sizeof fixed);
  }
}

void FixedMatrix::add_row_to(NodeIndex node, float factor, std::span<float> sums) const {
  const auto* bytes = reinterpret_cast<const std::byte*>(row(node));
  for (size_t i = 0; i < sums.size(); ++i) {
    int16_t fixed = 0;
    std::memcpy(&fixed, bytes + i * sizeof fixed, sizeof fixed);
    sums[i] += factor / one_ * static_cast<float>(fixed);
  }
}

}  // namespace n2v
