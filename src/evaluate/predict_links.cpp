#include <algorithm>
#include <cmath>

#include "analysis/logistic_regression.h"
#include "analysis/points.h"
#include "analysis/tile.h"
#include "analysis/top_k.h"
#include "evaluate/link_prediction.h"

namespace n2v {
namespace {

/// Streams all pairs past lists of the best, a tile against a tile.
struct LinkSearch {
  [[nodiscard]] bool is_listed_reversed(NodeIndex source, NodeIndex target) const {
    return unordered && !once && source > target && filter[source] != 0;
  }

  /// Offers `best` the non-edges from `source` to the rows of `targets` from `first` on.
  [[gnu::noinline]] void offer(NodeIndex source, const Tile& targets, size_t first, const float* bounds,
                               TopK& best) const {
    const std::span<const NodeIndex> rows = targets.rows();
    for (size_t j = first; j < rows.size(); ++j) {
      if (bounds[j] < best.threshold()) continue;
      if (is_listed_reversed(source, rows[j])) continue;
      const float score = scorer.score(source, rows[j]);
      if (score >= best.threshold() && non_edges.contains(source, rows[j])) best.offer({score, source, rows[j]});
    }
  }

  /// One list for each source, or if `overall` one for each thread, whose best are the same however tiles are dealt.
  [[nodiscard]] std::vector<TopK> run(std::span<const NodeIndex> sources, std::span<const NodeIndex> targets,
                                      uint32_t k, const Job& job) const {
    const std::vector<Tile> from = Tile::cover(Directions(scorer.left()), sources);
    const std::vector<Tile> to = Tile::cover(Directions(scorer.right()), targets);
    std::vector<TopK> lists(overall ? job.threads() : sources.size(), TopK(k));
    job.parallel_for("ranking links", from.size(), [&](size_t a, unsigned thread) {
      std::vector<float> bounds(Tile::kRows * Tile::kRows, INFINITY);
      for (size_t b = once ? a : 0; b < to.size(); ++b) {
        if (scorer.is_product()) from[a].bound_products(to[b], bounds);
        for (size_t i = 0; i < from[a].rows().size(); ++i) {
          TopK& best = lists[overall ? thread : a * Tile::kRows + i];
          offer(from[a].rows()[i], to[b], once && a == b ? i : 0, &bounds[i * Tile::kRows], best);
        }
      }
    });
    return lists;
  }

  const LinkScorer& scorer;
  const NonEdges& non_edges;
  std::span<const uint8_t> filter;
  bool overall;
  /// Whether a pair is listed in one order only.
  bool unordered;
  /// Whether a pair is met in one order only.
  bool once;
};

}  // namespace

PredictedLinks predict_links(const Graph& graph, std::span<const uint32_t> types, NodeVectors nodes,
                             std::vector<NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                             const LinkOptions& options, const Job& job) {
  LinkScorer scorer(std::move(nodes), options.op, graph.directed());
  const auto is_untrained = [&](NodeIndex node) { return !scorer.is_trained(node); };
  std::vector<NodeIndex> trained = indices(graph.node_count());
  std::erase_if(trained, is_untrained);
  const bool overall = sources.empty();
  if (overall) sources = trained;
  std::erase_if(sources, is_untrained);
  const double pairs = static_cast<double>(sources.size()) * trained.size();
  require_memory(50 * std::min(pairs, static_cast<double>(k) * (overall ? job.threads() : sources.size())), "Lower k.");

  const NonEdges non_edges(graph, types);
  const NodePairs edges = links_of(graph);
  const size_t examples = std::min(edges.size(), LinkScorer::kMostExamples);
  const NodePairs negatives = non_edges.sample(examples, trained, job.random("non-edges"));
  if (negatives.size() == 0) return {};
  scorer.learn(edges, negatives, options.penalty, job.part(0, 0.2));

  const bool unordered = overall && !graph.directed();
  const LinkSearch search{scorer, non_edges, filter, overall, unordered, unordered && filter.empty()};
  std::erase_if(trained, [&](NodeIndex node) { return !filter.empty() && filter[node] == 0; });
  std::vector<TopK> lists = search.run(sources, trained, k, job.part(0.2, 1));
  for (; overall && lists.size() > 1; lists.pop_back()) {
    for (const ScoredPair& pair : lists.back().pairs()) lists.front().offer(pair);
  }

  PredictedLinks links;
  for (TopK& list : lists) {
    for (const auto& [score, source, target] : list.take()) {
      links.pairs.add(source, target);
      links.scores.push_back(options.op == EdgeOperator::kDot ? score : sigmoid(double{score} + scorer.bias()));
    }
  }
  return links;
}

}  // namespace n2v
