// The leading singular vectors of a matrix that is known only by its products, by Chebyshev-filtered subspace iteration
// (Zhou, Saad, Tiago and Chelikowsky 2006), with locking. Unlike Lanczos, it finds every copy of a repeated value, as
// graphs with many equal components have.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"

namespace n2v {

/// A matrix S with `size` columns.
struct LinearMap {
  uint32_t size;
  std::function<Matrix(const Matrix&)> times;
  std::function<Matrix(const Matrix&)> transposed_times;
  /// Told the smallest wanted value so far. It may then change S in a way that keeps its vectors. It may be empty.
  std::function<void(double)> adapt;
};

struct SingularVectors {
  /// From largest to smallest. There are more than were asked for, if the size allows, but those are rough.
  std::vector<double> values;
  /// One unit vector per column.
  Matrix right;
  bool converged;
};

/// Values under this share of the largest are rounding errors.
inline constexpr double kNegligibleValue = 1e-5;

/// `count` must not be 0. It never reports progress, so `map`'s products should. It gives up after `most_products`
/// with SᵀS, and a few are enough for a rough basis.
SingularVectors singular_vectors(const LinearMap& map, uint32_t count, const Job& job, uint32_t most_products = 1000);

/// The bytes that `singular_vectors` needs.
double singular_vectors_memory(uint32_t size, uint32_t count);

}  // namespace n2v
