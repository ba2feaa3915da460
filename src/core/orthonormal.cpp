#include "core/orthonormal.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace n2v {
namespace {

/// Takes from `own` its part along `unit`, and returns that part. `products` are the Gram matrix times `own` as it
/// first was. All three have `count` numbers that matter.
[[gnu::noinline]] double remove_overlap(double* __restrict own, const double* unit, const double* products,
                                        size_t count) {
  std::array<double, 4> sums{};
  size_t k = 0;
  for (; k + 4 <= count; k += 4) {
    for (size_t lane = 0; lane < 4; ++lane) sums[lane] += unit[k + lane] * products[k + lane];
  }
  for (; k < count; ++k) sums[0] += unit[k] * products[k];
  const double overlap = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  for (k = 0; k < count; ++k) own[k] -= overlap * unit[k];
  return overlap;
}

}  // namespace

std::vector<double> plan_orthonormal(std::span<const double> gram, double least_share, Matrix& mix) {
  const size_t width = mix.dimensions;
  std::vector<double> basis(width * width);
  std::vector<double> shares(width);
  for (size_t j = 0; j < width; ++j) {
    double* own = &basis[j * width];
    own[j] = 1;
    double square = gram[j * width + j];
    for (size_t i = 0; i < j; ++i) {
      if (shares[i] < least_share) continue;
      const double overlap = remove_overlap(own, &basis[i * width], &gram[j * width], i + 1);
      square -= overlap * overlap;
    }
    shares[j] = ratio(square, gram[j * width + j]);
    const double factor = ratio(1, std::sqrt(std::max(square, least_share * gram[j * width + j])));
    for (size_t k = 0; k <= j; ++k) mix.row(j)[k] = static_cast<float>(own[k] *= factor);
  }
  return shares;
}

Matrix inverse_cholesky(std::vector<double> gram, uint32_t size, double ridge) {
  double trace = 0;
  for (size_t i = 0; i < size; ++i) trace += gram[i * (size + 1)];
  for (size_t i = 0; i < size; ++i) gram[i * (size + 1)] += ridge * trace / size;
  Matrix mix = Matrix::zeros(size, size);
  plan_orthonormal(gram, std::min(ridge, 1.0) / (2 * size), mix);
  return mix;
}

void randomize_column(Matrix& block, uint32_t column, Random& random) {
  for (size_t row = 0; row < block.rows(); ++row) block.row(row)[column] = static_cast<float>(2 * random.uniform() - 1);
}

void orthonormalize(Matrix& block, Random& random, const Job& job) {
  constexpr double kLeastShare = 1e-5;
  constexpr double kCleanShare = 0.1;
  constexpr int kMostPasses = 8;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    Matrix mix = Matrix::zeros(block.dimensions, block.dimensions);
    const std::vector<double> shares = plan_orthonormal(column_products(block, block, job), kLeastShare, mix);
    block = row_products(block, mix, job);
    if (std::ranges::min(shares) > kCleanShare) return;
    for (uint32_t column = 0; column < block.dimensions && pass % 2 == 1; ++column) {
      if (shares[column] < kLeastShare) randomize_column(block, column, random);
    }
  }
}

Matrix reduce_dimensions(const Matrix& points, uint32_t count, const Job& job) {
  constexpr int kSteps = 3;
  constexpr size_t kSampleRows = 8192;
  if (points.dimensions <= count) {
    Matrix padded = Matrix::zeros(points.rows(), count);
    for (size_t row = 0; row < points.rows(); ++row) std::ranges::copy(points.row(row), padded.row(row).begin());
    return padded;
  }
  Random random = job.random("principal axes");
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < points.rows(); ++row) {
    if (random.below(points.rows()) < kSampleRows) rows.push_back(row);
  }
  const Matrix sample = gather(points, rows);
  Matrix axes = Matrix::zeros(points.dimensions, count);
  for (uint32_t column = 0; column < count; ++column) randomize_column(axes, column, random);
  for (int step = 0; step < kSteps; ++step) {
    job.report("reducing dimensions", ratio(step, kSteps + 1));
    axes = to_matrix(column_products(sample, row_products(sample, transposed(axes), job), job), count);
    orthonormalize(axes, random, job);
  }
  return row_products(points, transposed(axes), job);
}

// With pointsᵀ target = U Σ Vᵀ, the rotation is U Vᵀ.
void rotate_onto(Matrix& points, const Matrix& target, const Job& job) {
  const uint32_t size = points.dimensions;
  const Matrix overlaps = to_matrix(column_products(points, target, job), size);
  const Matrix right = symmetric_eigenpairs(column_products(overlaps, overlaps, job), size).vectors;
  Matrix left = row_products(overlaps, right, job);
  Random random = job.random("rotation");
  orthonormalize(left, random, job);
  points = row_products(points, row_products(transposed(right), left, job), job);
}

}  // namespace n2v
