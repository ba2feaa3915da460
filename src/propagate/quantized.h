#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/matrix.h"
#include "core/simd.h"

namespace n2v {

/// Vectors as 16-bit integers with one scale. One instruction then does eight multiply-adds, and memory is halved.
class QuantizedMatrix {
 public:
  /// The dimensions in one 128-bit vector.
  static constexpr uint32_t kChunk = 8;
  static constexpr uint32_t kMostDimensions = 1024;

  /// All zeros.
  QuantizedMatrix(size_t rows, uint32_t dimensions);

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] uint32_t dimensions() const { return dimensions_; }
  /// The 128-bit vectors in a row. Lanes past the last dimension stay zero.
  [[nodiscard]] uint32_t chunks() const { return chunks_; }
  [[nodiscard]] const v128_t* row(size_t index) const {
    return reinterpret_cast<const v128_t*>(lines_.data()) + index * chunks_;
  }

  /// What the integer 1 stands for.
  [[nodiscard]] float unit() const { return unit_; }
  /// Chooses the scale for the rows that are set next: the longest that can be held.
  void set_range(double length);

  /// Sets a row to `factor` times `values`, which may be padded with zeros to whole chunks. Values out of range are
  /// clamped.
  void set_row(size_t index, std::span<const float> values, float factor = 1);
  /// `sums += factor * row`. `sums` may be padded to whole chunks.
  void add_row_to(size_t index, float factor, std::span<float> sums) const;

  [[nodiscard]] Matrix to_floats(float factor) const;

 private:
  size_t rows_;
  uint32_t dimensions_;
  uint32_t chunks_;
  float unit_ = 1;
  std::vector<Four<v128_t>> lines_;
};

}  // namespace n2v
