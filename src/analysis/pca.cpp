#include "analysis/pca.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/points.h"
#include "core/simd.h"

namespace n2v {
namespace {

constexpr const char* kPhase = "finding principal axes";

/// Adds to `sums`, whose rows are as wide as `block`'s, the products of four columns from `first` on with those up to
/// them. The width must be a multiple of eight.
[[gnu::noinline]] void add_column_products(Rows block, size_t first, double* sums) {
  const size_t width = block.dimensions;
  for (size_t column = 0; column <= first; column += 8) {
    Four<Floats> low{};
    Four<Floats> high{};
    for (const float* row = block.first; row != block.first + block.count * width; row += width) {
      const Floats left = load_floats(row + column);
      const Floats right = load_floats(row + column + 4);
#pragma GCC unroll 4
      for (size_t i = 0; i < 4; ++i) {
        low[i] += left * row[first + i];
        high[i] += right * row[first + i];
      }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      std::array<float, 8> products;
      wasm_v128_store(products.data(), to_bits(low[i]));
      wasm_v128_store(&products[4], to_bits(high[i]));
      add_in_doubles(sums + (first + i) * width + column, products);
    }
  }
}

/// `column_products(points, points)` in half the time, since it is symmetric.
std::vector<double> scatter_of(const Matrix& points, const Job& job) {
  constexpr size_t kChunk = 1024;
  constexpr size_t kBlock = 256;
  const size_t size = points.dimensions;
  // Rows that are an odd number of cache lines long do not crowd each other out of the cache.
  const uint32_t width = 16 * (ceil_div(size, 16) | 1);
  const size_t strips = ceil_div(size, 4);
  std::vector<double> sums(width * width);
  Matrix padded = Matrix::zeros(kChunk, width);
  for (size_t first = 0; first < points.rows(); first += kChunk) {
    job.report(kPhase, ratio(first, points.rows()));
    const Rows chunk(padded.values.data(), std::min(kChunk, points.rows() - first), width);
    for (size_t row = 0; row < chunk.count; ++row) std::ranges::copy(points.row(first + row), padded.row(row).begin());
    job.parallel_for(strips, [&](size_t strip, unsigned) {
      for (size_t block = 0; block < ceil_div(chunk.count, kBlock); ++block) {
        add_column_products(chunk.block(block, kBlock), 4 * (strips - 1 - strip), sums.data());
      }
    });
  }
  std::vector<double> scatter(size * size);
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j <= i; ++j) scatter[i * size + j] = scatter[j * size + i] = sums[i * width + j];
  }
  return scatter;
}

}  // namespace

Projection principal_components(Matrix points, uint32_t dimensions, const Job& job) {
  require_memory(28.0 * points.dimensions * points.dimensions, "Use vectors of fewer dimensions.");
  job.report(kPhase, 0);
  center(points);
  const std::vector<double> scatter = scatter_of(points, job.part(0, 0.7));
  job.report(kPhase, 0.7);
  auto [variances, axes] = symmetric_eigenpairs(scatter, points.dimensions);
  const double total = std::accumulate(variances.begin(), variances.end(), 0.0);
  variances.resize(dimensions);
  axes.values.resize(dimensions * points.dimensions);
  for (double& variance : variances) variance = std::max(0.0, ratio(variance, total));
  return {row_products(points, axes, job), variances};
}

}  // namespace n2v
