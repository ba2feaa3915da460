#include <algorithm>
#include <cmath>

#include "evaluate/edge_split.h"
#include "evaluate/link_prediction.h"

namespace n2v {
namespace {

enum Measure : uint8_t { kVectors, kCommonNeighbors, kJaccard, kAdamicAdar, kPreferentialAttachment, kMeasures };

/// Fills in one pair's column of `scores`, except for `kVectors`.
void score_baselines(const Graph& skeleton, NodeIndex a, NodeIndex b, Matrix& scores, size_t pair) {
  if (skeleton.degree(a) > skeleton.degree(b)) std::swap(a, b);
  uint32_t common = 0;
  double rarity = 0;
  for (const NodeIndex neighbor : skeleton.neighbors(a)) {
    if (!skeleton.has_arc(b, neighbor)) continue;
    ++common;
    rarity += 1 / std::log(skeleton.degree(neighbor));
  }
  scores.row(kCommonNeighbors)[pair] = static_cast<float>(common);
  scores.row(kJaccard)[pair] = static_cast<float>(ratio(common, skeleton.degree(a) + skeleton.degree(b) - common));
  scores.row(kAdamicAdar)[pair] = static_cast<float>(rarity);
  scores.row(kPreferentialAttachment)[pair] = static_cast<float>(uint64_t{skeleton.degree(a)} * skeleton.degree(b));
}

}  // namespace

LinkEvaluation evaluate_links(const EdgeList& train, const LinkExamples& examples, NodeVectors nodes,
                              const LinkOptions& options, const Job& job) {
  constexpr size_t kBlock = 256;
  LinkScorer scorer(std::move(nodes), options.op, train.directed);
  NodePairs tests = scorer.trained_pairs(examples.test_edges);
  const uint32_t edges = tests.size();
  tests.append(scorer.trained_pairs(examples.test_non_edges));
  const uint32_t non_edges = tests.size() - edges;
  if (edges == 0 || non_edges == 0) {
    throw Error("UNTRAINED_NODE", "The test needs an edge and a non-edge between trained nodes, and has not got both.");
  }
  scorer.learn(links_of(Graph(train)), examples.train_non_edges, options.penalty, job.part(0, 0.7));

  const Graph skeleton = skeleton_of(train);
  Matrix scores = Matrix::zeros(kMeasures, tests.size());
  job.part(0.7, 1).parallel_for("scoring links", ceil_div(tests.size(), kBlock), [&](size_t block, unsigned) {
    for (size_t pair = block * kBlock; pair < std::min(tests.size(), (block + 1) * kBlock); ++pair) {
      scores.row(kVectors)[pair] = scorer.score(tests.sources[pair], tests.targets[pair]);
      score_baselines(skeleton, tests.sources[pair], tests.targets[pair], scores, pair);
    }
  });
  const auto quality = [&](Measure measure) { return ranking_quality(scores.row(measure), edges); };
  return {quality(kVectors),
          quality(kCommonNeighbors),
          quality(kJaccard),
          quality(kAdamicAdar),
          quality(kPreferentialAttachment),
          edges,
          non_edges};
}

}  // namespace n2v
