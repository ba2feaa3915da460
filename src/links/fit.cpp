#include "links/fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/points.h"
#include "links/evidence.h"
#include "links/likeness.h"
#include "links/low_rank.h"
#include "links/source_loop.h"

namespace n2v {
namespace {

constexpr double kHiddenShare = 0.2;

/// The edges that stay, and those that are hidden. Of the pairs that are joined both ways, half are hidden or kept
/// together and half each on its own, so the ranker learns what an edge's reverse says without relying on it.
std::pair<EdgeList, Graph> hide_edges(const EdgeList& edges, const Job& job) {
  EdgeList kept{edges.node_count, edges.directed, {}, {}, {}};
  EdgeList hidden = kept;
  for (size_t edge = 0; edge < edges.sources.size(); ++edge) {
    const NodeIndex source = edges.sources[edge];
    const NodeIndex target = edges.targets[edge];
    Random random = job.random("hidden edges", uint64_t{std::min(source, target)} << 32 | std::max(source, target));
    if (random.below(2) == 0 && source > target) random.bits();
    (random.uniform() < kHiddenShare ? hidden : kept).add(source, target, edges.weights[edge]);
  }
  return {std::move(kept), Graph(hidden)};
}

/// Up to `count` nodes that have a neighbour, and a few from the second side of a two-mode graph.
std::vector<NodeIndex> sample_sources(const LinkGraph& graph, size_t count, const Job& job) {
  std::array<size_t, 2> room{count, count / 7};
  std::vector<NodeIndex> sources;
  for (const NodeIndex node : sample_indices(graph.node_count(), graph.node_count(), job.random("sources"))) {
    size_t& left = room[graph.shape().side(node)];
    if (left == 0 || graph[Way::kAny].degree(node) == 0) continue;
    --left;
    sources.push_back(node);
  }
  return sources;
}

/// A sample of one source's pairs that holds most of its hidden edges and the non-edges that look most like them. Each
/// offset undoes its pair's odds of being sampled, so the ranker's scores hold for all pairs (Fithian and Hastie 2014).
Examples examples_of(NodeIndex source, const Targets& targets, const Graph& hidden, const LinkGraph& graph,
                     Evidence& evidence, Random random) {
  constexpr uint32_t kFarDraws = 3;
  const double degree = graph[Way::kOut].degree(source);
  const double near_non_edges = 16 + 4 * std::sqrt(degree);
  const double far_edge_share = std::min(0.2, 20 / (degree + 1));

  evidence.gather({source});
  std::vector<NodeIndex> nodes = evidence.candidates(targets, 0);
  const size_t near = nodes.size();
  if (near == 0) return {};
  const auto add_far = [&](NodeIndex node) {
    if (evidence.is_new(node) && targets.flags[node] != 0 && std::ranges::count(nodes, node) == 0)
      nodes.push_back(node);
  };
  for (const NodeIndex node : hidden.neighbors(source)) {
    if (random.uniform() < far_edge_share) add_far(node);
  }
  for (uint32_t draw = 0; draw < kFarDraws; ++draw) {
    const NodeIndex node = targets.by_popularity[random.below(targets.by_popularity.size())];
    if (!hidden.has_arc(source, node)) add_far(node);
  }

  const Matrix features = evidence.features(nodes);
  const auto prior = [&](size_t row) { return prior_log_odds(features.row(row), graph.shape()); };
  double total_odds = 0;
  for (size_t row = 0; row < near; ++row) total_odds += std::exp(prior(row));
  Examples examples;
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < nodes.size(); ++row) {
    const bool is_edge = hidden.has_arc(source, nodes[row]);
    const double share = row < near ? std::min(1.0, near_non_edges * std::exp(prior(row)) / total_odds)
                                    : ratio(kFarDraws, targets.by_popularity.size()) / far_edge_share;
    if (row < near && !is_edge && random.uniform() >= share) continue;
    rows.push_back(row);
    examples.labels.push_back(is_edge ? 1 : 0);
    examples.offsets.push_back(static_cast<float>(prior(row) - std::log(share)));
    // Every source's list matters alike, though a hub has many more examples.
    examples.weights.push_back(static_cast<float>(1 / std::sqrt(degree + 5)));
  }
  examples.features = gather(features, rows);
  return examples;
}

/// The parameters other than the ranker.
LinkParameters embed_graph(const LinkGraph& graph, const Job& job) {
  return {low_rank_basis(graph, job.part(0, 0.5)), likeness_vectors(graph, job.part(0.5, 1)), {}};
}

void add_round(const LinkSpace& space, const EdgeList& edges, size_t source_count, Examples& all, const Job& job) {
  job.report("hiding edges", 0);
  const auto [kept, hidden] = hide_edges(edges, job);
  LinkGraph graph(kept, space.shape());
  LinkParameters embedded = embed_graph(graph, job.part(0, 0.15));
  LinkIndex index(std::move(graph), std::move(embedded.basis), std::exchange(embedded.vectors, {}));
  const std::vector<NodeIndex> sources = sample_sources(index.graph, source_count, job);
  std::vector<Examples> found(sources.size());
  for_each_source(space, index.graph, sources, {}, job.part(0.15, 1),
                  [&](size_t i, const Targets& targets, unsigned thread) {
                    found[i] = examples_of(sources[i], targets, hidden, index.graph, index.evidence(thread),
                                           job.random("examples", sources[i]));
                  });
  size_t size = all.features.values.size();
  for (const Examples& examples : found) size += examples.features.values.size();
  all.features.values.reserve(size);
  for (const Examples& examples : found) all.append(examples);
}

Ranker learn_ranker(const LinkSpace& space, const EdgeList& edges, const Job& job) {
  constexpr size_t kFewestEdges = 30;
  constexpr double kWantedHidden = 30'000;
  constexpr size_t kMostRounds = 10;
  constexpr size_t kSources = 11'000;
  const size_t count = edges.sources.size();
  if (count < kFewestEdges) return {};

  const size_t rounds = std::min(ceil_div(static_cast<size_t>(kWantedHidden / kHiddenShare), count), kMostRounds);
  Examples examples;
  for (size_t round = 0; round < rounds; ++round) {
    const Job part = job.part(0.8 * ratio(round, rounds), 0.8 * ratio(round + 1, rounds));
    add_round(space, edges, kSources / rounds, examples, part.reseeded("round", round));
  }
  if (examples.labels.empty()) return {};
  return fit_ranker(std::move(examples), count, job.part(0.8, 1));
}

}  // namespace

LinkParameters fit_links(const LinkSpace& space, const Job& job) {
  require_memory(2.5e3 * space.graph().node_count() + 100.0 * space.graph().arc_count(), "Use a smaller graph.");
  const EdgeList edges = ranked_edges(space.graph());
  Ranker ranker = learn_ranker(space, edges, job.part(0, 0.9));
  LinkParameters parameters = embed_graph(LinkGraph(edges, space.shape()), job.part(0.9, 1));
  parameters.ranker = std::move(ranker);
  return parameters;
}

}  // namespace n2v
