// Mixing node features into vectors that were found from a graph's structure.
#pragma once

#include <vector>

#include "core/job.h"
#include "core/matrix.h"
#include "graph/graph.h"
#include "propagate/transitions.h"

namespace n2v {

/// Vectors for some of a graph's nodes.
struct NodeRows {
  Matrix vectors;
  /// The node of each row. No node is listed twice.
  std::vector<NodeIndex> nodes;
};

/// One row for each place in `known`, which marks those that were given. The others are zeros.
Matrix in_node_order(const NodeRows& given, std::vector<bool>& known);

/// As `in_node_order`, after the features are centred, balanced and reduced to at most `dimensions` columns. Their mean
/// length is 1.
Matrix prepare_features(NodeRows features, uint32_t dimensions, std::vector<bool>& known, const Job& job);

/// The most principal components of the features that `mix_features` works with.
uint32_t most_features(uint32_t dimensions);

struct FeatureOptions {
  /// The damping with which features are diffused, or a negative number to have it chosen from the graph.
  double smoothing = -1;
  /// The features' share of a vector's squared length.
  double share = 0.75;
};

/// Replaces `vectors`, whose rows have length 1 or 0, by such rows that also hold `features`. Returns the smoothing.
double mix_features(const Graph& graph, const TransitionMatrix& transitions, NodeRows features,
                    const FeatureOptions& options, Matrix& vectors, const Job& job);

}  // namespace n2v
