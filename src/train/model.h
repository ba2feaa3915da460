#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/matrix.h"
#include "train/fixed_matrix.h"

namespace n2v {

/// Skip-gram's two vectors per node. A pair scores `inputs[a] · contexts[b]`.
struct Model {
  FixedMatrix inputs;
  FixedMatrix contexts;
  /// Whether each node has been in a pair, with an entry for the spare row too.
  std::vector<uint8_t> trained;
  /// Whether the inputs serve as the contexts too.
  bool tied = false;
  /// Which rows keep their values, sized as `trained`, or empty if none does.
  std::vector<uint8_t> frozen_inputs;
  std::vector<uint8_t> frozen_contexts;

  [[nodiscard]] FixedMatrix& context_side() { return tied ? inputs : contexts; }
  [[nodiscard]] const FixedMatrix& context_side() const { return tied ? inputs : contexts; }

  /// Small random inputs and zero contexts. Refuses a size that cannot be trained and returned.
  static Model initial(uint32_t node_count, uint32_t dimensions, const Job& job);

  /// `input_share * inputs + context_share * contexts`, with zeros for untrained nodes.
  [[nodiscard]] Matrix blend(float input_share, float context_share) const;
};

}  // namespace n2v
