#include "links/sparse_accumulator.h"

#include <algorithm>
#include <utility>

namespace n2v {

[[gnu::noinline]] void SparseAccumulator::scatter(const Graph& graph, NodeIndex node, size_t limit, Floats values) {
  const std::span<const NodeIndex> targets = graph.neighbors(node).first(std::min<size_t>(limit, graph.degree(node)));
  // Local copies stay in registers, where members would be read again after each store.
  Floats* const sums = sums_.data();
  NodeIndex* end = &reached_[count_];
  const auto add = [&](NodeIndex target, Floats more) {
    const Floats before = sums[target];
    *end = target;
    end += is_new(before);
    sums[target] = before + more;
  };
  if (graph.weighted()) {
    const double* weight = graph.weights(node).data();
    for (const NodeIndex target : targets) add(target, values * static_cast<float>(*weight++));
  } else {
    for (const NodeIndex target : targets) add(target, values);
  }
  count_ = end - reached_.data();
}

[[gnu::noinline]] Scores SparseAccumulator::take() {
  const std::span<const NodeIndex> nodes(reached_.data(), std::exchange(count_, 0));
  Scores scores{{nodes.begin(), nodes.end()}, std::vector<Floats>(nodes.size())};
  Floats* value = scores.values.data();
  Floats* const sums = sums_.data();
  for (const NodeIndex node : nodes) *value++ = std::exchange(sums[node], Floats{});
  return scores;
}

}  // namespace n2v
