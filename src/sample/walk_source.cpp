#include "sample/walk_source.h"

#include <algorithm>
#include <numeric>

namespace n2v {

uint32_t WalkSource::walks_per_piece() const {
  constexpr uint32_t kStepsPerPiece = 2560;
  return ceil_div(kStepsPerPiece, usual_length());
}

uint32_t StoredWalks::usual_length() const {
  return std::max(1U, static_cast<uint32_t>(ratio(walks_.nodes.size(), walks_.size())));
}

Walks StoredWalks::walks(std::span<const uint64_t> numbers) const {
  Walks chosen;
  for (const uint64_t number : numbers) chosen.add(walks_[number]);
  return chosen;
}

Walks collect_walks(const WalkSource& source, uint64_t first, uint64_t count, const Job& job) {
  require_memory(2.0 * sizeof(NodeIndex) * static_cast<double>(count) * (source.usual_length() + 1),
                 "Lower walksPerNode or walkLength, or ask for fewer startNodes at a time.");
  const uint64_t per_piece = source.walks_per_piece();
  std::vector<Walks> pieces(ceil_div(count, per_piece));
  job.parallel_for("walking", pieces.size(), [&](size_t piece, unsigned) {
    std::vector<uint64_t> numbers(std::min(per_piece, count - piece * per_piece));
    std::iota(numbers.begin(), numbers.end(), first + piece * per_piece);
    pieces[piece] = source.walks(numbers);
  });

  Walks all;
  size_t steps = 0;
  for (const Walks& piece : pieces) steps += piece.nodes.size();
  all.nodes.reserve(steps);
  all.offsets.reserve(count + 1);
  for (const Walks& piece : pieces) {
    for (size_t walk = 0; walk < piece.size(); ++walk) all.add(piece[walk]);
  }
  return all;
}

}  // namespace n2v
