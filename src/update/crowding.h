// Predicted vectors are smoother than trained ones, which makes them each other's nearest neighbours: the hubness of
// Radovanović, Nanopoulos and Ivanović 2010. This measures it.
#pragma once

#include <vector>

#include "core/job.h"
#include "update/layout.h"

namespace n2v {

class Crowding {
 public:
  /// Finds the nearest `settled` and `placed` rows of `vectors` to a sample of the `placed` ones.
  Crowding(const Graph& graph, const Matrix& vectors, const Nodes& placed, const NodeSet& settled, const Job& job);

  /// Whether placed nodes make up clearly more of a placed node's ten nearest than of the nodes around it in the graph.
  /// The placed rows of `vectors` may have moved a little since this was made.
  [[nodiscard]] bool is_crowded(const Matrix& vectors) const;

 private:
  const NodeSet& settled_;
  Nodes sample_;
  std::vector<Nodes> candidates_;
  /// These do not change as the placed rows move.
  std::vector<float> inverse_lengths_;
  double fair_share_ = 0;
};

}  // namespace n2v
