#include "methods/whole_graphs.h"

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.h"
#include "core/order.h"
#include "graph/colors.h"
#include "graph/transform.h"
#include "sample/renamed_walks.h"

namespace n2v {
namespace {

/// Joins each graph's nodes to a new node with a colour of its own, by an edge as heavy as their usual one.
void add_virtual_nodes(const Graph& graph, std::span<const uint32_t> offsets, EdgeList& edges, Colors& colors) {
  const std::vector<double> strengths = out_strengths(graph);
  for (size_t index = 0; index + 1 < offsets.size(); ++index) {
    for (NodeIndex node = offsets[index]; node < offsets[index + 1]; ++node) {
      edges.add(node, edges.node_count, graph.degree(node) > 0 ? strengths[node] / graph.degree(node) : 1);
    }
    ++edges.node_count;
    colors.values.insert(colors.values.end(), colors.per_node, colors.count++);
  }
}

/// A node's vector is the mean of its colours' vectors.
Matrix pool(const Matrix& vectors, const Colors& colors, std::span<const uint32_t> offsets, Pooling pooling) {
  Matrix pooled = Matrix::zeros(offsets.size() - 1, vectors.dimensions);
  for (size_t index = 0; index < pooled.rows(); ++index) {
    const size_t first = pooling == Pooling::kVirtualNode ? offsets.back() + index : offsets[index];
    const size_t count = pooling == Pooling::kVirtualNode ? 1 : offsets[index + 1] - first;
    const auto share = static_cast<float>(ratio(1, colors.per_node * (pooling == Pooling::kMean ? count : 1)));
    // Adding in order of colour gives the same bytes however a graph's nodes are numbered.
    const auto own = std::span(colors.values).subspan(first * colors.per_node, count * colors.per_node);
    for (const uint32_t place : ascending_order(std::vector<double>(own.begin(), own.end()))) {
      add_scaled(pooled.row(index), share, vectors.row(own[place]));
    }
  }
  return pooled;
}

/// Sums grow with the graphs' size. This factor gives them the spread that suits a classifier's default penalty.
float scale_for(Matrix sums) {
  constexpr double kSpread = 20;
  constexpr double kLongest = 100;
  const double size = norm(sums.values);
  center(sums);
  return static_cast<float>(ratio(std::sqrt(sums.rows()), std::max(norm(sums.values) / kSpread, size / kLongest)));
}

}  // namespace

Embedding embed_graphs(const Collection& collection, Pooling pooling, uint32_t depth, const WalkOptions& walks,
                       const SkipGramOptions& options, const Job& job) {
  constexpr double kColoringShare = 0.03;
  EdgeList edges = with_relative_weights(collection.edges);
  const Graph plain(edges);
  Colors colors = color_nodes(plain, collection.labels, depth, job.part(0, kColoringShare));

  edges.weights.resize(edges.sources.size(), 1);
  if (pooling == Pooling::kVirtualNode) add_virtual_nodes(plain, collection.offsets, edges, colors);
  // A loop lets an isolated node's colours be trained, so that it counts in its graph.
  for (NodeIndex node = 0; node < plain.node_count(); ++node) {
    if (plain.degree(node) == 0) edges.add(node, node, 1);
  }
  const Graph graph(edges);
  const Walker walker(graph, walks, {1, 1}, job.seed());
  Embedding embedding =
      embed_walks(RenamedWalks(walker, colors.values, colors.count, job.seed()), options, job.part(kColoringShare, 1));
  if (pooling != Pooling::kVirtualNode) {
    scale(embedding.vectors.values, scale_for(pool(embedding.vectors, colors, collection.offsets, Pooling::kSum)));
  }
  embedding.vectors = pool(embedding.vectors, colors, collection.offsets, pooling);
  return embedding;
}

}  // namespace n2v
