#include "methods/singular_vectors.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linear_algebra.h"
#include "core/orthonormal.h"
#include "methods/rows.h"

namespace n2v {
namespace {

/// A filter may favour the first vector over the last by this much before floats lose the last.
constexpr double kMostGain = 1e5;
constexpr double kTolerance = 1e-4;
constexpr double kNegligibleSquare = kNegligibleValue * kNegligibleValue;

/// Spare columns widen the gap that sets the speed.
uint32_t block_width(uint32_t size, uint32_t count) {
  const uint32_t width = 4 * ceil_div(count + count / 4 + 8, 4);
  return width + 16 >= size ? size : width;
}

/// Takes from each column of `block` its part along the orthonormal columns of `basis`.
void project_out(const Matrix& basis, Matrix& block, const Job& job) {
  const std::vector<double> overlaps = column_products(block, basis, job);
  add_scaled(block.values, -1, row_products(basis, to_matrix(overlaps, basis.dimensions), job).values);
}

/// The best approximations to the singular vectors that lie in the span of a block.
struct RitzPairs {
  Matrix vectors;
  /// SᵀS times `vectors`.
  Matrix products;
  /// Their values squared, from largest to smallest.
  std::vector<double> squares;
};

RitzPairs rayleigh_ritz(const LinearMap& map, Matrix block, const Job& job) {
  Matrix image = map.times(block);
  auto [squares, rotation] = symmetric_eigenpairs(column_products(image, image, job), block.dimensions);
  block = row_products(block, rotation, job);
  image = row_products(image, rotation, job);
  return {std::move(block), map.transposed_times(image), std::move(squares)};
}

/// How far the products of the last wanted Ritz pairs, which are the slowest, leave the block. Under 1 is close enough.
double error_of(const RitzPairs& ritz_pairs, uint32_t count, const Job& job) {
  const std::span<const double> squares = ritz_pairs.squares;
  while (count > 1 && squares[count - 1] < kNegligibleSquare * squares[0]) --count;
  const uint32_t checked = std::min(count, 8U);
  Matrix last = copy_columns(ritz_pairs.products, count - checked, checked);
  for (size_t row = 0; row < last.rows(); ++row) {
    for (uint32_t i = 0; i < checked; ++i) {
      last.row(row)[i] = static_cast<float>(ratio(last.row(row)[i], squares[count - checked + i]));
    }
  }
  project_out(ritz_pairs.vectors, last, job);
  const double rounding = 1e-7 * std::sqrt(ratio(squares[0], squares[count - 1]));
  return norm(last.values) / ((kTolerance + rounding) * std::sqrt(checked));
}

/// How many of the leading Ritz pairs need no more work.
uint32_t settled_count(const RitzPairs& ritz_pairs) {
  const size_t width = ritz_pairs.squares.size();
  std::vector<double> errors(width);
  for (size_t row = 0; row < ritz_pairs.vectors.rows(); ++row) {
    const std::span<const float> vector = ritz_pairs.vectors.row(row);
    const std::span<const float> product = ritz_pairs.products.row(row);
    for (size_t i = 0; i < width; ++i) {
      const double error = product[i] - ritz_pairs.squares[i] * vector[i];
      errors[i] += error * error;
    }
  }
  uint32_t count = 0;
  while (count < width && std::sqrt(errors[count]) < kTolerance / 4 * ritz_pairs.squares[count]) ++count;
  return count;
}

/// The Chebyshev polynomial in SᵀS, which grows fastest past `cutoff` while staying within ±1 below it.
struct Filter {
  double cutoff;
  uint32_t degree;
  /// The leading vectors that it is kept away from, since their large values would force a low degree.
  uint32_t locked;
};

/// The filter that should leave no `error`, as far as floats allow. Early Ritz pairs are rough, so the degree may only
/// double the `products` made so far.
Filter plan_filter(const RitzPairs& ritz_pairs, uint32_t count, double error, uint32_t products,
                   uint32_t most_products) {
  const std::span<const double> squares = ritz_pairs.squares;
  const double highest = std::min(products + 2, most_products - products);
  // Staying under the last wanted value matters when it is repeated to the end of the block.
  const double margin = std::min(0.01, 12 / (highest * highest));
  const double cutoff =
      std::max(std::min(squares.back(), (1 - margin) * squares[count - 1]), kNegligibleSquare * squares[0]);
  const auto degree_for = [&](double gain, double square) {
    return std::acosh(gain) / std::acosh(std::max(2 * square / cutoff - 1, 1 + margin));
  };
  const double wanted = std::min(std::ceil(degree_for(2 * error, squares[count - 1])), highest);
  // What rounding leaves of a locked vector grows too.
  const auto affordable = [&](uint32_t locked) {
    return std::clamp(std::floor(degree_for(kMostGain, std::max(squares[locked], 1e-6 * squares[0]))), 1.0, wanted);
  };
  const double degree = affordable(std::min(settled_count(ritz_pairs), count - 1));
  uint32_t locked = 0;
  while (affordable(locked) < degree) ++locked;
  return {cutoff, static_cast<uint32_t>(degree), locked};
}

/// The filter times `block`, whose product with SᵀS is `next`.
Matrix filter_strip(const LinearMap& map, const Filter& filter, const Matrix& locked, Matrix block, Matrix next,
                    const Job& job) {
  Matrix before;
  for (uint32_t step = 0; step < filter.degree; ++step) {
    if (step > 0) next = map.transposed_times(map.times(block));
    if (filter.locked > 0) project_out(locked, next, job);
    const float factor = step == 0 ? 1 : 2;
    scale(next.values, static_cast<float>(2 * factor / filter.cutoff));
    add_scaled(next.values, -factor, block.values);
    if (step > 0) add_scaled(next.values, -1, before.values);
    before = std::exchange(block, std::exchange(next, {}));
  }
  return block;
}

/// Products read rows at random, so a large block is filtered in strips of columns that can stay in the cache.
Matrix filtered(const LinearMap& map, const Filter& filter, RitzPairs ritz_pairs, const Job& job) {
  constexpr uint32_t kStripValues = 1 << 20;
  constexpr uint32_t kFewestColumns = 16;
  const uint32_t strip = kFewestColumns * std::max(1U, kStripValues / kFewestColumns / map.size);
  const Matrix locked = copy_columns(ritz_pairs.vectors, 0, filter.locked);
  for (uint32_t end = ritz_pairs.vectors.dimensions; end > filter.locked;) {
    const uint32_t count = std::min({strip, end, 4 * ceil_div(end - filter.locked, 4)});
    end -= count;
    paste_columns(filter_strip(map, filter, locked, copy_columns(ritz_pairs.vectors, end, count),
                               copy_columns(ritz_pairs.products, end, count), job),
                  end, ritz_pairs.vectors);
  }
  paste_columns(locked, 0, ritz_pairs.vectors);
  return std::move(ritz_pairs.vectors);
}

}  // namespace

double singular_vectors_memory(uint32_t size, uint32_t count) {
  return 7.0 * sizeof(float) * size * block_width(size, count);
}

SingularVectors singular_vectors(const LinearMap& map, uint32_t count, const Job& job, uint32_t most_products) {
  const uint32_t width = block_width(map.size, count);
  count = std::min(count, width);
  Random random = job.random("starting block");
  Matrix block = Matrix::zeros(map.size, width);
  for (uint32_t column = 0; column < width; ++column) {
    if (width == map.size) {
      block.row(column)[column] = 1;
    } else {
      randomize_column(block, column, random);
    }
  }

  for (uint32_t products = 0;;) {
    orthonormalize(block, random, job);
    RitzPairs ritz_pairs = rayleigh_ritz(map, std::move(block), job);
    std::vector<double> values(width);
    std::ranges::transform(ritz_pairs.squares, values.begin(),
                           [](double square) { return std::sqrt(std::max(square, 0.0)); });
    const double error = width == map.size ? 0 : error_of(ritz_pairs, count, job);
    const bool converged = error < 1;
    // The first rotation starts from mixed columns, and is too rough for small values.
    if ((converged && products > 0) || products >= most_products) {
      return {std::move(values), std::move(ritz_pairs.vectors), converged};
    }
    if (converged) {
      block = std::move(ritz_pairs.vectors);
      ++products;
    } else {
      const Filter filter = plan_filter(ritz_pairs, count, error, products, most_products);
      block = filtered(map, filter, std::move(ritz_pairs), job);
      products += filter.degree;
    }
    if (map.adapt) map.adapt(values[count - 1]);
  }
}

}  // namespace n2v
