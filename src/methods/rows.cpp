#include "methods/rows.h"

#include <algorithm>

namespace n2v {

double mean_row_norm(const Matrix& matrix) {
  double total = 0;
  size_t count = 0;
  for (size_t row = 0; row < matrix.rows(); ++row) {
    const double length = norm(matrix.row(row));
    total += length;
    count += length > 0 ? 1 : 0;
  }
  return ratio(total, count);
}

Matrix copy_columns(const Matrix& whole, uint32_t first, uint32_t count) {
  Matrix part = Matrix::zeros(whole.rows(), count);
  for (size_t row = 0; row < part.rows(); ++row)
    std::copy_n(whole.row(row).begin() + first, count, part.row(row).begin());
  return part;
}

void paste_columns(const Matrix& part, uint32_t first, Matrix& whole) {
  for (size_t row = 0; row < part.rows(); ++row) std::ranges::copy(part.row(row), whole.row(row).begin() + first);
}

std::pair<Matrix, Matrix> join_factors(const Matrix& left, const Matrix& right, uint32_t dimensions, bool directed) {
  Matrix vectors = Matrix::zeros(left.rows(), dimensions);
  Matrix context = vectors;
  paste_columns(left, 0, vectors);
  paste_columns(right, left.dimensions, vectors);
  paste_columns(right, 0, context);
  if (!directed) paste_columns(left, left.dimensions, context);
  return {std::move(vectors), std::move(context)};
}

void set_usual_scale(Matrix& vectors, Matrix& context) {
  const auto factor = static_cast<float>(ratio(kUsualLength, mean_row_norm(vectors)));
  scale(vectors.values, factor);
  scale(context.values, factor);
}

}  // namespace n2v
