#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/simd.h"
#include "graph/graph.h"

namespace n2v {

/// Tells whether an arc exists in one memory access, for about eleven bytes per edge.
///
/// Arc `from -> to` is stored as `to` alone, in bucket `hash(to) + from`. There are no fewer buckets than nodes, so a
/// match there can only be that arc. The one bucket in fifty that overflows is marked, and defers to the graph.
class ArcSet {
 public:
  enum class Answer : uint8_t { kNo, kYes, kAskGraph };

  explicit ArcSet(const Graph& graph)
      : symmetric_(!graph.directed()),
        count_(std::max(graph.node_count(), graph.arc_count() / (symmetric_ ? 6 : 3) * 2)),
        buckets_(count_, {{kEmpty, kEmpty, kEmpty, kEmpty}}) {
    for (NodeIndex from = 0; from < graph.node_count(); ++from) {
      for (const NodeIndex to : graph.neighbors(from)) {
        if (symmetric_ && to < from) continue;
        auto& slots = buckets_[bucket_of(from, to)].slots;
        const auto used = std::ranges::count_if(slots, [](NodeIndex slot) { return slot != kEmpty; });
        slots[std::min<size_t>(used, 3)] = used < 4 ? to : kOverflowed;
      }
    }
  }

  /// It has no branches, so many calls in a row overlap their cache misses.
  [[nodiscard]] Answer look_up(NodeIndex from, NodeIndex to) const {
    const NodeIndex swap = (from ^ to) & -static_cast<NodeIndex>(symmetric_ & (to < from));
    const auto& slots = buckets_[bucket_of(from ^ swap, to ^ swap)].slots;
    const bool found = wasm_v128_any_true(wasm_i32x4_eq(wasm_v128_load(slots.data()), wasm_u32x4_splat(to ^ swap)));
    return static_cast<Answer>(static_cast<int>(found) + 2 * static_cast<int>(!found & (slots[3] == kOverflowed)));
  }

 private:
  static constexpr NodeIndex kEmpty = UINT32_MAX;
  static constexpr NodeIndex kOverflowed = UINT32_MAX - 1;

  struct alignas(16) Bucket {
    std::array<NodeIndex, 4> slots;
  };

  [[nodiscard]] uint32_t bucket_of(NodeIndex from, NodeIndex to) const {
    const uint32_t mixed = to * 0x9e3779b1;
    const uint32_t bucket =
        from + static_cast<uint32_t>((uint64_t{(mixed ^ (mixed >> 15)) * 0x85ebca6b} * count_) >> 32);
    return bucket - (bucket >= count_ ? count_ : 0);
  }

  bool symmetric_;
  uint32_t count_;
  std::vector<Bucket> buckets_;
};

}  // namespace n2v
