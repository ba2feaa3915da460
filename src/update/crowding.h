// Predicted vectors are smoother than trained ones, which makes them each other's nearest neighbours: the hubness of
// Radovanović, Nanopoulos and Ivanović 2010. This measures it.
#pragma once

#include <vector>

#include "core/job.h"
#include "update/layout.h"

namespace n2v {

class Crowding {
 public:
  /// Nodes with many edges are predicted most smoothly, so `placed` is split by degree into up to this many tiers.
  static constexpr uint32_t kTiers = 3;

  /// Finds the nearest `settled` and `placed` rows of `vectors` to a sample of the `placed` ones.
  Crowding(const Graph& graph, const Matrix& vectors, const Nodes& placed, const NodeSet& settled, const Job& job);

  /// Whether placed nodes make up clearly more of the ten nearest of the nodes of `tier` than of those around them in
  /// the graph. The placed rows of `vectors` may have moved a little since this was made.
  [[nodiscard]] bool is_crowded(const Matrix& vectors, uint32_t tier) const;

  [[nodiscard]] uint32_t tier_of(NodeIndex node) const;

 private:
  const Graph& graph_;
  const NodeSet& settled_;
  Nodes sample_;
  std::vector<Nodes> candidates_;
  /// These do not change as the placed rows move.
  std::vector<float> inverse_lengths_;
  /// For each of the sample.
  std::vector<double> fair_shares_;
  /// The largest degree in each tier but the last.
  std::vector<uint32_t> tier_ends_;
};

}  // namespace n2v
