// All that the ranker knows about the pairs of one source: the scores, the candidates that they put forward, and a row
// of features for each. A stored model's numbers depend on every detail of these: see `LINK_MODEL_VERSION` before
// changing one.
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
#include "links/signals.h"

namespace n2v {

class Evidence;

/// A graph made ready to give evidence. Threads may share it.
struct LinkIndex {
  /// `basis` and `vectors` are those of `low_rank_basis` and `likeness_vectors`.
  LinkIndex(LinkGraph graph, Matrix basis, const Matrix& vectors);
  ~LinkIndex();

  /// That thread's own, made on first use.
  Evidence& evidence(unsigned thread);

  LinkGraph graph;
  SimilarTargets similar;
  Matrix basis;
  Directions vectors;
  /// For each node: the logarithm of its degree, its damping, and its neighbours' mean damping and mean weight.
  std::vector<Floats> traits;

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Evidence>> evidence_;
};

/// One thread's evidence, about one source at a time.
class Evidence {
 public:
  explicit Evidence(LinkIndex& index);

  void gather(Source source);

  /// Whether `node` is neither the source nor one that it leads to.
  [[nodiscard]] bool is_new(NodeIndex node) const { return slots_[node] != kKnown; }

  /// The new nodes with high scores, then popular ones, up to at least `least` if there are that many.
  std::vector<NodeIndex> candidates(const Targets& targets, size_t least);

  /// A row for each of `targets`, which are new and distinct. A row does not depend on which others are asked for.
  Matrix features(std::span<const NodeIndex> targets);

 private:
  static constexpr uint32_t kFree = 0;
  static constexpr uint32_t kKnown = UINT32_MAX;

  void describe_signals(Matrix& features) const;
  void describe_nodes(std::span<const NodeIndex> targets, Matrix& features) const;

  LinkIndex& index_;
  SparseSums sums_;
  Source source_;
  std::vector<Signal> signals_;
  /// Each signal's highest scores among the new nodes.
  std::vector<Floats> best_;
  /// For each node: `kKnown`, `kFree` or, during a call, its row plus 1.
  std::vector<uint32_t> slots_;
  std::vector<NodeIndex> known_;
};

/// The log-odds of a link by fixed coefficients, from a row of features. A ranker learns how to depart from them.
float prior_log_odds(std::span<const float> features, const GraphShape& shape);

}  // namespace n2v
