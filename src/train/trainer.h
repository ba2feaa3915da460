#pragma once

#include <cstdint>
#include <functional>

#include "core/job.h"
#include "sample/pair_source.h"
#include "train/model.h"

namespace n2v {

struct TrainOptions {
  uint32_t negative_samples;
  double negative_exponent;
  /// The first rate, at most 1. It falls linearly to nothing.
  double learning_rate;
};

/// Makes one pass over `source` and returns the mean loss per pair in its last tenth, or 0 if it has no pairs.
/// `snapshot` gives the vectors that the caller would see if training stopped now.
double train(Model& model, const PairSource& source, const TrainOptions& options, const Job& job,
             const std::function<Matrix()>& snapshot);

}  // namespace n2v
