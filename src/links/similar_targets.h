// Item-based scores (Deshpande and Karypis 2004): how like a node is to each of those that the source already leads to.
#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "links/selection.h"
#include "links/sparse_sums.h"

namespace n2v {

/// Two targets are alike if the same nodes lead to both. Each one's list is made when first needed, and kept while
/// there is room. Threads may share this.
class SimilarTargets {
 public:
  explicit SimilarTargets(const LinkGraph& graph) : graph_(graph), lists_(graph.node_count()) {}

  /// Sums over the source's targets that favour a few close likenesses over many faint ones.
  Scores scores(Source source, SparseSums& sums);

 private:
  [[nodiscard]] std::vector<Scored> find(NodeIndex target, SparseSums& sums) const;
  /// `spare` holds the list if there is no room to keep it.
  std::span<const Scored> list_of(NodeIndex target, SparseSums& sums, std::vector<Scored>& spare);

  const LinkGraph& graph_;
  std::mutex mutex_;
  std::vector<std::vector<Scored>> lists_;
  size_t kept_ = 0;
};

}  // namespace n2v
