#include "analysis/tile.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/products.h"

namespace n2v {

Tile::Tile(const Directions& points, std::span<const uint32_t> rows)
    : rows_(rows.begin(), rows.end()),
      pairs_(points.width() / 2),
      slack_(points.slack()),
      directions_(ceil_div(rows.size(), kPanel) * kPanel * 2 * pairs_),
      units_(ceil_div(rows.size(), kPanel) * kPanel) {
  for (size_t row = 0; row < rows.size(); ++row) {
    units_[row] = points.unit(rows[row]);
    const int16_t* from = points.row(rows[row]);
    int16_t* to = &directions_[start_of(row)];
    for (size_t i = 0; i < points.width(); i += 2) std::memcpy(to + i * kPanel, from + i, 2 * sizeof(int16_t));
  }
}

std::vector<Tile> Tile::cover(const Directions& points, std::span<const uint32_t> rows) {
  std::vector<Tile> tiles;
  for (size_t first = 0; first < rows.size(); first += kRows) {
    tiles.emplace_back(points, rows.subspan(first, std::min(kRows, rows.size() - first)));
  }
  return tiles;
}

[[gnu::noinline]] void Tile::bound_products(const Tile& other, std::span<float> bounds) const {
  for (size_t i = 0; i < rows_.size(); i += 4) {
    for (size_t j = 0; j < other.rows_.size(); j += kPanel) {
      const int16_t* mine = &directions_[start_of(i)];
      const int16_t* theirs = &other.directions_[other.start_of(j)];
      ProductTile tile;
      for (size_t pair = 0; pair < pairs_; ++pair, mine += 2 * kPanel, theirs += 2 * kPanel) {
        tile.add<Shorts>({mine, mine + 2, mine + 4, mine + 6}, wasm_v128_load(theirs), wasm_v128_load(theirs + kPanel));
      }
      const auto store = [&](size_t row, size_t column, v128_t products) {
        const Floats bound = (to_floats(products) + slack_) * units_[row] * load_floats(&other.units_[column]);
        wasm_v128_store(&bounds[row * kRows + column], to_bits(bound));
      };
#pragma GCC unroll 4
      for (size_t row = 0; row < 4; ++row) {
        store(i + row, j, tile.low[row]);
        store(i + row, j + 4, tile.high[row]);
      }
    }
  }
}

[[gnu::noinline]] void Tile::bound_products(const Directions& points, std::span<const uint32_t> rows,
                                            std::span<float> bounds) const {
  for (size_t first = 0; first < rows.size(); first += 4) {
    // The last row is repeated to make four.
    const auto place = [&](size_t row) { return std::min(first + row, rows.size() - 1); };
    for (size_t j = 0; j < rows_.size(); j += kPanel) {
      const auto start = [&](size_t row) { return points.row(rows[place(row)]); };
      const std::array<const int16_t*, 4> starts{start(0), start(1), start(2), start(3)};
      const int16_t* mine = &directions_[start_of(j)];
      ProductTile tile;
      for (size_t i = 0; i < 2 * pairs_; i += 2, mine += 2 * kPanel) {
        tile.add<Shorts>({starts[0] + i, starts[1] + i, starts[2] + i, starts[3] + i}, wasm_v128_load(mine),
                         wasm_v128_load(mine + kPanel));
      }
      const auto store = [&](size_t row, size_t column, v128_t products) {
        const Floats bound =
            (to_floats(products) + slack_) * points.unit(rows[place(row)]) * load_floats(&units_[column]);
        wasm_v128_store(&bounds[place(row) * padded_size() + column], to_bits(bound));
      };
#pragma GCC unroll 4
      for (size_t row = 0; row < 4; ++row) {
        store(row, j, tile.low[row]);
        store(row, j + 4, tile.high[row]);
      }
    }
  }
}

}  // namespace n2v
