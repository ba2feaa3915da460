#include "propagate/quantized.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/arithmetic.h"

namespace n2v {

QuantizedMatrix::QuantizedMatrix(size_t rows, uint32_t dimensions)
    : rows_(rows),
      dimensions_(dimensions),
      chunks_(ceil_div(dimensions, kChunk)),
      lines_(ceil_div(rows * chunks_, 4)) {}

void QuantizedMatrix::set_range(double length) {
  // The floor keeps the inverse finite.
  unit_ = static_cast<float>(std::max(length, 1e-20) / INT16_MAX);
}

void QuantizedMatrix::set_row(size_t index, std::span<const float> values, float factor) {
  v128_t* chunk = reinterpret_cast<v128_t*>(lines_.data()) + index * chunks_;
  const Floats gain = splat(factor / unit_);
  const Floats rounder = hoisted(splat(kRounder));
  const auto rounded = [&](const float* from) {
    return round_to_shorts(gain * load_floats(from), gain * load_floats(from + 4), rounder);
  };
  for (; values.size() >= kChunk; values = values.subspan(kChunk)) *chunk++ = rounded(values.data());
  if (values.empty()) return;
  std::array<float, kChunk> last{};
  std::ranges::copy(values, last.begin());
  *chunk = rounded(last.data());
}

void QuantizedMatrix::add_row_to(size_t index, float factor, std::span<float> sums) const {
  const v128_t* chunk = row(index);
  const float gain = factor * unit_;
  const auto add = [&](float* to, v128_t integers) {
    wasm_v128_store(to, to_bits(load_floats(to) + gain * n2v::to_floats(integers)));
  };
  for (; sums.size() >= kChunk; sums = sums.subspan(kChunk), ++chunk) {
    add(sums.data(), wasm_i32x4_extend_low_i16x8(*chunk));
    add(sums.data() + 4, wasm_i32x4_extend_high_i16x8(*chunk));
  }
  if (sums.empty()) return;
  std::array<int16_t, kChunk> last;
  wasm_v128_store(last.data(), *chunk);
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += gain * static_cast<float>(last[i]);
}

Matrix QuantizedMatrix::to_floats(float factor) const {
  Matrix matrix = Matrix::zeros(rows_, dimensions_);
  for (size_t index = 0; index < rows_; ++index) add_row_to(index, factor, matrix.row(index));
  return matrix;
}

}  // namespace n2v
