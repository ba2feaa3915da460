#pragma once

#include <cstddef>

namespace n2v {

/// A borrowed matrix, whose entry (i, j) is `first[i * row_stride + j * column_stride]`.
struct StridedMatrix {
  const float* first;
  size_t rows;
  size_t columns;
  size_t row_stride;
  size_t column_stride;
};

/// Writes a b to `out`, in row-major order. Each entry is summed in index order.
void matrix_product(const StridedMatrix& a, const StridedMatrix& b, float* out);

}  // namespace n2v
