// Ridge regression, with the penalty chosen by generalised cross-validation (Golub, Heath and Wahba 1979).
#pragma once

#include <vector>

#include "core/linear_algebra.h"

namespace n2v {

struct Ridge {
  /// One row per output: `row_products(inputs, weights)` predicts.
  Matrix weights;
  /// `|row_products(input, whitening)|²` is a fitted row's leverage: the share of its prediction that is its own
  /// target.
  Matrix whitening;
};

/// Fits `targets` without an intercept. The inputs' rows should be about 1 long. Without rows, the weights are zeros.
Ridge fit_ridge(const Matrix& inputs, const Matrix& targets, const Job& job);

}  // namespace n2v
