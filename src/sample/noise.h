#pragma once

#include <span>
#include <utility>
#include <vector>

#include "graph/graph.h"
#include "sample/alias.h"

namespace n2v {

/// Draws negatives from some of the nodes.
class NoiseDistribution {
 public:
  NoiseDistribution(std::vector<NodeIndex> nodes, std::span<const double> weights)
      : nodes_(std::move(nodes)), table_(weights) {}
  NodeIndex draw(Random& random) const { return nodes_[table_.draw(random)]; }

 private:
  std::vector<NodeIndex> nodes_;
  AliasTable table_;
};

}  // namespace n2v
