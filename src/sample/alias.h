// Walker's alias method, built as in Vose 1991: a weighted draw in constant time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/random.h"

namespace n2v {

struct AliasEntry {
  uint32_t threshold;
  uint32_t alias;
};

/// Fills `table`, which is as long as `weights`. The weights are finite, none negative and one positive.
void build_alias(std::span<const double> weights, std::span<AliasEntry> table);

inline uint32_t draw_alias(std::span<const AliasEntry> table, Random& random) {
  const uint64_t point = scale_bits(random.bits(), static_cast<uint32_t>(table.size()));
  const auto index = static_cast<uint32_t>(point >> 32);
  const AliasEntry entry = table[index];
  // A mask, since Node 20 makes a branch of a choice, and the processor cannot predict this one.
  const uint32_t keep = -static_cast<uint32_t>(static_cast<uint32_t>(point) < entry.threshold);
  return entry.alias + ((index - entry.alias) & keep);
}

/// One distribution over `0 .. weights.size()`.
class AliasTable {
 public:
  explicit AliasTable(std::span<const double> weights) : table_(weights.size()) { build_alias(weights, table_); }
  uint32_t draw(Random& random) const { return draw_alias(table_, random); }
  /// Many draws in one loop, so that their cache misses overlap.
  void draw(std::span<uint32_t> draws, Random& random) const;

 private:
  std::vector<AliasEntry> table_;
};

}  // namespace n2v
