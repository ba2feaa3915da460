#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/random.h"
#include "core/simd.h"
#include "sample/alias.h"
#include "sample/pair_source.h"

namespace n2v {

/// What stays the same for every batch of a run.
struct Objective {
  uint32_t window;
  uint32_t negative_samples;
  AliasTable noise;
  /// How often each node is in a batch, relative to the mean, with a 0 for the spare row.
  std::vector<float> frequency;
  /// The share of the graph's nodes that a round's other batches would cover, were no node in two.
  float round_coverage;
};

/// Sixteen pairs: a block of four inputs against a block of four contexts.
struct PairTile {
  uint32_t input_block;
  uint32_t context_block;
};

/// The rows that a batch reads from one matrix, padded to whole blocks with the spare row.
struct Side {
  std::vector<NodeIndex> nodes;
  /// By block: the factor, from 0 to 1, on each row's step.
  std::vector<Floats> damping;

  [[nodiscard]] uint32_t blocks() const { return static_cast<uint32_t>(nodes.size() / 4); }
};

/// Turns a batch into weighted tiles whose expected objective is that of skip-gram with negative sampling.
///
/// Positives lie on a band. The batch draws one random window, as word2vec does for each word, and keeps the whole of
/// every tile that it touches. Each group of input blocks, taken from across the batch, shares its own negatives:
///
///                contexts        negatives
///     inputs   + + + . . . .     - - . .
///              . + + + . . .     . . - -
///              . . + + + . .     - - . .
class BatchPlan {
 public:
  explicit BatchPlan(const Objective& objective) : objective_(objective) {}

  /// Replaces the plan, reusing its memory. `rate` is the learning rate that the damping must make safe.
  void lay_out(const Batch& batch, float rate, Random& random);

  Side inputs;
  Side contexts;
  /// The positive tiles, then the negative ones.
  std::vector<PairTile> tiles;
  size_t positive_tiles = 0;
  /// The last blocks of `contexts` are negatives, in this many groups of this many blocks.
  uint32_t groups = 0;
  uint32_t blocks_per_group = 0;
  /// By tile: lane j of vector i weighs input i against context j.
  std::vector<Four<Floats>> weights;
  /// The sum of the positive weights.
  float pairs = 0;
  /// No weight is larger.
  float largest_weight = 0;

  [[nodiscard]] uint32_t first_negative_block() const { return contexts.blocks() - groups * blocks_per_group; }

 private:
  struct Extent {
    int32_t lowest;
    int32_t highest;
  };

  void place(std::span<const Token> tokens, size_t lead, int32_t nowhere, Side& side,
             std::vector<int32_t>& places) const;
  void add_positives(const Batch& batch, size_t lead, int32_t drawn_window);
  void weigh_positives();
  void add_negatives(const NoiseDistribution* own, Random& random);
  void damp(Side& side, std::span<const Floats> loads, float per_load, float per_frequency);

  const Objective& objective_;
  std::vector<int32_t> input_places_;
  std::vector<int32_t> context_places_;
  std::vector<Extent> context_extents_;
  /// By positive tile: how many of the possible windows touch it.
  std::vector<int32_t> touching_windows_;
  /// By block: the sum of the weights in each row.
  std::vector<Floats> input_loads_;
  std::vector<Floats> context_loads_;
  /// Sums loads by node. Nodes that share an entry only take a smaller step.
  std::array<float, 2048> load_by_node_{};
};

}  // namespace n2v
