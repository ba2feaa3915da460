// b is copied a panel of eight columns at a time, and a is read in place, four rows at a time:
//
//                  panel row k:  | first | second |
//     a(i, k)                      low[0]  high[0]
//     ...                          ...     ...
//     a(i + 3, k)                  low[3]  high[3]
//
// Eigen's product also copies a, and takes a third longer in WebAssembly at the sizes that occur here.
#include "core/matrix_product.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/simd.h"

namespace n2v {
namespace {

constexpr size_t kPanelColumns = 8;
using PanelRow = std::array<float, kPanelColumns>;

/// Columns past `width` repeat the first.
[[gnu::noinline]] void pack_panel(const StridedMatrix& b, size_t first_column, size_t width, PanelRow* panel) {
  const float* from = b.first + first_column * b.column_stride;
  std::array<size_t, kPanelColumns> offsets{};
  for (size_t j = 0; j < width; ++j) offsets[j] = j * b.column_stride;
  for (const PanelRow* end = panel + b.rows; panel < end; ++panel, from += b.row_stride) {
#pragma GCC unroll 8
    for (size_t j = 0; j < kPanelColumns; ++j) (*panel)[j] = from[offsets[j]];
  }
}

/// Writes the first `width` columns of the product.
[[gnu::noinline]] void multiply_panel(const StridedMatrix& a, const PanelRow* panel, size_t width, float* out,
                                      size_t out_stride) {
  const size_t step = a.column_stride;
  const PanelRow* const end = panel + a.columns;
  for (size_t i = 0; i < a.rows; i += 4) {
    const size_t height = std::min<size_t>(4, a.rows - i);
    Four<const float*> rows;
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; ++r) rows[r] = a.first + (i + std::min(r, height - 1)) * a.row_stride;
    Four<Floats> low{};
    Four<Floats> high{};
    for (const PanelRow* row = panel; row < end; ++row) {
      const Floats first = load_floats(row->data());
      const Floats second = load_floats(row->data() + 4);
#pragma GCC unroll 4
      for (size_t r = 0; r < 4; ++r) {
        const Floats factor = from_bits(wasm_v128_load32_splat(rows[r]));
        rows[r] += step;
        low[r] += factor * first;
        high[r] += factor * second;
      }
    }
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; ++r) {
      if (r >= height) break;
      float* to = out + (i + r) * out_stride;
      if (width == kPanelColumns) {
        store_floats(to, low[r]);
        store_floats(to + 4, high[r]);
      } else {
        PanelRow sums;
        store_floats(sums.data(), low[r]);
        store_floats(sums.data() + 4, high[r]);
        std::copy_n(sums.begin(), width, to);
      }
    }
  }
}

}  // namespace

void matrix_product(const StridedMatrix& a, const StridedMatrix& b, float* out) {
  std::vector<PanelRow> panel(b.rows);
  for (size_t first = 0; first < b.columns; first += kPanelColumns) {
    const size_t width = std::min(kPanelColumns, b.columns - first);
    pack_panel(b, first, width, panel.data());
    multiply_panel(a, panel.data(), width, out + first, b.columns);
  }
}

}  // namespace n2v
