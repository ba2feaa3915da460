// Walks read as sentences (DeepWalk: Perozzi, Al-Rfou and Skiena 2014), with word2vec's subsampling of frequent words
// (Mikolov et al. 2013, section 2.3, in the form that word2vec.c and gensim use).
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/job.h"
#include "sample/pair_source.h"
#include "sample/walk_source.h"

namespace n2v {

struct WindowOptions {
  uint32_t window_size;
  uint32_t epochs;
  /// Nodes whose share of all steps is well above this are subsampled; 0 keeps every step.
  double subsample;
};

/// The pairs of nodes that lie within a window of each other on a walk.
class WalkPairs final : public PairSource {
 public:
  /// Makes a sample of the walks to learn how often nodes occur. `source` must outlive this.
  WalkPairs(const WalkSource& source, const WindowOptions& options, const Job& job);

  [[nodiscard]] uint32_t window() const override { return options_.window_size; }
  [[nodiscard]] std::span<const double> popularity() const override { return visits_; }
  [[nodiscard]] std::span<const double> frequency() const override { return kept_visits_; }
  [[nodiscard]] uint64_t piece_count() const override { return pieces_per_epoch_ * options_.epochs; }
  void fill(uint64_t number, Piece& piece) const override;

 private:
  [[nodiscard]] Walks walks_of(uint64_t piece) const;
  void count_visits(const Job& job);
  void plan_subsampling();
  void append_subsampled(std::span<const NodeIndex> walk, Random& random, std::vector<Token>& tokens) const;

  const WalkSource& source_;
  WindowOptions options_;
  uint64_t seed_;
  uint64_t pieces_per_epoch_;
  uint64_t stride_;
  std::vector<double> visits_;
  std::vector<double> kept_visits_;
  /// The chance that a step on each node is dropped, in 65536ths.
  std::vector<uint16_t> drop_chance_;
};

}  // namespace n2v
