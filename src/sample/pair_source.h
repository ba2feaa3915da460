#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace n2v {

/// A node at a place on a line. An input and a context at distance d, from 1 to the window, are a training pair of
/// weight (window + 1 - d) / window: the chance that word2vec's random window would hold them both.
struct Token {
  NodeIndex node;
  int32_t place;
};

class NoiseDistribution;

/// One minibatch. Both lists are in order of place, and every input has at least one pair.
struct Batch {
  /// The number of inputs that the trainer is tuned for.
  static constexpr uint32_t kUsualSize = 80;

  std::span<const Token> inputs;
  std::span<const Token> contexts;
  /// Where its negatives come from, if not from all the nodes.
  const NoiseDistribution* noise = nullptr;
};

/// Some batches, and the tokens that they point into.
struct Piece {
  std::vector<Token> tokens;
  std::vector<Batch> batches;
};

/// What the trainer learns from. Methods differ in how they make pairs, and share everything after that.
class PairSource {
 public:
  virtual ~PairSource() = default;

  [[nodiscard]] virtual uint32_t window() const = 0;
  /// How often each node is a context, on any scale. Negatives are drawn from a power of it.
  [[nodiscard]] virtual std::span<const double> popularity() const = 0;
  /// How often each node is in a batch, on any scale. It sets the size of that node's steps.
  [[nodiscard]] virtual std::span<const double> frequency() const = 0;

  /// The number of pieces in the whole of training, each of a few dozen batches.
  [[nodiscard]] virtual uint64_t piece_count() const = 0;
  /// Fills the empty `piece`, which depends on `number` alone. Any thread may call this.
  virtual void fill(uint64_t number, Piece& piece) const = 0;
};

}  // namespace n2v
