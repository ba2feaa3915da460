#include "sample/covering_walks.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "graph/transform.h"
#include "sample/visits.h"

namespace n2v {

CoveringWalks::CoveringWalks(const Graph& graph, const WalkOptions& options, const WalkBias& bias, uint32_t window,
                             bool extra, uint64_t seed)
    : forward_(graph, options, bias, seed),
      short_length_(std::min(options.walk_length, window + 1)),
      usual_length_(options.walk_length) {
  const auto is_sink = [&](NodeIndex node) { return graph.degree(node) == 0; };
  if (graph.directed() && std::ranges::any_of(std::views::iota(0U, graph.node_count()), is_sink)) {
    backward_.emplace(reversed_.emplace(reversed(graph)), WalkOptions{short_length_, options.walks_per_node},
                      WalkBias{1, 1}, seed);
  }
  if (extra) plan_extra_walks(graph, options);
}

void CoveringWalks::plan_extra_walks(const Graph& graph, const WalkOptions& options) {
  const std::vector<double> strengths = out_strengths(graph);
  if (!std::isfinite(std::accumulate(strengths.begin(), strengths.end(), 0.0))) return;
  const std::vector<double> visits = expected_visits(graph, options.walk_length);
  // A node's fair share is `walk_length` visits. In an undirected graph it is only short of that for want of edges,
  // which leaves it little to learn, so there it must be all but unvisited.
  const double enough = graph.directed() ? options.walk_length : 1;
  const auto shortfall = [&](NodeIndex node) { return std::max(0.0, 1 - visits[node] / enough); };
  const auto has_edge = [&](NodeIndex node) {
    return graph.degree(node) + (reversed_ ? reversed_->degree(node) : 0) > 0;
  };
  const auto nodes = std::views::iota(0U, graph.node_count());
  if (std::ranges::none_of(nodes, [&](NodeIndex node) { return has_edge(node) && shortfall(node) > 0; })) return;

  const std::vector<double> ahead = expected_lengths(graph, short_length_);
  const std::vector<double> behind = reversed_ ? expected_lengths(*reversed_, short_length_) : ahead;
  double steps = options.walks_per_node * std::accumulate(visits.begin(), visits.end(), 0.0);
  uint64_t count = 0;
  for (const NodeIndex node : nodes) {
    const double wanted = has_edge(node) ? shortfall(node) * options.walks_per_node * options.walk_length : 0;
    count += std::llround(wanted / (graph.degree(node) > 0 ? ahead[node] : behind[node]));
    steps += wanted;
    extra_ends_.push_back(count);
  }
  usual_length_ = std::max(2U, static_cast<uint32_t>(ratio(steps, walk_count())));
}

Walks CoveringWalks::covering(std::span<const uint64_t> numbers, uint32_t length) const {
  Walks forward = forward_.walks(numbers, length);
  if (!backward_) return forward;
  std::vector<uint64_t> stuck;
  for (size_t walk = 0; walk < forward.size(); ++walk) {
    if (forward[walk].size() == 1) stuck.push_back(numbers[walk]);
  }
  // Pairs are taken on both sides of a node, so the order within a walk does not matter.
  const Walks backward = backward_->walks(stuck);
  Walks all;
  for (size_t walk = 0, used = 0; walk < forward.size(); ++walk) {
    all.add(forward[walk].size() == 1 ? backward[used++] : forward[walk]);
  }
  return all;
}

Walks CoveringWalks::walks(std::span<const uint64_t> numbers) const {
  if (extra_ends_.empty()) return covering(numbers, forward_.usual_length());
  const uint64_t own_count = forward_.walk_count();
  std::vector<uint64_t> own;
  std::vector<uint64_t> extra;
  for (const uint64_t number : numbers) {
    if (number < own_count) {
      own.push_back(number);
    } else {
      // A number of `Walker`'s that starts at the right node, and that no other walk has.
      const uint64_t start = std::ranges::upper_bound(extra_ends_, number - own_count) - extra_ends_.begin();
      extra.push_back(own_count + (extra_ends_[start] - (number - own_count)) * node_count() + start);
    }
  }
  const Walks long_walks = covering(own, forward_.usual_length());
  const Walks short_walks = covering(extra, short_length_);
  Walks all;
  for (size_t long_used = 0, short_used = 0; const uint64_t number : numbers) {
    all.add(number < own_count ? long_walks[long_used++] : short_walks[short_used++]);
  }
  return all;
}

double CoveringWalks::short_walk_share() const {
  constexpr uint32_t kSample = 1024;
  if (!backward_) return 0;
  const uint32_t half = ceil_div(forward_.usual_length(), 2);
  double cut_short = 0;
  for (uint64_t drawn = 0; drawn < kSample; ++drawn) {
    const uint64_t number = drawn * node_count() + drawn * node_count() / kSample;
    cut_short += covering({&number, 1}, half)[0].size() < half ? 1 : 0;
  }
  return cut_short / kSample;
}

}  // namespace n2v
