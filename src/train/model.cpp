#include "train/model.h"

#include <algorithm>
#include <cmath>

namespace n2v {

Model Model::initial(uint32_t node_count, uint32_t dimensions, const Job& job) {
  constexpr double kBytesPerValue = 2 * sizeof(int16_t) + sizeof(float);
  require_memory(kBytesPerValue * node_count * dimensions, "Lower dimensions, or use fewer nodes.");
  Model model{{node_count, dimensions}, {node_count, dimensions}, std::vector<uint8_t>(node_count + 1), false, {}, {}};

  // In units of the high byte. A value that rounded to 0 would give no gradient, and a small graph might never start.
  constexpr double kSmallest = 0.6;
  constexpr double kLargest = 2;
  const double unit = FixedMatrix::kHighUnit / model.inputs.one();
  constexpr uint32_t kRowsAtOnce = 256;
  job.parallel_for(ceil_div(node_count, kRowsAtOnce), [&](size_t item, unsigned) {
    std::vector<float> values(dimensions);
    const auto first = static_cast<NodeIndex>(item * kRowsAtOnce);
    for (NodeIndex node = first; node < std::min(first + kRowsAtOnce, node_count); ++node) {
      Random random = job.random("initial vector", node);
      for (float& value : values) {
        const double draw = 2 * random.uniform() - 1;
        value = static_cast<float>(unit * (std::copysign(kSmallest, draw) + (kLargest - kSmallest) * draw));
      }
      model.inputs.set_row(node, values);
    }
  });
  return model;
}

Matrix Model::blend(float input_share, float context_share) const {
  Matrix vectors = Matrix::zeros(inputs.rows(), inputs.dimensions());
  for (NodeIndex node = 0; node < inputs.rows(); ++node) {
    if (trained[node] == 0) continue;
    inputs.add_row_to(node, input_share, vectors.row(node));
    contexts.add_row_to(node, context_share, vectors.row(node));
  }
  return vectors;
}

}  // namespace n2v
