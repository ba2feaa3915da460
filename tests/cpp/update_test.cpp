#include <gtest/gtest.h>

#include <cmath>

#include "methods/ridge.h"
#include "support.h"

namespace n2v {
namespace {

Matrix uniform(size_t rows, uint32_t dimensions, uint64_t stream) {
  Matrix matrix = Matrix::zeros(rows, dimensions);
  Random random(1, "test", stream);
  for (float& value : matrix.values) value = static_cast<float>(random.uniform() - 0.5);
  return matrix;
}

TEST(Ridge, RecoversALinearMapFromNoisyTargets) {
  const Matrix inputs = uniform(2000, 12, 0);
  const Matrix map = uniform(5, 12, 1);
  Matrix targets = row_products(inputs, map, TestJob());
  add_scaled(targets.values, 0.2F, uniform(2000, 5, 2).values);
  const Ridge ridge = fit_ridge(inputs, targets, TestJob());
  for (size_t i = 0; i < map.values.size(); ++i) EXPECT_NEAR(ridge.weights.values[i], map.values[i], 0.02);

  // Leverages add up to the number of inputs, less what the penalty takes.
  const double leverages = std::pow(norm(row_products(inputs, ridge.whitening, TestJob()).values), 2);
  EXPECT_NEAR(leverages, 12, 0.1);
}

TEST(Ridge, LearnsLittleFromTargetsThatAreNoise) {
  const Matrix inputs = uniform(30, 24, 0);
  const Matrix targets = uniform(30, 24, 1);
  const Ridge ridge = fit_ridge(inputs, targets, TestJob());
  EXPECT_LT(norm(row_products(inputs, ridge.weights, TestJob()).values), 0.2 * norm(targets.values));
}

}  // namespace
}  // namespace n2v
