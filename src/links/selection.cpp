#include "links/selection.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace n2v {

// A counting sort on the scores' leading bits, which rise with the scores.
[[gnu::noinline]] void keep_highest(std::vector<Scored>& items, size_t count) {
  constexpr uint32_t kBuckets = 512;
  const auto level_of = [](const Scored& item) { return std::bit_cast<uint32_t>(item.score) >> 19; };
  uint32_t top = 0;
  for (const Scored& item : items) top = std::max(top, level_of(item));
  const auto bucket_of = [&](const Scored& item) { return std::min(top - level_of(item), kBuckets - 1); };

  std::array<uint32_t, kBuckets + 1> starts{};
  for (const Scored& item : items) ++starts[bucket_of(item) + 1];
  uint32_t used = 0;
  count = std::min(count, items.size());
  for (; used < kBuckets && starts[used] < count; ++used) starts[used + 1] += starts[used];

  // Most items are dropped. Dropping them without a branch saves a misprediction for each one that stays.
  size_t left = 0;
  for (const Scored item : items) {
    items[left] = item;
    left += bucket_of(item) < used ? 1 : 0;
  }
  const std::vector<Scored> kept(items.begin(), items.begin() + static_cast<ptrdiff_t>(left));
  for (const Scored item : kept) items[starts[bucket_of(item)]++] = item;
  items.resize(count);
}

}  // namespace n2v
