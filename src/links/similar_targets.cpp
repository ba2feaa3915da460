#include "links/similar_targets.h"

#include <cmath>

#include "links/paths.h"

namespace n2v {

std::vector<Scored> SimilarTargets::find(NodeIndex target, SparseSums& sums) const {
  constexpr size_t kListLength = 160;
  constexpr Budget kBudget{1024, 16'000};
  const Scores shared = two_steps(graph_, {target}, Way::kIn, Way::kOut, kBudget, sums);
  const std::vector<float>& damping = graph_[Way::kIn].damping;
  std::vector<Scored> list(shared.nodes.size());
  for (size_t i = 0; i < list.size(); ++i) {
    const NodeIndex node = shared.nodes[i];
    list[i] = {node == target ? 0 : shared.values[i][2] * std::sqrt(damping[node]), node};
  }
  keep_highest(list, kListLength);
  return {list.begin(), list.end()};
}

std::span<const Scored> SimilarTargets::list_of(NodeIndex target, SparseSums& sums, std::vector<Scored>& spare) {
  constexpr size_t kMostKept = 1 << 24;
  std::vector<Scored>& list = lists_[target];
  if (const std::scoped_lock lock(mutex_); !list.empty()) return list;
  spare = find(target, sums);
  const std::scoped_lock lock(mutex_);
  if (!list.empty() || kept_ > kMostKept) return spare;
  kept_ += spare.size();
  list.swap(spare);
  return list;
}

[[gnu::noinline]] Scores SimilarTargets::scores(Source source, SparseSums& sums) {
  constexpr size_t kMostTargets = 256;
  const std::vector<float>& damping = graph_[Way::kIn].damping;
  std::vector<Scored> targets;
  for (const NodeIndex target : source.neighbors(graph_, Way::kOut)) targets.push_back({damping[target], target});
  keep_highest(targets, kMostTargets);

  std::vector<std::vector<Scored>> spares(targets.size());
  std::vector<std::span<const Scored>> lists(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) lists[i] = list_of(targets[i].index, sums, spares[i]);
  for (size_t i = 0; i < targets.size(); ++i) {
    const float x = targets[i].score;
    float rank = 5;
    for (const auto [shared, node] : lists[i]) {
      const float share = shared * shared * x * x;
      const float square = share * damping[node];
      sums.add(node, Floats{1 / rank++, share * x * x, square, square * square});
    }
  }
  return sums.take();
}

}  // namespace n2v
