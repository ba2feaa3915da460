#include "sample/typed_pairs.h"

#include <algorithm>
#include <cmath>

namespace n2v {

TypedPairs::TypedPairs(const PairSource& source, std::span<const uint32_t> types, double negative_exponent)
    : source_(source), types_(types), noises_(std::ranges::max(types) + 1) {
  const std::span<const double> popularity = source.popularity();
  for (uint32_t type = 0; type < noises_.size(); ++type) {
    std::vector<NodeIndex> nodes;
    std::vector<double> weights;
    for (NodeIndex node = 0; node < types.size(); ++node) {
      if (types[node] != type || popularity[node] == 0) continue;
      nodes.push_back(node);
      weights.push_back(std::pow(popularity[node], negative_exponent));
    }
    if (!nodes.empty()) noises_[type].emplace(std::move(nodes), weights);
  }
}

void TypedPairs::add_batch(const Batch& mixed, uint32_t type, Piece& piece) const {
  const std::optional<NoiseDistribution>& noise = noises_[type];
  if (!noise) return;
  const size_t start = piece.tokens.size();
  for (const Token token : mixed.contexts) {
    if (types_[token.node] == type) piece.tokens.push_back(token);
  }
  const std::span<const Token> contexts = std::span(piece.tokens).subspan(start);
  const auto reach = static_cast<int32_t>(window());
  size_t first = 0;
  for (const Token input : mixed.inputs) {
    while (first < contexts.size() && contexts[first].place < input.place - reach) ++first;
    const size_t other = first + (first < contexts.size() && contexts[first].place == input.place ? 1 : 0);
    if (other < contexts.size() && contexts[other].place <= input.place + reach) piece.tokens.push_back(input);
  }
  const std::span<const Token> inputs = std::span(piece.tokens).subspan(start + contexts.size());
  if (!inputs.empty()) piece.batches.push_back({inputs, contexts, &*noise});
}

void TypedPairs::fill(uint64_t number, Piece& piece) const {
  Piece mixed;
  source_.fill(number, mixed);
  // Batches point into the tokens, which must therefore never move.
  size_t most = 0;
  for (const Batch& batch : mixed.batches) most += batch.contexts.size() + noises_.size() * batch.inputs.size();
  piece.tokens.reserve(most);
  for (const Batch& batch : mixed.batches) {
    for (uint32_t type = 0; type < noises_.size(); ++type) add_batch(batch, type, piece);
  }
}

}  // namespace n2v
