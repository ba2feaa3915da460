#include "links/link_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/logistic_regression.h"
#include "links/low_rank.h"
#include "links/paths.h"
#include "links/source_loop.h"

namespace n2v {
namespace {

void append(TopK& list, PredictedLinks& links) {
  for (const auto& [score, source, target] : list.take()) {
    links.pairs.add(source, target);
    links.scores.push_back(score);
  }
}

void require_matching(bool matches) {
  if (!matches) throw Error("INVALID_INPUT", "The link model's numbers do not belong to its graph. Fit it again.");
}

LinkIndex index_of(const LinkSpace& space, Matrix basis, const Matrix& vectors) {
  const uint32_t count = space.graph().node_count();
  require_matching(basis.dimensions == kBasisRank && basis.rows() == count && vectors.rows() == count &&
                   vectors.dimensions > 0);
  return {LinkGraph(ranked_edges(space.graph()), space.shape()), std::move(basis), vectors};
}

}  // namespace

LinkModel::LinkModel(const EdgeList& edges, std::vector<uint32_t> types, LinkParameters parameters)
    : space_(edges, std::move(types)),
      index_(index_of(space_, std::move(parameters.basis), parameters.vectors)),
      ranker_(std::move(parameters.ranker)) {
  // Future edges favour popular nodes a little more than edges that are held out at random do.
  constexpr double kPopularityExponent = 0.1;
  const Graph& in = graph()[Traversal::kIn];
  const double mean_degree = ratio(in.arc_count(), graph().by_popularity().size()) + 1;
  for (NodeIndex node = 0; node < in.node_count(); ++node) {
    popularity_bias_.push_back(kPopularityExponent * std::log((in.degree(node) + 1) / mean_degree));
  }
  index_.extractor(0).set_source({});
  require_matching(ranker_.rows() == 0 || ranker_.dimensions == index_.extractor(0).features({}).dimensions + 2);
}

std::vector<double> LinkModel::probabilities(Source source, FeatureExtractor& extractor,
                                             std::span<const NodeIndex> targets) const {
  const Matrix features = extractor.features(targets);
  // The ranker never saw a source with no neighbour. The prior gives it the most popular nodes.
  const bool is_isolated = source.neighbors(index_.graph, Traversal::kAny).empty();
  const std::vector<float> learned =
      is_isolated ? std::vector<float>(targets.size()) : residual_log_odds(ranker_, features);
  std::vector<double> result(targets.size());
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] = sigmoid(prior_log_odds(features.row(i), space_.shape()) + learned[i] + popularity_bias_[targets[i]]);
  }
  return result;
}

void LinkModel::offer(Source source, const Targets& targets, size_t least, unsigned thread, TopK& best) {
  if (targets.by_popularity.empty()) return;
  FeatureExtractor& extractor = index_.extractor(thread);
  extractor.set_source(source);
  const std::vector<NodeIndex> candidates = extractor.candidates(targets, least);
  const std::vector<double> scores = probabilities(source, extractor, candidates);
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (static_cast<float>(scores[i]) >= best.threshold()) best.offer({scores[i], source.node, candidates[i]});
  }
}

PredictedLinks LinkModel::predict(std::span<const NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                                  const Job& job) {
  require_memory(60.0 * sources.size() * std::min(k, graph().node_count()), "Lower k.");
  std::vector<TopK> lists(sources.size(), TopK(k));
  for_each_source(space_, graph(), sources, filter, job, [&](size_t i, const Targets& targets, unsigned thread) {
    offer({sources[i]}, targets, k, thread, lists[i]);
  });
  PredictedLinks links;
  for (TopK& list : lists) append(list, links);
  return links;
}

