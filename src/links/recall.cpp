#include "links/recall.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/points.h"
#include "links/paths.h"
#include "links/source_loop.h"

namespace n2v {
namespace {

enum class Baseline : uint8_t { kPopular, kResourceAllocation, kThreeStep };

/// Sets each node's second score to the baseline's.
Scores baseline_scores(Baseline baseline, const LinkGraph& graph, Source source, SparseAccumulator& sums) {
  // This is exact on most graphs, and keeps the work from growing with the square of a hub's degree.
  constexpr Budget kBudget{1 << 14, 1 << 18};
  if (baseline == Baseline::kPopular) return {};
  if (baseline == Baseline::kResourceAllocation)
    return two_steps(graph, source, Traversal::kOut, Traversal::kOut, kBudget, sums);
  const Scores two = two_steps(graph, source, Traversal::kOut, Traversal::kIn, kBudget, sums);
  Scores three = third_step(frontier_of(two, source, graph[Traversal::kOut], kBudget), graph[Traversal::kIn], sums);
  for (Floats& values : three.values) values[1] = values[2];
  return three;
}

NodePairs baseline_lists(Baseline baseline, const LinkModel& model, std::span<const NodeIndex> sources, uint32_t k,
                         const Job& job) {
  const LinkGraph& graph = model.graph();
  std::vector<SparseAccumulator> sums(job.threads(), SparseAccumulator(graph.node_count()));
  std::vector<std::vector<NodeIndex>> lists(sources.size());
  for_each_source(model.space(), graph, sources, {}, job, [&](size_t i, const Targets& targets, unsigned thread) {
    const NodeIndex source = sources[i];
    const auto is_new = [&](NodeIndex node) { return node != source && !graph[Traversal::kOut].has_arc(source, node); };
    const Scores scores = baseline_scores(baseline, graph, {source}, sums[thread]);
    TopK best(k);
    for (size_t j = 0; j < scores.nodes.size(); ++j) {
      const NodeIndex node = scores.nodes[j];
      const float score = scores.values[j][1];
      if (score >= best.threshold() && targets.flags[node] != 0 && is_new(node)) best.offer({score, source, node});
    }
    std::vector<NodeIndex>& list = lists[i];
    for (const ScoredPair& pair : best.take()) list.push_back(pair.target);
    const auto scored = std::ssize(list);
    for (const NodeIndex node : targets.by_popularity) {
      if (list.size() == k) break;
      if (is_new(node) && std::count(list.begin(), list.begin() + scored, node) == 0) list.push_back(node);
    }
  });
  NodePairs pairs;
  for (size_t i = 0; i < sources.size(); ++i) {
    for (const NodeIndex target : lists[i]) pairs.add(sources[i], target);
  }
  return pairs;
}

}  // namespace

TopQuality top_quality(const NodePairs& ranked, std::span<const NodeIndex> sources, const Graph& held_out, uint32_t k) {
  const auto gain = [](size_t rank) { return 1 / std::log2(static_cast<double>(rank + 2)); };
  TopQuality mean;
  size_t next = 0;
  for (const NodeIndex source : sources) {
    double hits = 0;
    double gained = 0;
    for (size_t rank = 0; next < ranked.size() && ranked.sources[next] == source; ++rank, ++next) {
      if (!held_out.has_arc(source, ranked.targets[next])) continue;
      ++hits;
      gained += gain(rank);
    }
    double ideal = 0;
    for (size_t rank = 0; rank < std::min(k, held_out.degree(source)); ++rank) ideal += gain(rank);
    mean.recall += hits / held_out.degree(source);
    mean.precision += hits / k;
    mean.ndcg += gained / ideal;
  }
  return {ratio(mean.recall, sources.size()), ratio(mean.precision, sources.size()), ratio(mean.ndcg, sources.size())};
}

Graph held_out_graph(const Graph& train, const NodePairs& pairs) {
  return Graph({train.node_count(), train.directed(), pairs.sources, pairs.targets, {}});
}

std::vector<NodeIndex> test_sources(const Graph& held_out, const GraphShape& shape, const Job& job) {
  constexpr size_t kMostSources = 20'000;
  std::vector<NodeIndex> sources = sample_indices(held_out.node_count(), held_out.node_count(), job.random("tested"));
  std::erase_if(sources, [&](NodeIndex node) {
    return held_out.degree(node) == 0 || (shape.side(node) == 1 && !shape.directed);
  });
  sources.resize(std::min(sources.size(), kMostSources));
  std::ranges::sort(sources);
  return sources;
}

RankingEvaluation evaluate_ranking(LinkModel& model, const Graph& held_out, uint32_t k, const Job& job) {
  const std::vector<NodeIndex> sources = test_sources(held_out, model.space().shape(), job);
  const auto measure = [&](Baseline baseline, double from, double to) {
    return top_quality(baseline_lists(baseline, model, sources, k, job.part(from, to)), sources, held_out, k);
  };
  return {top_quality(model.predict(sources, k, {}, job.part(0, 0.6)).pairs, sources, held_out, k),
          measure(Baseline::kPopular, 0.6, 0.62), measure(Baseline::kResourceAllocation, 0.62, 0.7),
          measure(Baseline::kThreeStep, 0.7, 1), static_cast<uint32_t>(sources.size())};
}

}  // namespace n2v
