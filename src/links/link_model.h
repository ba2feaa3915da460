#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/top_k.h"
#include "evaluate/link_prediction.h"
#include "links/features.h"
#include "links/fit.h"

namespace n2v {

/// A graph, ready to answer questions about its missing links. A score is the probability that a pair is an edge,
/// if a fifth of the edges were missing. Lists are best first.
class LinkModel {
 public:
  /// Refuses parameters that do not match the graph. `types` numbers each node's type from 0, or is empty.
  LinkModel(const EdgeList& edges, std::vector<uint32_t> types, LinkParameters parameters);

  [[nodiscard]] const LinkSpace& space() const { return space_; }
  [[nodiscard]] const LinkGraph& graph() const { return index_.graph; }

  // `filter` has a flag for each node that may be a target, or is empty.

  /// `k` links from each of `sources` in turn.
  PredictedLinks predict(std::span<const NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                         const Job& job);
  /// `k` links in all from `sources`. Without direction, a pair is listed once, in the orientation that scores higher.
  PredictedLinks predict_overall(std::vector<NodeIndex> sources, uint32_t k, std::span<const uint8_t> filter,
                                 const Job& job);
  /// `k` links from a new node with edges to `basket`, which is in order and has no repeats.
  PredictedLinks predict_for(std::span<const NodeIndex> basket, uint32_t k, std::span<const uint8_t> filter);

  /// An edge scores 1, and a pair that could not be a link 0.
  std::vector<double> score(const NodePairs& pairs, const Job& job);

  /// The `k` neighbours of `source` by which most of its short paths to `target` leave, as the pairs' targets. Each
  /// scores its share of those paths.
  PredictedLinks explain(NodeIndex source, NodeIndex target, uint32_t k);

 private:
  [[nodiscard]] std::vector<double> probabilities(Source source, FeatureExtractor& extractor,
                                                  std::span<const NodeIndex> targets) const;
  /// Offers `best` the source's candidates, of which there are `least` or more.
  void offer(Source source, const Targets& targets, size_t least, unsigned thread, TopK& best);

  LinkSpace space_;
  LinkIndex index_;
  Ranker ranker_;
  /// What is added to the log-odds of each target.
  std::vector<double> popularity_bias_;
};

}  // namespace n2v