PredictedLinks LinkModel::predict_overall(std::vector<NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                                          const Job& job) {
  const bool unordered = !space_.graph().directed();
  // Two-mode links lead from the first side, as the edges do, unless the filter wants targets on that side only.
  bool first_side_only = unordered && filter.empty();
  for (NodeIndex node = 0; unordered && node < filter.size(); ++node) {
    first_side_only = first_side_only || (filter[node] != 0 && space_.shape().side(node) == 1);
  }
  std::erase_if(sources, [&](NodeIndex node) {
    return graph()[Traversal::kAny].degree(node) == 0 || (first_side_only && space_.shape().side(node) == 1);
  });
  const double most = std::min(2.0 * k, 1.0 * sources.size() * graph().node_count());
  require_memory(60 * most * job.threads(), "Lower k.");
  const auto least = static_cast<size_t>(std::ceil(ratio(2 * most, sources.size())));

  // The merged list does not depend on which thread got which source.
  std::vector<TopK> lists(job.threads(), TopK(static_cast<size_t>(most)));
  for_each_source(space_, graph(), sources, filter, job, [&](size_t i, const Targets& targets, unsigned thread) {
    offer({sources[i]}, targets, least, thread, lists[thread]);
  });
  for (; lists.size() > 1; lists.pop_back()) {
    for (const ScoredPair& pair : lists.back().pairs()) lists.front().offer(pair);
  }

  // A graph of the listed pairs, weighted by rank, finds the rank of each pair's reverse.
  const std::vector<ScoredPair> best = lists.front().take();
  EdgeList ranks{graph().node_count(), true, {}, {}, {}};
  for (size_t i = 0; i < best.size(); ++i) ranks.add(best[i].source, best[i].target, i + 1.0);
  const Graph listed(ranks);
  PredictedLinks links;
  for (size_t i = 0; i < best.size() && links.scores.size() < k; ++i) {
    const auto reverse = listed.find_arc(best[i].target, best[i].source);
    if (unordered && reverse && listed.weight(*reverse) <= i) continue;
    links.pairs.add(best[i].source, best[i].target);
    links.scores.push_back(best[i].score);
  }
  return links;
}

PredictedLinks LinkModel::predict_for(std::span<const NodeIndex> basket, uint32_t k, std::span<const uint8_t> filter) {
  const Source source{Source::kNew, basket};
  TopK best(k);
  offer(source, space_.targets_of(source, graph(), filter), k, 0, best);
  PredictedLinks links;
  append(best, links);
  return links;
}

std::vector<double> LinkModel::score(const NodePairs& pairs, const Job& job) {
  std::vector<double> scores(pairs.size());
  EdgeList non_edges{graph().node_count(), true, {}, {}, {}};
  for (size_t i = 0; i < pairs.size(); ++i) {
    const NodeIndex source = pairs.sources[i];
    const NodeIndex target = pairs.targets[i];
    if (space_.graph().has_arc(source, target)) {
      scores[i] = 1;
    } else if (source != target && space_.allows(source, target)) {
      non_edges.add(source, target, 1);
    }
  }

  // Signals are computed once for each distinct source.
  const Graph asked(non_edges);
  std::vector<double> answers(asked.arc_count());
  std::vector<NodeIndex> sources;
  for (NodeIndex node = 0; node < asked.node_count(); ++node) {
    if (asked.degree(node) > 0) sources.push_back(node);
  }
  job.parallel_for("scoring pairs", sources.size(), [&](size_t i, unsigned thread) {
    const Source source{sources[i]};
    index_.extractor(thread).set_source(source);
    std::ranges::copy(probabilities(source, index_.extractor(thread), asked.neighbors(source.node)),
                      answers.begin() + asked.first_arc(source.node));
  });
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (const auto arc = asked.find_arc(pairs.sources[i], pairs.targets[i])) scores[i] = answers[*arc];
  }
  return scores;
}

PredictedLinks LinkModel::explain(NodeIndex source, NodeIndex target, uint32_t k) {
  constexpr Budget kBudget{1 << 14, 1 << 20};
  const Adjacency& any = graph()[Traversal::kAny];
  SparseAccumulator sums(any.node_count());
  const Scores two = two_steps(graph(), {target}, Traversal::kAny, Traversal::kAny, kBudget, sums);
  for (size_t i = 0; i < two.nodes.size(); ++i) {
    sums.add(two.nodes[i], splat(two.values[i][1] * any.inv_sqrt_degree[two.nodes[i]] * any.inv_sqrt_degree[target]));
  }
  for (const NodeIndex node : any.neighbors(target))
    sums.add(node, splat(any.inv_sqrt_degree[node] * any.inv_sqrt_degree[node]));

  TopK best(k);
  double total = 0;
  for (const NodeIndex node : any.neighbors(source)) {
    if (node == target || sums[node][0] == 0) continue;
    best.offer({sums[node][0], source, node});
    total += sums[node][0];
  }
  PredictedLinks links;
  append(best, links);
  for (double& share : links.scores) share /= total;
  return links;
}

}  // namespace n2v
