#include "sample/alias.h"

#include <algorithm>

namespace n2v {

void build_alias(std::span<const double> weights, std::span<AliasEntry> table) {
  if (weights.empty()) return;
  const auto count = static_cast<uint32_t>(weights.size());
  const double largest = std::ranges::max(weights);  // Dividing by it keeps the sum finite.
  double total = 0;
  for (const double weight : weights) total += weight / largest;

  std::vector<double> share(count);
  std::vector<uint32_t> stacks(count);  // Entries under their due grow from the front, the rest from the back.
  uint32_t under = 0;
  uint32_t over = count;
  for (uint32_t index = 0; index < count; ++index) {
    share[index] = weights[index] / largest * count / total;
    stacks[share[index] < 1 ? under++ : --over] = index;
    table[index] = {0, index};
  }
  while (under > 0 && over < count) {
    const uint32_t taker = stacks[--under];
    const uint32_t giver = stacks[over];
    table[taker] = {static_cast<uint32_t>(share[taker] * 0x1p32), giver};
    share[giver] = (share[giver] + share[taker]) - 1;
    if (share[giver] < 1) stacks[under++] = stacks[over++];
  }
}

[[gnu::noinline]] void AliasTable::draw(std::span<uint32_t> draws, Random& random) const {
  const std::span<const AliasEntry> table = table_;
  Random local = random;  // It stays in a register.
  for (uint32_t& draw : draws) draw = draw_alias(table, local);
  random = local;
}

}  // namespace n2v
