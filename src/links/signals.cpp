#include "links/signals.h"

#include <utility>

#include "links/paths.h"
#include "links/regression.h"

namespace n2v {

std::vector<Signal> signals_of(const LinkGraph& graph, ItemSimilarity& similar, Source source,
                               SparseAccumulator& sums) {
  using enum Traversal;
  constexpr Budget kSecondStep{4096, 48'000};
  constexpr Budget kLaterStep{100, 3000};
  constexpr size_t kFew = 30;
  const Budget third_budget = graph.is_large() ? Budget{300, 11'000} : Budget{400, 24'000};
  const size_t many = graph.is_large() ? 70 : 100;
  const GraphShape& shape = graph.shape();

  std::vector<Signal> signals;
  signals.reserve(16);
  const auto add = [&](Scores scores, size_t candidates, bool has_magnitudes = false) {
    signals.push_back({std::move(scores), candidates, has_magnitudes});
  };
  // In a two-mode graph, an even number of steps ends on the source's own side.
  const auto add_even = [&](Scores scores, size_t candidates, bool has_magnitudes = false) {
    if (!shape.two_mode()) add(std::move(scores), candidates, has_magnitudes);
  };
  /// Adds the scores after three steps and after two. `back` is the reverse of `third`.
  const auto follow = [&](Traversal first, Traversal second, Traversal third, Traversal back, size_t candidates) {
    Scores two = two_steps(graph, source, first, second, kSecondStep, sums);
    Frontier frontier = frontier_of(two, source, graph[third], third_budget);
    add(third_step(frontier, graph[back], sums), candidates, candidates == many);
    add_even(std::move(two), candidates, candidates == many);
    return frontier;
  };

  const Frontier similar_rows = follow(kAny, kAny, kAny, kAny, many);
  const Adjacency& any = graph[kAny];
  const bool needs_long_paths = !graph.is_large() || signals[0].scores.nodes.size() < 4 * many;
  const Scores none;
  Scores four =
      later_step(frontier_of(needs_long_paths ? signals[0].scores : none, source, any, kLaterStep), any, sums);
  add(later_step(frontier_of(four, source, any, kLaterStep), any, sums), kFew);
  add_even(std::move(four), kFew);

  add(regress_on(shape.directed ? follow(kOut, kIn, kOut, kIn, many) : similar_rows, graph[kIn], sums), many, true);
  add(similar.scores(source, sums), many, true);
  if (shape.directed) {
    follow(kOut, kOut, kIn, kOut, kFew);
    follow(kIn, kOut, kOut, kIn, kFew);
    add_even(two_steps(graph, source, kIn, kIn, kSecondStep, sums), kFew);
  }
  if (shape.weighted) follow(kWeightedOut, kWeightedIn, kWeightedOut, kIn, kFew);
  return signals;
}

}  // namespace n2v
