// The ranker's training data.
#pragma once

#include <cstdint>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"

namespace n2v {

struct Examples {
  /// Its width is a multiple of four.
  Matrix features;
  /// 1 for a held-out edge, and 0 for a pair that is no edge.
  std::vector<uint8_t> labels;
  /// What is added to the network's output to give the log-odds of a 1 among these examples.
  std::vector<float> offsets;
  /// Each example's weight in the loss.
  std::vector<float> weights;
};

/// The parts' examples in one random order, so that a batch is consecutive rows and is read from memory in order.
Examples shuffled(const std::vector<Examples>& parts, const Job& job);

/// The mean of each column, and the factor that then gives it about unit variance.
struct Scaling {
  std::vector<float> means;
  std::vector<float> factors;
};

/// Centres and scales the columns of at least one row, and returns how.
Scaling standardize(Matrix& features, const Job& job);

}  // namespace n2v
