#include "links/item_similarity.h"

#include <cmath>

#include "links/paths.h"

namespace n2v {

std::vector<Scored> ItemSimilarity::find(NodeIndex target, SparseAccumulator& sums) const {
  constexpr size_t kListLength = 160;
  constexpr Budget kBudget{1024, 16'000};
  const Scores shared = two_steps(graph_, {target}, Traversal::kIn, Traversal::kOut, kBudget, sums);
  const std::vector<float>& inv_sqrt_degree = graph_[Traversal::kIn].inv_sqrt_degree;
  std::vector<Scored> list(shared.nodes.size());
  for (size_t i = 0; i < list.size(); ++i) {
    const NodeIndex node = shared.nodes[i];
    list[i] = {node == target ? 0 : shared.values[i][2] * std::sqrt(inv_sqrt_degree[node]), node};
  }
  keep_highest(list, kListLength);
  return {list.begin(), list.end()};
}

std::span<const Scored> ItemSimilarity::list_of(NodeIndex target, SparseAccumulator& sums, std::vector<Scored>& spare) {
  constexpr size_t kMostCached = 1 << 24;
  std::vector<Scored>& list = lists_[target];
  if (states_[target] == State::kCached) return list;
  spare = find(target, sums);
  State absent = State::kAbsent;
  if (cached_size_ > kMostCached || !states_[target].compare_exchange_strong(absent, State::kBeingStored)) return spare;
  cached_size_ += spare.size();
  list.swap(spare);
  states_[target] = State::kCached;
  return list;
}

[[gnu::noinline]] Scores ItemSimilarity::scores(Source source, SparseAccumulator& sums) {
  constexpr size_t kMostTargets = 256;
  const std::vector<float>& inv_sqrt_degree = graph_[Traversal::kIn].inv_sqrt_degree;
  const std::span<const NodeIndex> neighbors = source.neighbors(graph_, Traversal::kOut);
  std::vector<Scored> targets(neighbors.size());
  for (size_t i = 0; i < targets.size(); ++i) targets[i] = {inv_sqrt_degree[neighbors[i]], neighbors[i]};
  keep_highest(targets, kMostTargets);

  std::vector<std::vector<Scored>> spares(targets.size());
  std::vector<std::span<const Scored>> lists(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) lists[i] = list_of(targets[i].index, sums, spares[i]);
  for (size_t i = 0; i < targets.size(); ++i) {
    const float x = targets[i].score;
    float rank = 5;
    for (const auto [shared, node] : lists[i]) {
      const float share = shared * shared * x * x;
      const float square = share * inv_sqrt_degree[node];
      sums.add(node, Floats{1 / rank++, share * x * x, square, square * square});
    }
  }
  return sums.take();
}

}  // namespace n2v
