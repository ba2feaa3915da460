// The ranker's input for one source: its candidate targets, and a row of features for each. A stored model's weights
// depend on every detail of these: see `LINK_MODEL_VERSION` before changing one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "analysis/directions.h"
#include "core/matrix.h"
#include "links/link_space.h"
#include "links/low_rank.h"
#include "links/signals.h"

namespace n2v {

class FeatureExtractor;

/// A graph with the tables that feature extraction reads. Threads may share it.
struct LinkIndex {
  /// `basis` and `vectors` are those of `low_rank_basis` and `propagated_vectors`.
  LinkIndex(LinkGraph graph, Matrix basis, const Matrix& vectors);
  ~LinkIndex();

  /// That thread's extractor, made on first use.
  FeatureExtractor& extractor(unsigned thread);

  LinkGraph graph;
  ItemSimilarity similar;
  LowRankBasis basis;
  Directions vectors;
  /// For each node of degree d: log(d + 1), 1/√(d + 1), its neighbours' mean 1/√degree, and its edges' mean weight.
  std::vector<Floats> node_features;

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<FeatureExtractor>> extractors_;
};

/// Computes candidates and features for one source at a time. Each thread needs its own.
class FeatureExtractor {
 public:
  explicit FeatureExtractor(LinkIndex& index);

  /// Computes the source's signals, which the other calls read.
  void set_source(Source source);

  /// Whether `node` is neither the source nor one of its out-neighbours.
  [[nodiscard]] bool is_new(NodeIndex node) const { return slots_[node] != kKnown; }

  /// The new nodes that some signal scores highly, then popular ones: at least `least`, if there are that many.
  std::vector<NodeIndex> candidates(const Targets& targets, size_t least);

  /// A row for each of `targets`, which are new and distinct. A row does not depend on which others are asked for.
  Matrix features(std::span<const NodeIndex> targets);

  // The two halves of `features`. The first is cheap, and is all that `prior_log_odds` reads.

  Matrix graph_features(std::span<const NodeIndex> targets);
  void add_vector_features(std::span<const NodeIndex> targets, Matrix& features) const;

 private:
  static constexpr uint32_t kFree = 0;
  static constexpr uint32_t kKnown = UINT32_MAX;

  void write_signal_features(Matrix& features) const;
  void write_node_features(std::span<const NodeIndex> targets, Matrix& features) const;

  LinkIndex& index_;
  SparseAccumulator sums_;
  Source source_;
  std::vector<Signal> signals_;
  /// Each signal's highest scores among the new nodes.
  std::vector<Floats> best_;
  /// For each node: `kKnown`, `kFree` or, during a call, its row plus 1.
  std::vector<uint32_t> slots_;
  std::vector<NodeIndex> known_;
};

/// The log-odds of a link by fixed coefficients, from a row of features. The ranker learns a residual on top of it.
float prior_log_odds(std::span<const float> features, const GraphShape& shape);

}  // namespace n2v
