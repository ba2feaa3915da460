#include "sample/hop_pairs.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace n2v {
namespace {

/// An input takes several contexts at once, since they share the cost of its row and its negatives.
constexpr uint32_t kContexts = 4;
constexpr uint32_t kBatchesPerPiece = 16;

}  // namespace

HopPairs::HopPairs(const Graph& graph, const TransitionModel& steps, HopDistribution distribution, double count,
                   uint64_t seed)
    : graph_(graph),
      steps_(steps),
      distribution_(std::move(distribution)),
      inputs_(distribution_.inputs),
      hops_(distribution_.hops),
      batch_inputs_(std::clamp(graph.node_count() / 16 * 4, 4U, Batch::kUsualSize)),
      piece_count_(static_cast<uint64_t>(std::ceil(count / (kBatchesPerPiece * batch_inputs_ * kContexts)))),
      seed_(seed) {}

void HopPairs::fill(uint64_t number, Piece& piece) const {
  const uint32_t input_count = kBatchesPerPiece * batch_inputs_;
  Random random(seed_, "hop pairs", number);
  piece.tokens.resize(size_t{input_count} * (1 + kContexts));
  const std::span<Token> inputs = std::span(piece.tokens).first(input_count);
  const std::span<Token> contexts = std::span(piece.tokens).subspan(input_count);
  // An input's contexts share the place after its own, out of reach of the next input.
  for (int32_t place = 0; Token& input : inputs) input = {inputs_.draw(random), place += 3};

  for (size_t index = 0; index < contexts.size(); ++index) {
    const Token input = inputs[index / kContexts];
    NodeIndex node = input.node;
    for (uint32_t left = 1 + hops_.draw(random); left > 0 && graph_.degree(node) > 0; --left) {
      node = steps_.first_step(node, random);
    }
    contexts[index] = {node, input.place + 1};
  }
  for (size_t first = 0; first < input_count; first += batch_inputs_) {
    piece.batches.push_back(
        {inputs.subspan(first, batch_inputs_), contexts.subspan(first * kContexts, batch_inputs_ * kContexts)});
  }
}

}  // namespace n2v
