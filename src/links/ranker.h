// A network with one hidden layer, which learns a residual on a pair's prior log-odds of being a link.
#pragma once

#include <cstddef>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"
#include "links/examples.h"

namespace n2v {

/// A row for each hidden unit: its weight for each feature, then its bias, then its weight in the output.
/// With no rows, the residual is 0.
using Ranker = Matrix;

/// `edges` is how many distinct edges the examples stand for. The fewer, the stronger the weight decay.
Ranker fit_ranker(std::vector<Examples> parts, size_t edges, const Job& job);

/// The residual for each row of `features`.
std::vector<float> residual_log_odds(const Ranker& ranker, const Matrix& features);

}  // namespace n2v
