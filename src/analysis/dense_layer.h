// A fully connected layer of a neural network, trained by Adam (Kingma and Ba 2015).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/linear_algebra.h"

namespace n2v {

/// Numbers to learn, with Adam's running means of their gradient and its square.
struct Parameters {
  Parameters(size_t rows, uint32_t columns);

  void adam_step(float rate, float decay);

  Matrix values;
  std::vector<float> gradient;
  std::vector<float> mean;
  std::vector<float> square;
};

struct DenseLayer {
  DenseLayer(uint32_t inputs, uint32_t outputs, Random random);

  [[nodiscard]] Matrix apply(Rows inputs) const;
  /// `apply`, with negative outputs set to 0.
  [[nodiscard]] Matrix rectified(Rows inputs) const;

  /// The loss's gradient in what a rectified layer below computed before it gave `inputs`. `errors` is the gradient in
  /// this layer's outputs.
  [[nodiscard]] Matrix backpropagate(const Matrix& inputs, const Matrix& errors) const;
  void learn(const Matrix& inputs, const Matrix& errors, float rate, float decay);

  /// One row per output.
  Parameters weights;
  Parameters biases;
};

}  // namespace n2v
