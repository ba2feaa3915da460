#include "sample/walk_pairs.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>
#include <numeric>

namespace n2v {
namespace {

/// Stepping by this visits each of `count` numbers once and spreads neighbours far apart: a shuffle with no table.
uint64_t golden_stride(uint64_t count) {
  auto stride = static_cast<uint64_t>(static_cast<double>(count) / std::numbers::phi);
  while (count > 1 && std::gcd(stride, count) != 1) ++stride;
  return stride;
}

/// Cuts tokens into batches: between walks where it can, since a cut inside one repeats a window of contexts.
void cut_batches(std::span<const Token> tokens, uint32_t window, std::vector<Batch>& batches) {
  constexpr size_t kSlack = Batch::kUsualSize / 4;
  const auto near = [&](size_t a, size_t b) { return tokens[b].place - tokens[a].place <= static_cast<int>(window); };
  for (size_t start = 0, end = 0; start < tokens.size(); start = end) {
    const size_t limit = std::min(tokens.size(), start + Batch::kUsualSize + kSlack);
    end = std::min(limit, start + Batch::kUsualSize - kSlack);
    while (end < limit && near(end - 1, end)) ++end;

    size_t first = start;
    size_t last = end;
    while (first > 0 && near(first - 1, start)) --first;
    while (last < tokens.size() && near(end - 1, last)) ++last;
    batches.push_back({tokens.subspan(start, end - start), tokens.subspan(first, last - first)});
  }
}

}  // namespace

WalkPairs::WalkPairs(const WalkSource& source, const WindowOptions& options, const Job& job)
    : source_(source),
      options_(options),
      seed_(job.seed()),
      pieces_per_epoch_(ceil_div(source.walk_count(), source.walks_per_piece())),
      stride_(golden_stride(source.walk_count())) {
  count_visits(job);
  plan_subsampling();
}

Walks WalkPairs::walks_of(uint64_t piece) const {
  const uint64_t count = source_.walk_count();
  const uint64_t first = piece * source_.walks_per_piece();
  std::vector<uint64_t> numbers(std::min<uint64_t>(source_.walks_per_piece(), count - first));
  auto next = static_cast<uint64_t>(__uint128_t{first} * stride_ % count);
  for (uint64_t& number : numbers) number = std::exchange(next, (next + stride_) % count);
  return source_.walks(numbers);
}

// Degrees would do only for unbiased walks on a connected, undirected graph; counting suits every source.
void WalkPairs::count_visits(const Job& job) {
  constexpr uint64_t kFewestPieces = 200;
  constexpr uint64_t kStepsPerNode = 80;
  const uint64_t for_every_node = ceil_div(uint64_t{source_.node_count()}, source_.walks_per_piece()) *
                                  ceil_div(kStepsPerNode, source_.usual_length());
  const uint64_t pieces = std::min(pieces_per_epoch_, std::max(kFewestPieces, for_every_node));

  std::vector<std::atomic<uint32_t>> counts(source_.node_count());
  job.parallel_for("walking", pieces, [&](size_t piece, unsigned) {
    const Walks walks = walks_of(piece);
    for (size_t walk = 0; walk < walks.size(); ++walk) {
      if (walks[walk].size() == 1) continue;
      for (const NodeIndex node : walks[walk]) ++counts[node];
    }
  });

  const double unseen = pieces < pieces_per_epoch_ ? 0.25 : 0;  // A node may yet occur outside the sample.
  visits_.assign(counts.begin(), counts.end());
  for (double& visits : visits_) visits = std::max(visits, unseen);
}

void WalkPairs::plan_subsampling() {
  const double threshold = options_.subsample * std::accumulate(visits_.begin(), visits_.end(), 0.0);
  for (const double visits : visits_) {
    const double rarity = threshold > 0 && visits > 0 ? threshold / visits : 1;
    const double keep = std::min(1.0, std::sqrt(rarity) + rarity);
    drop_chance_.push_back(static_cast<uint16_t>((1 - keep) * 0xffff));
    kept_visits_.push_back(visits * keep);
  }
}

void WalkPairs::append_subsampled(std::span<const NodeIndex> walk, Random& random, std::vector<Token>& tokens) const {
  const size_t start = tokens.size();
  const int32_t origin = tokens.empty() ? 0 : tokens.back().place + static_cast<int32_t>(window()) + 1;
  tokens.resize(start + walk.size());
  const auto append = [&](auto keeps) {
    int32_t kept = 0;
    for (const NodeIndex node : walk) {
      tokens[start + kept] = {node, origin + kept};
      kept += keeps(node) ? 1 : 0;
    }
    return kept;
  };
  int32_t kept = append([&](NodeIndex node) { return (random.bits() & 0xffff) >= drop_chance_[node]; });
  // Subsampling must not leave a node without pairs, as it would a leaf whose only edge leads to a hub.
  if (kept < 2) kept = append([](NodeIndex) { return true; });
  tokens.resize(start + kept);
}

void WalkPairs::fill(uint64_t number, Piece& piece) const {
  const Walks walks = walks_of(number % pieces_per_epoch_);
  Random random(seed_, "thinning", number);
  for (size_t walk = 0; walk < walks.size(); ++walk) {
    if (walks[walk].size() > 1) append_subsampled(walks[walk], random, piece.tokens);
  }
  cut_batches(piece.tokens, window(), piece.batches);
}

}  // namespace n2v
