#include "core/linear_algebra.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "core/matrix_product.h"

namespace n2v {
namespace {

constexpr size_t kBlockRows = 512;

Eigen::Map<const Eigen::VectorXf> mapped(std::span<const float> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}
Eigen::Map<Eigen::VectorXf> writable(std::span<float> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

StridedMatrix as_is(Rows rows) {
  return {rows.first, rows.count, rows.dimensions, rows.dimensions, 1};
}
StridedMatrix as_transposed(Rows rows) {
  return {rows.first, rows.dimensions, rows.count, 1, rows.dimensions};
}

}  // namespace

Rows Rows::block(size_t index, size_t size) const {
  return {first + index * size * dimensions, std::min(size, count - index * size), dimensions};
}

float dot(std::span<const float> a, std::span<const float> b) {
  return mapped(a).dot(mapped(b));
}

float squared_distance(std::span<const float> a, std::span<const float> b) {
  return (mapped(a) - mapped(b)).squaredNorm();
}

void add_scaled(std::span<float> sum, float factor, std::span<const float> values) {
  writable(sum) += factor * mapped(values);
}

void scale(std::span<float> values, float factor) {
  writable(values) *= factor;
}

Matrix gather(Rows points, std::span<const uint32_t> rows) {
  Matrix picked = Matrix::zeros(rows.size(), points.dimensions);
  for (size_t i = 0; i < rows.size(); ++i) std::ranges::copy(points.row(rows[i]), picked.row(i).begin());
  return picked;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result = Matrix::zeros(matrix.dimensions, matrix.rows());
  for (size_t row = 0; row < matrix.rows(); ++row) {
    for (size_t column = 0; column < matrix.dimensions; ++column) result.row(column)[row] = matrix.row(row)[column];
  }
  return result;
}

Matrix to_matrix(std::span<const double> values, uint32_t dimensions) {
  return {dimensions, {values.begin(), values.end()}};
}

double norm(std::span<const float> row) {
  double sum = 0;
  for (const double value : row) sum += value * value;
  return std::sqrt(sum);
}

void set_norms(Matrix& points, double length) {
  for (size_t row = 0; row < points.rows(); ++row) {
    const double present = norm(points.row(row));
    if (present == 0) continue;
    for (float& value : points.row(row)) value = static_cast<float>(value * (length / present));
  }
}

[[gnu::noinline]] void add_in_doubles(double* sums, std::span<const float> values, double factor) {
  for (size_t i = 0; i < values.size(); ++i) sums[i] += factor * values[i];
}

std::vector<float> center(Matrix& points) {
  std::vector<double> sum(points.dimensions);
  for (size_t row = 0; row < points.rows(); ++row) add_in_doubles(sum.data(), points.row(row));
  std::vector<float> mean(points.dimensions);
  for (size_t i = 0; i < mean.size(); ++i) mean[i] = static_cast<float>(ratio(sum[i], points.rows()));
  add_to_rows(points, -1, mean);
  return mean;
}

void add_to_rows(Matrix& points, float factor, std::span<const float> row) {
  for (size_t index = 0; index < points.rows(); ++index) add_scaled(points.row(index), factor, row);
}

// `matrix_product` works on 4 × 8 tiles, which a single row would leave mostly empty.

void multiply(Rows a, Rows b, std::span<float> out) {
  if (a.count == 1) {
    std::fill_n(out.begin(), b.dimensions, 0);
    for (size_t i = 0; i < b.count; ++i) add_scaled(out.first(b.dimensions), a.first[i], b.row(i));
    return;
  }
  matrix_product(as_is(a), as_is(b), out.data());
}

void multiply_rows(Rows a, Rows b, std::span<float> out) {
  if (a.count == 1) {
    for (size_t i = 0; i < b.count; ++i) out[i] = dot(a.row(0), b.row(i));
    return;
  }
  matrix_product(as_is(a), as_transposed(b), out.data());
}

void multiply_columns(Rows a, Rows b, std::span<float> out) {
  matrix_product(as_transposed(a), as_is(b), out.data());
}

Matrix row_products(Rows a, Rows b, const Job& job) {
  Matrix result = Matrix::zeros(a.count, b.count);
  job.parallel_for(ceil_div(a.count, kBlockRows), [&](size_t block, unsigned) {
    multiply_rows(a.block(block, kBlockRows), b, std::span(result.values).subspan(block * kBlockRows * b.count));
  });
  return result;
}

std::vector<double> column_products(Rows a, Rows b, const Job& job) {
  std::vector<double> sum(a.dimensions * b.dimensions);
  const size_t blocks = ceil_div(a.count, kBlockRows);
  Matrix parts = Matrix::zeros(std::min<size_t>(blocks, 4 * job.threads()), sum.size());
  for (size_t first = 0; first < blocks && !sum.empty(); first += parts.rows()) {
    const size_t count = std::min(parts.rows(), blocks - first);
    job.parallel_for(count, [&](size_t part, unsigned) {
      multiply_columns(a.block(first + part, kBlockRows), b.block(first + part, kBlockRows), parts.row(part));
    });
    for (size_t part = 0; part < count; ++part) {
      std::ranges::transform(sum, parts.row(part), sum.begin(), std::plus{});
    }
  }
  return sum;
}

}  // namespace n2v
