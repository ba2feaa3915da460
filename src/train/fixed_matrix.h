#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/simd.h"
#include "graph/graph.h"

namespace n2v {

/// Vectors as 13-bit fixed point, split into two bytes per value. A row holds all its high bytes, then its low ones:
///
///     value = (32 * high + low - 16) / one()        high from -128 to 127, low from 0 to 31
///
/// So the high byte is the value rounded to 8 bits. Products read only that, and steps add up in the low byte until
/// they carry. Sums of integers are exact, whatever their order.
class FixedMatrix {
 public:
  static constexpr uint32_t kChunkDimensions = 16;
  static constexpr int kLowBits = 5;
  static constexpr int kHighUnit = 1 << kLowBits;
  /// The largest step, in units of the low byte. Long rows make steep gradients, which would otherwise make longer
  /// rows.
  static constexpr int8_t kStepLimit = 89;

  /// All zeros, with one more row, `spare_row()`, that pads blocks and stays zero.
  FixedMatrix(uint32_t rows, uint32_t dimensions);

  [[nodiscard]] uint32_t rows() const { return rows_; }
  [[nodiscard]] NodeIndex spare_row() const { return rows_; }
  [[nodiscard]] uint32_t dimensions() const { return dimensions_; }
  /// The 128-bit vectors in each half of a row. Values past the last dimension stay zero.
  [[nodiscard]] uint32_t chunks() const { return chunks_; }

  [[nodiscard]] v128_t* row(NodeIndex node) {
    return reinterpret_cast<v128_t*>(lines_.data()) + size_t{node} * 2 * chunks_;
  }
  [[nodiscard]] const v128_t* row(NodeIndex node) const {
    return reinterpret_cast<const v128_t*>(lines_.data()) + size_t{node} * 2 * chunks_;
  }

  /// The integer that stands for 1. With d dimensions, values stay within 16 / √d and steps within 0.35 / √d.
  [[nodiscard]] float one() const { return one_; }

  /// Rounds `values` to the nearest that can be held.
  void set_row(NodeIndex node, std::span<const float> values);
  /// `sums += factor * row`.
  void add_row_to(NodeIndex node, float factor, std::span<float> sums) const;

 private:
  uint32_t rows_;
  uint32_t dimensions_;
  uint32_t chunks_;
  float one_;
  std::vector<Four<v128_t>> lines_;
};

}  // namespace n2v
