#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/directions.h"

namespace n2v {

/// Up to `kRows` directions, laid out for multiplying each with each.
class Tile {
 public:
  static constexpr size_t kRows = 256;

  Tile(const Directions& points, std::span<const uint32_t> rows);
  /// `rows` in order, a tile at a time.
  static std::vector<Tile> cover(const Directions& points, std::span<const uint32_t> rows);

  [[nodiscard]] std::span<const uint32_t> rows() const { return rows_; }

  /// Sets `bounds[i * kRows + j]` a little above the dot product of this tile's row i and the other's row j.
  /// `bounds` holds `kRows * kRows` floats.
  void bound_products(const Tile& other, std::span<float> bounds) const;

  /// The tile's rows, padded to whole panels.
  [[nodiscard]] size_t padded_size() const { return units_.size(); }
  /// The same for rows that are used once, and so are not worth laying out. `bounds[i * padded_size() + j]` is for
  /// `rows[i]` of `points` and this tile's row j, and is 0 in the padding.
  void bound_products(const Directions& points, std::span<const uint32_t> rows, std::span<float> bounds) const;

 private:
  static constexpr size_t kPanel = 8;

  /// Where the panel that holds `row` has that row's first pair of dimensions.
  [[nodiscard]] size_t start_of(size_t row) const { return 2 * (row / kPanel * kPanel * pairs_ + row % kPanel); }

  std::vector<uint32_t> rows_;
  size_t pairs_;
  float slack_;
  /// Panels of eight rows, a to h, two dimensions at a time: a0 a1 b0 b1 … h0 h1, a2 a3 b2 b3 … h2 h3, …
  std::vector<int16_t> directions_;
  std::vector<float> units_;
};

}  // namespace n2v
