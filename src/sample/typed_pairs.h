// The heterogeneous negative sampling of metapath2vec++ (Dong, Chawla and Swami 2017, section 3.2).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sample/noise.h"
#include "sample/pair_source.h"

namespace n2v {

/// Another source's pairs, in batches whose contexts and negatives all have one type.
class TypedPairs final : public PairSource {
 public:
  /// `source` and `types`, which has an entry for each node, must outlive this.
  TypedPairs(const PairSource& source, std::span<const uint32_t> types, double negative_exponent);

  [[nodiscard]] uint32_t window() const override { return source_.window(); }
  [[nodiscard]] std::span<const double> popularity() const override { return source_.popularity(); }
  [[nodiscard]] std::span<const double> frequency() const override { return source_.frequency(); }
  [[nodiscard]] uint64_t piece_count() const override { return source_.piece_count(); }
  void fill(uint64_t number, Piece& piece) const override;

 private:
  void add_batch(const Batch& mixed, uint32_t type, Piece& piece) const;

  const PairSource& source_;
  std::span<const uint32_t> types_;
  /// By type, for those that occur.
  std::vector<std::optional<NoiseDistribution>> noises_;
};

}  // namespace n2v
