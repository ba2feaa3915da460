#include "links/fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/points.h"
#include "links/features.h"
#include "links/low_rank.h"
#include "links/source_loop.h"
#include "links/vector_similarity.h"

namespace n2v {
namespace {

constexpr double kHeldOutShare = 0.2;

/// The training edges, and the held-out ones. Half of the reciprocal pairs are split together and half independently,
/// so the ranker learns to use an edge's reverse without relying on it.
std::pair<EdgeList, Graph> split_edges(const EdgeList& edges, const Job& job) {
  EdgeList kept{edges.node_count, edges.directed, {}, {}, {}};
  EdgeList held_out = kept;
  for (size_t edge = 0; edge < edges.sources.size(); ++edge) {
    const NodeIndex source = edges.sources[edge];
    const NodeIndex target = edges.targets[edge];
    Random random = job.random("hidden edges", uint64_t{std::min(source, target)} << 32 | std::max(source, target));
    if (random.below(2) == 0 && source > target) random.bits();
    (random.uniform() < kHeldOutShare ? held_out : kept).add(source, target, edges.weights[edge]);
  }
  return {std::move(kept), Graph(held_out)};
}

/// Up to `count` nodes that have a neighbour, and a few from the second side of a two-mode graph.
std::vector<NodeIndex> sample_sources(const LinkGraph& graph, size_t count, const Job& job) {
  std::array<size_t, 2> quota{count, count / 7};
  std::vector<NodeIndex> sources;
  for (const NodeIndex node : sample_indices(graph.node_count(), graph.node_count(), job.random("sources"))) {
    size_t& left = quota[graph.shape().side(node)];
    if (left == 0 || graph[Traversal::kAny].degree(node) == 0) continue;
    --left;
    sources.push_back(node);
  }
  return sources;
}

/// Local case-control sampling (Fithian and Hastie 2014) of one source's pairs: most of its held-out edges, its hard
/// negatives, and a few random ones. Each offset corrects for its pair's sampling rate, so scores hold for all pairs.
Examples examples_of(NodeIndex source, const Targets& targets, const Graph& held_out, const LinkGraph& graph,
                     FeatureExtractor& extractor, Random random) {
  constexpr uint32_t kRandomNegatives = 3;
  const double degree = graph[Traversal::kOut].degree(source);
  const double hard_negatives = 16 + 4 * std::sqrt(degree);
  const double outside_edge_share = std::min(0.2, 20 / (degree + 1));

  extractor.set_source({source});
  std::vector<NodeIndex> nodes = extractor.candidates(targets, 0);
  const size_t candidate_count = nodes.size();
  if (candidate_count == 0) return {};
  // Pairs outside the candidates are sampled too, since `score` may be asked about any pair.
  const auto add_outside = [&](NodeIndex node) {
    if (extractor.is_new(node) && targets.flags[node] != 0 && std::ranges::count(nodes, node) == 0)
      nodes.push_back(node);
  };
  for (const NodeIndex node : held_out.neighbors(source)) {
    if (random.uniform() < outside_edge_share) add_outside(node);
  }
  for (uint32_t draw = 0; draw < kRandomNegatives; ++draw) {
    const NodeIndex node = targets.by_popularity[random.below(targets.by_popularity.size())];
    if (!held_out.has_arc(source, node)) add_outside(node);
  }

  const Matrix features = extractor.graph_features(nodes);
  const auto prior = [&](size_t row) { return prior_log_odds(features.row(row), graph.shape()); };
  std::vector<float> odds(candidate_count);
  double total_odds = 0;
  for (size_t row = 0; row < candidate_count; ++row) total_odds += odds[row] = std::exp(prior(row));
  Examples examples;
  std::vector<uint32_t> rows;
  std::vector<NodeIndex> sampled;
  for (uint32_t row = 0; row < nodes.size(); ++row) {
    const bool is_edge = held_out.has_arc(source, nodes[row]);
    const double share = row < candidate_count
                             ? std::min(1.0, hard_negatives * odds[row] / total_odds)
                             : ratio(kRandomNegatives, targets.by_popularity.size()) / outside_edge_share;
    if (row < candidate_count && !is_edge && random.uniform() >= share) continue;
    sampled.push_back(nodes[row]);
    rows.push_back(row);
    examples.labels.push_back(is_edge ? 1 : 0);
    examples.offsets.push_back(static_cast<float>(prior(row) - std::log(share)));
    // A hub has many more examples, but its list should not count for many more.
    examples.weights.push_back(static_cast<float>(1 / std::sqrt(degree + 5)));
  }
  examples.features = gather(features, rows);
  extractor.add_vector_features(sampled, examples.features);
  return examples;
}

/// The parameters other than the ranker.
LinkParameters embed_graph(const LinkGraph& graph, const Job& job) {
  return {low_rank_basis(graph, job.part(0, 0.5)), propagated_vectors(graph, job.part(0.5, 1)), {}};
}

void add_round(const LinkSpace& space, const EdgeList& edges, size_t source_count, std::vector<Examples>& all,
               const Job& job) {
  job.report("hiding edges", 0);
  const auto [kept, held_out] = split_edges(edges, job);
  LinkGraph graph(kept, space.shape());
  LinkParameters embedded = embed_graph(graph, job.part(0, 0.15));
  LinkIndex index(std::move(graph), std::move(embedded.basis), std::exchange(embedded.vectors, {}));
  const std::vector<NodeIndex> sources = sample_sources(index.graph, source_count, job);
  const size_t first = all.size();
  all.resize(first + sources.size());
  for_each_source(space, index.graph, sources, {}, job.part(0.15, 1),
                  [&](size_t i, const Targets& targets, unsigned thread) {
                    all[first + i] = examples_of(sources[i], targets, held_out, index.graph, index.extractor(thread),
                                                 job.random("examples", sources[i]));
                  });
}

Ranker learn_ranker(const LinkSpace& space, const EdgeList& edges, const Job& job) {
  constexpr size_t kFewestEdges = 30;
  constexpr double kWantedHeldOut = 30'000;
  constexpr size_t kMostRounds = 10;
  constexpr size_t kSources = 11'000;
  const size_t count = edges.sources.size();
  if (count < kFewestEdges) return {};

  const size_t rounds = std::min(ceil_div(static_cast<size_t>(kWantedHeldOut / kHeldOutShare), count), kMostRounds);
  std::vector<Examples> parts;
  for (size_t round = 0; round < rounds; ++round) {
    const Job part = job.part(0.8 * ratio(round, rounds), 0.8 * ratio(round + 1, rounds));
    add_round(space, edges, kSources / rounds, parts, part.reseeded("round", round));
  }
  return fit_ranker(std::move(parts), count, job.part(0.8, 1));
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
