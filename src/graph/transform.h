#pragma once

#include <vector>

#include "graph/graph.h"

namespace n2v {

/// The largest weight becomes 1, so that sums of weights cannot overflow.
EdgeList with_relative_weights(EdgeList edges);

/// A self-loop says nothing of how its node relates to others, and a heavy one drowns the edges that do. So each is
/// kept to the weight of its node's heaviest other outgoing edge or, with `drop`, removed. A loop that is its node's
/// only edge stays, so that the node gets a vector, and becomes as light as the graph's lightest edge.
EdgeList limit_loops(EdgeList edges, bool drop = false);

/// Every edge leads both ways, with relative weights.
Graph undirected_graph(EdgeList edges);

/// Every arc leads the other way.
Graph reversed(const Graph& graph);

/// The sum of the weights that leave, or reach, each node.
std::vector<double> out_strengths(const Graph& graph);
std::vector<double> in_strengths(const Graph& graph);

}  // namespace n2v
