#include "sample/walker.h"

#include <numeric>
#include <utility>

namespace n2v {
namespace {

/// Moves each walk one step by weight alone, and drops those that then cannot go on.
[[gnu::noinline]] void step_by_weight(const TransitionModel& transitions, std::vector<PartialWalk*>& partial_walks) {
  for (PartialWalk* walk : partial_walks) {
    walk->last[1] = transitions.first_step(*walk->last, walk->random);
    ++walk->last;
  }
  std::erase_if(partial_walks, [&](const PartialWalk* walk) { return !walk->can_continue(transitions.graph()); });
}

}  // namespace

Walker::Walker(const Graph& graph, const WalkOptions& options, const WalkBias& bias, uint64_t seed,
               std::vector<NodeIndex> starts)
    : graph_(graph),
      options_(options),
      transitions_(graph, bias),
      sampler_(transitions_),
      seed_(seed),
      starts_(std::move(starts)) {
  if (!starts_.empty()) return;
  starts_.resize(graph.node_count());
  std::iota(starts_.begin(), starts_.end(), 0);
}

Walks Walker::walks(std::span<const uint64_t> numbers, uint32_t limit) const {
  std::vector<NodeIndex> grid(numbers.size() * limit);
  std::vector<PartialWalk> partial_walks;
  partial_walks.reserve(numbers.size());
  std::vector<PartialWalk*> going;
  for (NodeIndex* start = grid.data(); const uint64_t number : numbers) {
    *start = starts_[number % starts_.size()];
    partial_walks.push_back({{seed_, "walk", number}, start, start + limit});
    if (partial_walks.back().can_continue(graph_)) going.push_back(&partial_walks.back());
    start += limit;
  }

  const bool unbiased = transitions_.back() == 1 && transitions_.away() == 1;
  do step_by_weight(transitions_, going);
  while (unbiased && !going.empty());
  sampler_.finish(going);

  Walks walks;
  walks.nodes.reserve(grid.size());
  for (size_t walk = 0; walk < numbers.size(); ++walk) walks.add({&grid[walk * limit], partial_walks[walk].last + 1});
  return walks;
}

}  // namespace n2v
