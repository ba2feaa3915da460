#include "links/examples.h"

#include <algorithm>
#include <cmath>

#include "analysis/points.h"
#include "core/linear_algebra.h"
#include "core/simd.h"

namespace n2v {

Examples shuffled(const std::vector<Examples>& parts, const Job& job) {
  std::vector<size_t> starts{0};
  uint32_t width = 0;
  for (const Examples& part : parts) {
    starts.push_back(starts.back() + part.labels.size());
    width = std::max(width, part.features.dimensions);
  }
  const size_t count = starts.back();
  const std::vector<uint32_t> order = sample_indices(count, count, job.random("example order"));
  Examples all{Matrix::zeros(count, width), std::vector<uint8_t>(count), std::vector<float>(count),
               std::vector<float>(count)};
  job.parallel_for(parts.size(), [&](size_t index, unsigned) {
    const Examples& part = parts[index];
    for (size_t from = 0; from < part.labels.size(); ++from) {
      const uint32_t to = order[starts[index] + from];
      std::ranges::copy(part.features.row(from), all.features.row(to).begin());
      all.labels[to] = part.labels[from];
      all.offsets[to] = part.offsets[from];
      all.weights[to] = part.weights[from];
    }
  });
  return all;
}

Scaling standardize(Matrix& features, const Job& job) {
  constexpr size_t kBlockRows = 4096;
  const size_t width = features.dimensions;
  // Each block's sums, then its sums of squares. They are taken about the first row, so a constant column gives 0.
  Matrix blocks = Matrix::zeros(ceil_div(features.rows(), kBlockRows), 2 * width);
  job.parallel_for(blocks.rows(), [&](size_t block, unsigned) {
    const Rows rows = Rows(features).block(block, kBlockRows);
    float* sums = blocks.row(block).data();
    for (size_t row = 0; row < rows.count; ++row) {
      for (size_t i = 0; i < width; i += 4) {
        const Floats values = load_floats(&rows.row(row)[i]) - load_floats(&features.values[i]);
        add_floats(sums + i, values);
        add_floats(sums + width + i, values * values);
      }
    }
  });
  std::vector<double> moments(2 * width);
  for (size_t block = 0; block < blocks.rows(); ++block) {
    add_in_doubles(moments.data(), blocks.row(block), ratio(1, features.rows()));
  }
  Scaling scaling;
  for (size_t i = 0; i < width; ++i) {
    const double variance = moments[width + i] - moments[i] * moments[i];
    scaling.means.push_back(static_cast<float>(features.values[i] + moments[i]));
    scaling.factors.push_back(variance <= 0 ? 0 : static_cast<float>(1 / std::sqrt(variance + 0.01)));
  }
  job.parallel_for(blocks.rows(), [&](size_t block, unsigned) {
    for (size_t row = block * kBlockRows; row < std::min((block + 1) * kBlockRows, features.rows()); ++row) {
      float* values = features.row(row).data();
      for (size_t i = 0; i < width; i += 4) {
        const Floats centered = load_floats(values + i) - load_floats(&scaling.means[i]);
        store_floats(values + i, centered * load_floats(&scaling.factors[i]));
      }
    }
  });
  return scaling;
}

}  // namespace n2v
