#include "analysis/points.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace n2v {

void require_moderate(const Matrix& points) {
  // A magnitude's bits sort as it does, with NaN last, and the compiler makes vector code of an integer maximum.
  uint32_t bits = 0;
  for (const float value : points.values) bits = std::max(bits, std::bit_cast<uint32_t>(std::abs(value)));
  const auto largest = std::bit_cast<float>(bits);
  if (largest == 0 || (largest >= 1e-15F && largest < 1e15F)) return;
  throw Error("INVALID_INPUT", "The vectors' numbers are too large or too small to square. Scale them to be near 1.");
}

std::vector<uint32_t> indices(size_t count) {
  std::vector<uint32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<uint32_t> sample_indices(size_t count, size_t size, Random random) {
  std::vector<uint32_t> sample = indices(count);
  random.shuffle(std::span(sample));
  sample.resize(std::min(count, size));
  return sample;
}

}  // namespace n2v
