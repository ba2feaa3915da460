// Dense products and decompositions. Eigen is instantiated behind these signatures, once, to keep the module small.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"

namespace n2v {

/// Consecutive rows of a row-major matrix, borrowed.
struct Rows {
  Rows(const float* first, size_t count, uint32_t dimensions) : first(first), count(count), dimensions(dimensions) {}
  Rows(const Matrix& matrix) : Rows(matrix.values.data(), matrix.rows(), matrix.dimensions) {}

  /// Block `index` of blocks of `size` rows. The last may be shorter.
  [[nodiscard]] Rows block(size_t index, size_t size) const;
  [[nodiscard]] std::span<const float> row(size_t index) const { return {first + index * dimensions, dimensions}; }

  const float* first;
  size_t count;
  uint32_t dimensions;
};

float dot(std::span<const float> a, std::span<const float> b);
float squared_distance(std::span<const float> a, std::span<const float> b);
/// `sum += factor * values`.
void add_scaled(std::span<float> sum, float factor, std::span<const float> values);
void scale(std::span<float> values, float factor);

/// A copy of the listed rows, in the list's order.
Matrix gather(Rows points, std::span<const uint32_t> rows);

Matrix transposed(const Matrix& matrix);
/// Row-major doubles, rounded.
Matrix to_matrix(std::span<const double> values, uint32_t dimensions);

/// Added in doubles, so it is right for any floats.
double norm(std::span<const float> row);
/// Gives every row the same length, except rows of zeros.
void set_norms(Matrix& points, double length);

/// Adds `factor` times each of `values` to one of `sums`.
void add_in_doubles(double* sums, std::span<const float> values, double factor = 1);

/// Subtracts the mean row, and returns it.
std::vector<float> center(Matrix& points);
void add_to_rows(Matrix& points, float factor, std::span<const float> row);

// Products on the calling thread. They overwrite the start of `out`, in row-major order.

/// a b
void multiply(Rows a, Rows b, std::span<float> out);
/// a bᵀ: the dot product of each row of `a` with each row of `b`.
void multiply_rows(Rows a, Rows b, std::span<float> out);
/// aᵀ b: the dot product of each column of `a` with each column of `b`.
void multiply_columns(Rows a, Rows b, std::span<float> out);

// Products of tall matrices, on all threads. Like `Job::parallel_for`, they cannot be called from inside a loop.

/// a bᵀ, which expresses the rows of `a` in the basis `b`.
Matrix row_products(Rows a, Rows b, const Job& job);
/// aᵀ b, with blocks of rows added in doubles.
std::vector<double> column_products(Rows a, Rows b, const Job& job);

struct Eigenpairs {
  /// From largest to smallest.
  std::vector<double> values;
  /// One unit vector per row, each with its largest entry positive.
  Matrix vectors;
};

/// `matrix` is `size` by `size`, finite and symmetric. `size` must not be 0.
Eigenpairs symmetric_eigenpairs(std::span<const double> matrix, uint32_t size);

}  // namespace n2v
