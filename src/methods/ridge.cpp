#include "methods/ridge.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace n2v {
namespace {

/// `variances` are the inputs' along their principal axes, and row k of `products` is axis k's product with the
/// targets.
double choose_penalty(std::span<const double> variances, const Matrix& products, const Matrix& targets) {
  constexpr double kLargest = 1000;
  constexpr int kHalvings = 16;
  // With few rows the score is flat or noisy, so a smaller penalty must earn its place.
  constexpr double kLeastGain = 0.999;
  const double total = std::pow(norm(targets.values), 2);
  double best = kLargest;
  double best_score = std::numeric_limits<double>::infinity();
  for (int halvings = 0; halvings <= kHalvings; ++halvings) {
    const double penalty = std::ldexp(kLargest, -halvings);
    double error = total;
    auto freedom = static_cast<double>(targets.rows());
    for (size_t axis = 0; axis < variances.size(); ++axis) {
      const double inverse = 1 / (variances[axis] + penalty);
      error -= dot(products.row(axis), products.row(axis)) * inverse * (2 - variances[axis] * inverse);
      freedom -= variances[axis] * inverse;
    }
    const double score = std::max(error, 0.0) / (freedom * freedom);
    if (freedom >= 1 && score < kLeastGain * best_score) {
      best = penalty;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

Ridge fit_ridge(const Matrix& inputs, const Matrix& targets, const Job& job) {
  const uint32_t width = inputs.dimensions;
  Ridge ridge{Matrix::zeros(targets.dimensions, width), Matrix::zeros(width, width)};
  if (inputs.rows() == 0) return ridge;

  auto [variances, axes] = symmetric_eigenpairs(column_products(inputs, inputs, job), width);
  for (double& variance : variances) variance = std::max(variance, 0.0);
  const std::vector<double> sums = column_products(targets, inputs, job);
  Matrix products = row_products(axes, Matrix{width, {sums.begin(), sums.end()}}, job);
  const double penalty = choose_penalty(variances, products, targets);
  for (uint32_t axis = 0; axis < width; ++axis) {
    const auto factor = static_cast<float>(1 / std::sqrt(variances[axis] + penalty));
    scale(axes.row(axis), factor);
    scale(products.row(axis), factor);
  }
  multiply_columns(products, axes, ridge.weights.values);
  ridge.whitening = std::move(axes);
  return ridge;
}

}  // namespace n2v
