// A network with one hidden layer, which corrects a pair's prior log-odds of being a link.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"

namespace n2v {

struct Examples {
  Matrix features;
  /// 1 for a hidden edge, and 0 for a pair that is no edge.
  std::vector<uint8_t> labels;
  /// What is added to the network's output to give the log-odds of a 1 among these examples.
  std::vector<float> offsets;
  /// How much each counts.
  std::vector<float> weights;

  void append(const Examples& more);
};

/// A row for each hidden unit: its weight for each feature, then its bias, then its weight in the output.
/// With no rows, the correction is 0.
using Ranker = Matrix;

/// `edges` is how many distinct edges the examples stand for. The fewer, the smaller the correction stays.
Ranker fit_ranker(Examples examples, size_t edges, const Job& job);

/// The correction for each row of `features`.
std::vector<float> corrections(const Ranker& ranker, const Matrix& features);

}  // namespace n2v
