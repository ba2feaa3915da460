#include "propagate/transitions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/prefetch.h"

namespace n2v {
namespace {

using Group = TransitionMatrix::Group;

/// Four of these times any 16-bit numbers add up to a 32-bit one.
constexpr double kLargestWeight = 16383;
/// Larger matrices do not stay in the cache.
constexpr size_t kCachedBytes = 12 << 20;
constexpr size_t kGroupsAhead = 8;

/// Writes the groups of a node that has edges, and returns the sum of their weights.
double write_row(const Graph& graph, NodeIndex node, uint32_t degree, Group* group) {
  double total = 0;
  for (const ArcIndex arc : graph.arcs(node)) total += graph.target(arc) == node ? 0 : graph.weight(arc);
  const double loop = degree == 1 ? 1 : TransitionMatrix::kLoopWeight / (degree - 1 + TransitionMatrix::kLoopWeight);
  const double per_weight = ratio(1 - loop, total);

  std::array<double, 4> shares{};
  size_t count = 0;
  const auto finish_group = [&] {
    const double gain = ratio(kLargestWeight, std::ranges::max(shares) + 1e-300);
    int sum = 0;
    for (size_t i = 0; i < 4; ++i) sum += group->weights[i] = static_cast<int16_t>(std::nearbyint(shares[i] * gain));
    group++->factor = static_cast<float>(ratio(shares[0] + shares[1] + shares[2] + shares[3], sum));
    shares = {};
    count = 0;
  };
  const auto add = [&](NodeIndex target, double share) {
    if (count == 0) group->nodes.fill(target);
    group->nodes[count] = target;
    shares[count] = share;
    if (++count == 4) finish_group();
  };
  for (const ArcIndex arc : graph.arcs(node)) {
    if (graph.target(arc) != node) add(graph.target(arc), graph.weight(arc) * per_weight);
  }
  add(node, loop);
  if (count > 0) finish_group();
  return ratio(total, 1 - loop);
}

/// Sets `sums` to the weighted sum of a group's rows, or adds it to them. Rows are interleaved in pairs, so that
/// `i32x4.dot_i16x8_s` weighs and adds two of them at once.
template <bool Adds>
void weigh_rows(const Group& group, const QuantizedMatrix& vectors, Floats* sums) {
  const v128_t first_weights = wasm_v128_load32_splat(group.weights.data());
  const v128_t last_weights = wasm_v128_load32_splat(&group.weights[2]);
  const Floats factor = splat(group.factor * vectors.unit());
  const v128_t* a = vectors.row(group.nodes[0]);
  const v128_t* b = vectors.row(group.nodes[1]);
  const v128_t* c = vectors.row(group.nodes[2]);
  const v128_t* d = vectors.row(group.nodes[3]);
  const auto weigh = [&](v128_t first, v128_t last, Floats& sum) {
    const Floats part = factor * to_floats(wasm_i32x4_add(wasm_i32x4_dot_i16x8(first, first_weights),
                                                          wasm_i32x4_dot_i16x8(last, last_weights)));
    sum = Adds ? sum + part : part;
  };
  const v128_t* end = a + vectors.chunks();
#pragma clang loop unroll(disable)
  do {
    const Four<v128_t> rows{*a++, *b++, *c++, *d++};
    weigh(interleave_low(rows[0], rows[1]), interleave_low(rows[2], rows[3]), sums[0]);
    weigh(interleave_high(rows[0], rows[1]), interleave_high(rows[2], rows[3]), sums[1]);
    sums += 2;
  } while (a != end);
}

[[gnu::noinline]] void multiply_row(const Group* group, const Group* end, const QuantizedMatrix& vectors,
                                    Floats* sums) {
  weigh_rows<false>(*group, vectors, sums);
  while (++group != end) weigh_rows<true>(*group, vectors, sums);
}

[[gnu::noinline]] void prefetch_groups(std::span<const Group> groups, const QuantizedMatrix& vectors) {
  for (const Group& group : groups) prefetch_rows<4>(vectors.row(0), vectors.chunks(), vectors.chunks(), group.nodes);
}

}  // namespace

void for_row_blocks(size_t rows, const Job& job, const std::function<void(NodeIndex, NodeIndex)>& body) {
  constexpr size_t kBlocksPerReport = 64;
  const size_t blocks = ceil_div(rows, kBlockRows);
  size_t unreported = 0;
  job.parallel_for(blocks, [&](size_t block, unsigned thread) {
    if (thread == 0 && unreported++ % kBlocksPerReport == 0) job.report(kPropagating, ratio(block, blocks));
    body(block * kBlockRows, std::min(rows, (block + 1) * kBlockRows));
  });
}

void for_column_blocks(uint32_t dimensions, const Job& job, const std::function<void(Columns, const Job&)>& body) {
  constexpr uint32_t kBlockColumns = 64;
  const uint32_t blocks = ceil_div(dimensions, kBlockColumns);
  for (uint32_t block = 0; block < blocks; ++block) {
    const uint32_t first = block * dimensions / blocks;
    body({first, (block + 1) * dimensions / blocks - first}, job.part(ratio(block, blocks), ratio(block + 1, blocks)));
  }
}

TransitionMatrix::TransitionMatrix(const Graph& graph, const Job& job)
    : offsets_(graph.node_count() + 1), degrees_(graph.node_count()), stationary_(graph.node_count()) {
  for (NodeIndex node = 0; node < node_count(); ++node) {
    degrees_[node] = graph.degree(node) == 0 ? 0 : graph.degree(node) + (graph.has_arc(node, node) ? 0 : 1);
    offsets_[node + 1] = offsets_[node] + ceil_div(degrees_[node], 4);
  }
  groups_.resize(offsets_.back());
  std::vector<double> strengths(node_count());
  for_row_blocks(node_count(), job, [&](NodeIndex first, NodeIndex end) {
    for (NodeIndex node = first; node < end; ++node) {
      if (degrees_[node] > 0) strengths[node] = write_row(graph, node, degrees_[node], &groups_[offsets_[node]]);
    }
  });
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  std::ranges::transform(strengths, stationary_.begin(),
                         [&](double strength) { return static_cast<float>(ratio(strength, total)); });
}

void TransitionMatrix::multiply(const QuantizedMatrix& vectors, const Job& job, const Visit& visit) const {
  const bool is_cached = vectors.rows() * vectors.chunks() * sizeof(v128_t) <= kCachedBytes;
  for_row_blocks(node_count(), job, [&](NodeIndex first, NodeIndex end) {
    Four<Floats> sums[QuantizedMatrix::kMostDimensions / 16];  // NOLINT(modernize-avoid-c-arrays): see `Four`.
    size_t prefetched = is_cached ? offsets_[end] : offsets_[first];
    for (NodeIndex node = first; node < end; ++node) {
      if (degrees_[node] == 0) continue;
      if (prefetched < offsets_[node + 1]) {
        const size_t ahead =
            std::min<size_t>(offsets_[end], std::max<size_t>(prefetched + kGroupsAhead, offsets_[node + 1]));
        prefetch_groups(std::span(groups_).subspan(prefetched, ahead - prefetched), vectors);
        prefetched = ahead;
      }
      multiply_row(groups_.data() + offsets_[node], groups_.data() + offsets_[node + 1], vectors,
                   reinterpret_cast<Floats*>(sums));
      visit(node, {reinterpret_cast<float*>(sums), vectors.dimensions()});
    }
  });
}

}  // namespace n2v
