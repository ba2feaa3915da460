// Preparing rows for analysis. Everything in this folder takes trained rows only: callers pick them with `gather`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/linear_algebra.h"

namespace n2v {

enum class Metric : uint8_t { kCosine, kDot, kEuclidean };

/// Refuses numbers whose squares would overflow or vanish in 32 bits.
void require_moderate(const Matrix& points);

/// 0 up to `count`.
std::vector<uint32_t> indices(size_t count);
/// `size` of the numbers below `count`, or all if there are fewer, in random order.
std::vector<uint32_t> sample_indices(size_t count, size_t size, Random random);

}  // namespace n2v
