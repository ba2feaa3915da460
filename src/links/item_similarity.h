// Item-based collaborative filtering (Deshpande and Karypis 2004): a node's similarity to the source's out-neighbours.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "links/selection.h"
#include "links/sparse_accumulator.h"

namespace n2v {

/// Two targets are similar if they share in-neighbours. Each target's list of its most similar is computed when first
/// needed, and cached up to a total size. Threads may share this.
class ItemSimilarity {
 public:
  explicit ItemSimilarity(const LinkGraph& graph)
      : graph_(graph), states_(graph.node_count()), lists_(graph.node_count()) {}

  /// Sums over the source's out-neighbours, which favour a few strong similarities over many weak ones.
  Scores scores(Source source, SparseAccumulator& sums);

 private:
  enum class State : uint8_t { kAbsent, kBeingStored, kCached };

  [[nodiscard]] std::vector<Scored> find(NodeIndex target, SparseAccumulator& sums) const;
  /// `spare` holds the list if it is not cached.
  std::span<const Scored> list_of(NodeIndex target, SparseAccumulator& sums, std::vector<Scored>& spare);

  const LinkGraph& graph_;
  /// A list is read only once its state is `kCached`, and never changes after that.
  std::vector<std::atomic<State>> states_;
  std::vector<std::vector<Scored>> lists_;
  std::atomic<size_t> cached_size_ = 0;
};

}  // namespace n2v
