#pragma once

#include <span>

#include "core/job.h"
#include "propagate/quantized.h"

namespace n2v {

/// Makes the columns uncorrelated and of one variance, and then gives each row length 1. Rows of zeros stay zero.
/// Row i has `lengths[i]`, which is within the matrix's range, and is multiplied by `weights[i]` where variances are
/// measured.
void whiten_and_normalize(QuantizedMatrix& vectors, std::span<const float> lengths, std::span<const float> weights,
                          const Job& job);

}  // namespace n2v
