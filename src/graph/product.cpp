#include "graph/product.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/simd.h"

namespace n2v {
namespace {

/// The arcs from `first` up to `end`, and a factor for their weights.
struct Arcs {
  const Graph& graph;
  ArcIndex first;
  ArcIndex end;
  double factor;
};

/// Adds the targets' vectors to `row`, `Count` registers at a time from `column` on. Returns the first column left
/// over.
template <class Value, size_t Count>
size_t add_columns(const Arcs& arcs, const Matrix& vectors, size_t column, float* row) {
  using Values = std::array<Value, Count>;
  constexpr size_t kColumns = sizeof(Values) / sizeof(float);
  const auto add = [](Values& sums, float weight, const float* from) {
    Values values;
    std::memcpy(&values, from, sizeof values);
    for (size_t i = 0; i < Count; ++i) sums[i] += weight * values[i];
  };
  for (; column + kColumns <= vectors.dimensions; column += kColumns) {
    Values sums{};
    for (ArcIndex arc = arcs.first; arc < arcs.end; ++arc) {
      add(sums, static_cast<float>(arcs.graph.weight(arc) * arcs.factor), &vectors.row(arcs.graph.target(arc))[column]);
    }
    add(sums, 1, row + column);
    std::memcpy(row + column, &sums, sizeof sums);
  }
  return column;
}

[[gnu::noinline]] void sum_rows(const Graph& graph, NodeIndex first, NodeIndex end, const Matrix& vectors, bool mean,
                                Matrix& sums) {
  // Adding a hub's neighbours in groups keeps rounding errors small.
  constexpr ArcIndex kArcsAtOnce = 128;
  for (NodeIndex node = first; node < end; ++node) {
    double total = 0;
    if (mean) {
      for (const ArcIndex arc : graph.arcs(node)) total += graph.weight(arc);
    }
    float* row = sums.row(node).data();
    const ArcIndex last = graph.first_arc(node + 1);
    for (ArcIndex arc = graph.first_arc(node); arc < last; arc += kArcsAtOnce) {
      const Arcs arcs{graph, arc, std::min(arc + kArcsAtOnce, last), mean ? 1 / total : 1};
      size_t column = add_columns<Floats, 8>(arcs, vectors, 0, row);
      column = add_columns<Floats, 4>(arcs, vectors, column, row);
      column = add_columns<Floats, 1>(arcs, vectors, column, row);
      add_columns<float, 1>(arcs, vectors, column, row);
    }
  }
}

}  // namespace

Matrix neighbor_sums(const Graph& graph, const Matrix& vectors, const Job& job, bool mean) {
  constexpr uint32_t kBlockRows = 128;
  Matrix sums = Matrix::zeros(graph.node_count(), vectors.dimensions);
  job.parallel_for(ceil_div(graph.node_count(), kBlockRows), [&](size_t block, unsigned) {
    const size_t end = std::min<size_t>((block + 1) * kBlockRows, graph.node_count());
    sum_rows(graph, block * kBlockRows, end, vectors, mean, sums);
  });
  return sums;
}

}  // namespace n2v
