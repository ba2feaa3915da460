#include "analysis/top_k.h"

#include <algorithm>

namespace n2v {
namespace {

constexpr auto kBetter = [](const ScoredPair& a, const ScoredPair& b) {
  if (a.score != b.score) return a.score > b.score;
  return a.source != b.source ? a.source < b.source : a.target < b.target;
};

}  // namespace

void TopK::offer(const ScoredPair& pair) {
  if (pairs_.size() < capacity_) {
    pairs_.reserve(std::min<size_t>(capacity_, 32));
    pairs_.push_back(pair);
    if (pairs_.size() < capacity_) return;
    std::ranges::make_heap(pairs_, kBetter);
  } else {
    if (pairs_.empty() || !kBetter(pair, pairs_.front())) return;
    // One way down, where `pop_heap` and `push_heap` would take two.
    size_t hole = 0;
    for (size_t child = 1; child < capacity_; child = 2 * hole + 1) {
      child += child + 1 < capacity_ && kBetter(pairs_[child], pairs_[child + 1]) ? 1 : 0;
      if (kBetter(pairs_[child], pair)) break;
      pairs_[hole] = pairs_[child];
      hole = child;
    }
    pairs_[hole] = pair;
  }
  threshold_ = static_cast<float>(pairs_.front().score);
}

std::vector<ScoredPair> TopK::take() {
  std::ranges::make_heap(pairs_, kBetter);
  std::ranges::sort_heap(pairs_, kBetter);
  return std::move(pairs_);
}

}  // namespace n2v
