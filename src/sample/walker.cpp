#include "sample/walker.h"

#include <numeric>
#include <utility>

namespace n2v {
namespace {

/// Moves each trail one step by weight alone, and drops those that then cannot go on.
[[gnu::noinline]] void step_by_weight(const StepLaw& law, std::vector<Trail*>& trails) {
  for (Trail* trail : trails) {
    trail->last[1] = law.first_step(*trail->last, trail->random);
    ++trail->last;
  }
  std::erase_if(trails, [&](const Trail* trail) { return !trail->can_go_on(law.graph()); });
}

}  // namespace

Walker::Walker(const Graph& graph, const WalkOptions& options, const WalkBias& bias, uint64_t seed,
               std::vector<NodeIndex> starts)
    : graph_(graph), options_(options), law_(graph, bias), board_(law_), seed_(seed), starts_(std::move(starts)) {
  if (!starts_.empty()) return;
  starts_.resize(graph.node_count());
  std::iota(starts_.begin(), starts_.end(), 0);
}

Walks Walker::walks(std::span<const uint64_t> numbers, uint32_t limit) const {
  std::vector<NodeIndex> grid(numbers.size() * limit);
  std::vector<Trail> trails;
  trails.reserve(numbers.size());
  std::vector<Trail*> going;
  for (NodeIndex* start = grid.data(); const uint64_t number : numbers) {
    *start = starts_[number % starts_.size()];
    trails.push_back({{seed_, "walk", number}, start, start + limit});
    if (trails.back().can_go_on(graph_)) going.push_back(&trails.back());
    start += limit;
  }

  const bool unbiased = law_.back() == 1 && law_.away() == 1;
  do step_by_weight(law_, going);
  while (unbiased && !going.empty());
  board_.finish(going);

  Walks walks;
  walks.nodes.reserve(grid.size());
  for (size_t walk = 0; walk < numbers.size(); ++walk) walks.add({&grid[walk * limit], trails[walk].last + 1});
  return walks;
}

}  // namespace n2v
