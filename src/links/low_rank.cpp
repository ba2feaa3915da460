#include "links/low_rank.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/linear_algebra.h"
#include "graph/product.h"
#include "graph/transform.h"
#include "methods/singular_vectors.h"

namespace n2v {
namespace {

/// Adding to each degree keeps tiny components from taking the leading vectors (Qin and Rohe 2013).
float root_degree(const Graph& graph, NodeIndex node) {
  return std::sqrt(static_cast<float>(graph.degree(node) + 2));
}

/// The dot products of the first eighth, quarter and half of two rows, and of the whole.
Floats leading_products(const float* a, const float* b) {
  Floats sums{};
  Four<Floats> parts;
  uint32_t column = 0;
#pragma GCC unroll 4
  for (uint32_t part = 0; part < 4; ++part) {
    for (; column < kBasisRank >> (3 - part); column += 4) sums += load_floats(a + column) * load_floats(b + column);
    parts[part] = sums;
  }
  return sum_each(parts);
}

}  // namespace

// An undirected two-mode matrix holds the biadjacency block twice. Only that block is decomposed, with the smaller side
// as its columns.
Matrix low_rank_basis(const LinkGraph& graph, const Job& job) {
  const uint32_t products = graph.is_large() ? 2 : 6;
  const GraphShape& shape = graph.shape();
  const bool one_block = shape.two_mode() && !shape.directed;
  const uint8_t narrow = 2 * std::ranges::count(shape.sides, 1) < std::ssize(shape.sides) ? 1 : 0;
  const auto is_column = [&](NodeIndex node) { return !one_block || shape.sides[node] == narrow; };

  std::vector<uint32_t> places(graph.node_count());
  std::array<uint32_t, 2> counts{};
  for (const NodeIndex node : graph.by_popularity()) places[node] = counts[is_column(node) ? 0 : 1]++;
  EdgeList entries{std::max(counts[0], counts[1]), true, {}, {}, {}};
  for (const NodeIndex row : graph.by_popularity()) {
    for (const NodeIndex column : graph[Traversal::kOut].neighbors(row)) {
      const float divisor = root_degree(graph[Traversal::kOut], row) * root_degree(graph[Traversal::kIn], column);
      if (is_column(column)) entries.add(places[row], places[column], 1 / divisor);
    }
  }
  Matrix basis = Matrix::zeros(graph.node_count(), kBasisRank);
  if (entries.sources.empty()) return basis;

  const Graph forward(entries);
  const Graph backward = reversed(forward);
  const auto times = [&](const Matrix& block) {
    job.report("finding groups", 0);
    return neighbor_sums(forward, block, job);
  };
  const auto transposed_times = [&](const Matrix& block) {
    Matrix product = neighbor_sums(backward, block, job);
    product.values.resize(size_t{counts[0]} * product.dimensions);
    return product;
  };
  // A basis as wide as the matrix would reconstruct it exactly, and suggest nothing.
  const uint32_t rank = std::clamp(counts[0] / 4, 1U, kBasisRank);
  const auto [values, right, converged] =
      singular_vectors({counts[0], times, transposed_times, {}}, rank, job, products);
  const Matrix left = one_block ? times(right) : Matrix();
  for (const NodeIndex node : graph.by_popularity()) {
    for (uint32_t i = 0; i < rank && values[i] > 1e-3; ++i) {
      basis.row(node)[i] =
          is_column(node) ? right.row(places[node])[i] : left.row(places[node])[i] / static_cast<float>(values[i]);
    }
  }
  return basis;
}

LowRankBasis::LowRankBasis(const LinkGraph& graph, Matrix rows)
    : rows(std::move(rows)), squares(graph.node_count()), root_degrees(graph.node_count()) {
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    const float* row = this->rows.row(node).data();
    squares[node] = leading_products(row, row);
    root_degrees[node] = root_degree(graph[Traversal::kIn], node);
  }
}

LowRankProjection::LowRankProjection(const LowRankBasis& basis, std::span<const NodeIndex> neighbors)
    : basis_(basis), sum_(kBasisRank) {
  for (const NodeIndex node : neighbors) add_scaled(sum_, 1 / basis.root_degrees[node], basis.rows.row(node));
  squares_ = leading_products(sum_.data(), sum_.data());
}

LowRankProjection::Match LowRankProjection::match(NodeIndex target) const {
  const Floats products = leading_products(basis_.rows.row(target).data(), sum_.data());
  return {products * basis_.root_degrees[target], products / sqrt(basis_.squares[target] * squares_ + 1e-20F)};
}

}  // namespace n2v
