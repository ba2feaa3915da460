#include "train/batch_plan.h"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"
#include "sample/noise.h"

namespace n2v {
namespace {

/// Padding is placed this far from every token, on opposite sides for inputs and contexts.
constexpr int32_t kFar = 1 << 29;

/// The most fresh negatives that a shared draw stands for: against one input, and against all that share it. Larger
/// values are faster, and noisy enough to cost F1.
constexpr float kDrawWeightForInput = 7;
constexpr float kDrawWeightForGroup = 56;
constexpr uint32_t kMostNegativeBlocks = 64;

/// The weight of pairs that a node may step on at once, from its own batch and from the rest of the round. Summing
/// more, all from one starting point, overshoots. A batch's pairs pull the same way, so they count for more.
constexpr float kFullInputLoad = 100;
constexpr float kFullContextLoad = 200;
constexpr float kFullRoundLoad = 132;
/// Above this rate those loads shrink in proportion, so that no rate overshoots.
constexpr float kFullLoadRate = 0.025F;

}  // namespace

void BatchPlan::lay_out(const Batch& batch, float rate, Random& random) {
  // Leading padding makes the band start at a block's edge, which saves a tile in each row of tiles.
  const auto before = std::ranges::lower_bound(batch.contexts, batch.inputs[0].place, {}, &Token::place);
  const size_t lead = (objective_.window - static_cast<size_t>(before - batch.contexts.begin())) % 4;
  place(batch.inputs, 0, -kFar, inputs, input_places_);
  place(batch.contexts, lead, kFar, contexts, context_places_);
  add_positives(batch, lead, static_cast<int32_t>(1 + random.below(objective_.window)));
  weigh_positives();
  add_negatives(batch.noise, random);

  const float mean_load = pairs * static_cast<float>(1 + objective_.negative_samples) / batch.inputs.size();
  const float rate_factor = std::max(1.0F, rate / kFullLoadRate);
  const float crowding = rate_factor * objective_.round_coverage * mean_load / kFullRoundLoad;
  damp(inputs, input_loads_, rate_factor / kFullInputLoad, crowding);
  damp(contexts, context_loads_, rate_factor / kFullContextLoad, crowding);
}

void BatchPlan::place(std::span<const Token> tokens, size_t lead, int32_t nowhere, Side& side,
                      std::vector<int32_t>& places) const {
  const size_t size = 4 * ceil_div(lead + tokens.size(), 4);
  side.nodes.assign(size, static_cast<NodeIndex>(objective_.frequency.size() - 1));
  places.assign(size, nowhere);
  for (size_t i = 0; i < tokens.size(); ++i) {
    side.nodes[lead + i] = tokens[i].node;
    places[lead + i] = tokens[i].place;
  }
}

void BatchPlan::add_positives(const Batch& batch, size_t lead, int32_t drawn_window) {
  // The places that a block spans, without its padding.
  const auto extent = [](std::span<const Token> tokens, size_t block, size_t padding) {
    return Extent{tokens[std::max(4 * block, padding) - padding].place,
                  tokens[std::min(4 * block + 3 - padding, tokens.size() - 1)].place};
  };
  const uint32_t count = contexts.blocks();
  context_extents_.resize(count);
  for (uint32_t block = 0; block < count; ++block) context_extents_[block] = extent(batch.contexts, block, lead);
  const Extent* extents = context_extents_.data();
  tiles.clear();
  touching_windows_.clear();
  for (uint32_t block = 0, first = 0; block < inputs.blocks(); ++block) {
    const auto [lowest, highest] = extent(batch.inputs, block, 0);
    while (first + 1 < count && extents[first].highest < lowest - drawn_window) ++first;
    for (uint32_t other = first; other < count; ++other) {
      const int32_t gap = std::max({extents[other].lowest - highest, lowest - extents[other].highest, 1});
      if (gap > drawn_window) break;
      tiles.push_back({block, other});
      touching_windows_.push_back(static_cast<int32_t>(objective_.window) + 1 - gap);
    }
  }
  positive_tiles = tiles.size();
}

void BatchPlan::weigh_positives() {
  const v128_t reach = wasm_i32x4_splat(static_cast<int32_t>(objective_.window) + 1);
  const v128_t zero = hoisted(wasm_i32x4_splat(0));
  weights.resize(std::max(weights.size(), tiles.size()));
  input_loads_.assign(inputs.blocks(), Floats{});
  context_loads_.assign(contexts.blocks(), Floats{});

  for (size_t index = 0; index < tiles.size();) {
    const size_t block = tiles[index].input_block;
    Four<Floats> row_loads{};
    for (; index < tiles.size() && tiles[index].input_block == block; ++index) {
      const size_t other = tiles[index].context_block;
      const v128_t places = wasm_v128_load(&context_places_[4 * other]);
      const float unit = 1.0F / static_cast<float>(touching_windows_[index]);
      Four<Floats> tile;
      for (size_t row = 0; row < 4; ++row) {
        const v128_t gap = wasm_i32x4_abs(wasm_i32x4_sub(places, wasm_i32x4_splat(input_places_[4 * block + row])));
        const v128_t nearness = wasm_i32x4_max(wasm_i32x4_sub(reach, gap), zero);
        tile[row] = to_floats(wasm_v128_andnot(nearness, wasm_i32x4_eq(gap, zero))) * unit;
        row_loads[row] += tile[row];
      }
      weights[index] = tile;
      context_loads_[other] += (tile[0] + tile[1]) + (tile[2] + tile[3]);
    }
    input_loads_[block] = Floats{sum(row_loads[0]), sum(row_loads[1]), sum(row_loads[2]), sum(row_loads[3])};
  }
  pairs = 0;
  for (const Floats load : input_loads_) pairs += sum(load);
}

void BatchPlan::add_negatives(const NoiseDistribution* own, Random& random) {
  const auto samples = static_cast<float>(objective_.negative_samples);
  const float per_input = samples * (pairs > 0 ? pairs : 1) / static_cast<float>(inputs.nodes.size());
  const auto wanted = static_cast<uint32_t>(std::ceil(per_input / (4 * kDrawWeightForInput)));
  const uint32_t blocks = blocks_per_group = std::clamp(wanted, 2U, kMostNegativeBlocks);
  const auto sharing = static_cast<uint32_t>(kDrawWeightForGroup * static_cast<float>(blocks) / per_input);
  groups = ceil_div(inputs.blocks(), std::clamp(sharing, 2U, 4U));
  weights.resize(std::max(weights.size(), tiles.size() + size_t{blocks} * inputs.blocks()));

  uint32_t first = contexts.blocks();
  contexts.nodes.resize(size_t{4} * (first + groups * blocks));
  const std::span<NodeIndex> draws = std::span(contexts.nodes).subspan(size_t{4} * first);
  if (own) {
    for (NodeIndex& node : draws) node = own->draw(random);
  } else {
    objective_.noise.draw(draws, random);
  }

  Floats largest = splat(1);
  for (uint32_t group = 0; group < groups; ++group, first += blocks) {
    float load = 0;
    for (uint32_t block = group; block < inputs.blocks(); block += groups) {
      const Floats each = input_loads_[block] * (samples / static_cast<float>(4 * blocks));
      for (uint32_t other = first; other < first + blocks; ++other) {
        weights[tiles.size()] = {splat(each[0]), splat(each[1]), splat(each[2]), splat(each[3])};
        tiles.push_back({block, other});
      }
      load += sum(each);
      largest = max(largest, each);
      input_loads_[block] *= 1 + samples;
    }
    context_loads_.resize(first + blocks, splat(load));
  }
  largest_weight = std::max({largest[0], largest[1], largest[2], largest[3]});
}

void BatchPlan::damp(Side& side, std::span<const Floats> loads, float per_load, float per_frequency) {
  const auto entry = [&](NodeIndex node) -> float& { return load_by_node_[node % load_by_node_.size()]; };
  for (size_t row = 0; row < side.nodes.size(); ++row) entry(side.nodes[row]) += loads[row / 4][row % 4];

  side.damping.resize(side.blocks());
  for (size_t block = 0; block < side.blocks(); ++block) {
    Floats load{};
    Floats frequency{};
    for (size_t row = 0; row < 4; ++row) {
      load[row] = entry(side.nodes[4 * block + row]);
      frequency[row] = objective_.frequency[side.nodes[4 * block + row]];
    }
    side.damping[block] = 1.0F / max(load * per_load + frequency * per_frequency, splat(1));
  }
  for (const NodeIndex node : side.nodes) entry(node) = 0;
}

}  // namespace n2v
