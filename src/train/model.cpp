#include "train/model.h"

#include <algorithm>
#include <cmath>

namespace n2v {

Model Model::initial(uint32_t node_count, uint32_t dimensions, const Job& job) {
  constexpr double kBytesPerValue = 2 * sizeof(int16_t) + sizeof(float);
  require_memory(kBytesPerValue * node_count * dimensions, "Lower dimensions, or use fewer nodes.");
  Model model{{node_count, dimensions}, {node_count, dimensions}, std::vector<uint8_t>(node_count + 1), false, {}, {}};

  constexpr double kInitialScale = 0.3;
  const double range = kInitialScale / std::sqrt(dimensions);
  constexpr uint32_t kRowsAtOnce = 256;
  job.parallel_for(ceil_div(node_count, kRowsAtOnce), [&](size_t item, unsigned) {
    std::vector<float> values(dimensions);
    const auto first = static_cast<NodeIndex>(item * kRowsAtOnce);
    for (NodeIndex node = first; node < std::min(first + kRowsAtOnce, node_count); ++node) {
      Random random = job.random("initial vector", node);
      for (float& value : values) value = static_cast<float>((2 * random.uniform() - 1) * range);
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
