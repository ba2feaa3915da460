#include "analysis/dense_layer.h"

#include <algorithm>
#include <cmath>

namespace n2v {

Parameters::Parameters(size_t rows, uint32_t columns)
    : values(Matrix::zeros(rows, columns)), gradient(rows * columns), mean(gradient), square(gradient) {}

[[gnu::noinline]] void Parameters::adam_step(float rate, float decay) {
  for (size_t i = 0; i < gradient.size(); ++i) {
    // The constant stops the weights of dead units from decaying into slow, subnormal numbers.
    const float slope = gradient[i] + decay * values.values[i] + 1e-12F;
    mean[i] += 0.1F * (slope - mean[i]);
    square[i] += 0.01F * (slope * slope - square[i]);
    values.values[i] -= rate * mean[i] / (std::sqrt(square[i]) + 1e-8F);
  }
}

DenseLayer::DenseLayer(uint32_t inputs, uint32_t outputs, Random random)
    : weights(outputs, inputs), biases(1, outputs) {
  const double limit = std::sqrt(6.0 / (inputs + outputs));
  for (float& weight : weights.values.values) weight = static_cast<float>(limit * (2 * random.uniform() - 1));
}

Matrix DenseLayer::apply(Rows inputs) const {
  Matrix outputs = Matrix::zeros(inputs.count, weights.values.rows());
  multiply_rows(inputs, weights.values, outputs.values);
  add_to_rows(outputs, 1, biases.values.values);
  return outputs;
}

Matrix DenseLayer::rectified(Rows inputs) const {
  Matrix units = apply(inputs);
  for (float& unit : units.values) unit = std::max(unit, 0.0F);
  return units;
}

Matrix DenseLayer::backpropagate(const Matrix& inputs, const Matrix& errors) const {
  Matrix below = Matrix::zeros(inputs.rows(), inputs.dimensions);
  multiply(errors, weights.values, below.values);
  for (size_t i = 0; i < below.values.size(); ++i) below.values[i] *= inputs.values[i] > 0 ? 1 : 0;
  return below;
}

void DenseLayer::learn(const Matrix& inputs, const Matrix& errors, float rate, float decay) {
  multiply_columns(errors, inputs, weights.gradient);
  std::ranges::fill(biases.gradient, 0);
  for (size_t row = 0; row < errors.rows(); ++row) add_scaled(biases.gradient, 1, errors.row(row));
  weights.adam_step(rate, decay);
  biases.adam_step(rate, 0);
}

}  // namespace n2v
