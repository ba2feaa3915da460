#pragma once

#include <cstdint>
#include <vector>

#include "sample/alias.h"
#include "sample/pair_source.h"
#include "sample/transition_model.h"

namespace n2v {

struct HopDistribution {
  /// How often each node is the input. It is 0 for a node with no way out, and positive for some node.
  std::vector<double> inputs;
  /// See `PairSource::popularity`.
  std::vector<double> popularity;
  /// The chance that the context is 1, 2, … steps from the input.
  std::vector<double> hops;
};

/// Pairs of a drawn node and the end of a short walk from it, which stops early at a node with no way out.
class HopPairs final : public PairSource {
 public:
  /// About `count` pairs. `graph` and its `steps` must outlive this.
  HopPairs(const Graph& graph, const TransitionModel& steps, HopDistribution distribution, double count, uint64_t seed);

  [[nodiscard]] uint32_t window() const override { return 1; }
  [[nodiscard]] std::span<const double> popularity() const override { return distribution_.popularity; }
  [[nodiscard]] std::span<const double> frequency() const override { return distribution_.inputs; }
  [[nodiscard]] uint64_t piece_count() const override { return piece_count_; }
  void fill(uint64_t number, Piece& piece) const override;

 private:
  const Graph& graph_;
  const TransitionModel& steps_;
  HopDistribution distribution_;
  AliasTable inputs_;
  AliasTable hops_;
  uint32_t batch_inputs_;
  uint64_t piece_count_;
  uint64_t seed_;
};

}  // namespace n2v
