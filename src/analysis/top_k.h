#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace n2v {

struct ScoredPair {
  double score;
  uint32_t source;
  uint32_t target;
};

/// The pairs with the highest scores so far. Ties go to lower numbers, so the order of the offers does not matter.
class TopK {
 public:
  explicit TopK(size_t capacity) : capacity_(capacity) {}

  /// An offer whose score, as a float, is below this is turned down.
  [[nodiscard]] float threshold() const { return threshold_; }
  /// In no order.
  [[nodiscard]] std::span<const ScoredPair> pairs() const { return pairs_; }

  void offer(const ScoredPair& pair);
  /// Best first. It uses the list up.
  std::vector<ScoredPair> take();

 private:
  size_t capacity_;
  float threshold_ = -std::numeric_limits<float>::infinity();
  /// Once full, a heap with the worst on top.
  std::vector<ScoredPair> pairs_;
};

}  // namespace n2v
