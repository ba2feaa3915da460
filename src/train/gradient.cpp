#include "train/gradient.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "train/logistic.h"

namespace n2v {
namespace {

template <class T>
void reserve_size(std::vector<T>& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

/// Sets `starts[b]` to where block b's terms begin, when terms are grouped by `block_of` their tile.
void count_terms(std::span<const PairTile> tiles, uint32_t PairTile::* block_of, size_t blocks,
                 std::vector<uint32_t>& starts) {
  starts.assign(blocks, 0);
  for (const PairTile& tile : tiles) starts[tile.*block_of] += 2;
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
}

/// Writes the two terms that step a tile's inputs along its contexts.
void input_terms(const Four<Floats>& errors, Floats scale, const Line& contexts, Term* terms) {
  const v128_t upper = round_to_shorts(errors[0] * scale[0], errors[1] * scale[1]);
  const v128_t lower = round_to_shorts(errors[2] * scale[2], errors[3] * scale[3]);
  terms[0] = {wasm_i32x4_shuffle(upper, lower, 0, 2, 4, 6), &contexts[0]};
  terms[1] = {wasm_i32x4_shuffle(upper, lower, 1, 3, 5, 7), &contexts[2]};
}

/// The transpose of `input_terms`.
void context_terms(const Four<Floats>& errors, Floats scale, const Line& inputs, Term* terms) {
  const v128_t even = round_to_shorts(errors[0] * scale, errors[2] * scale);
  const v128_t odd = round_to_shorts(errors[1] * scale, errors[3] * scale);
  terms[0] = {interleave_low(even, odd), &inputs[0]};
  terms[1] = {interleave_high(even, odd), &inputs[2]};
}

}  // namespace

void Gradient::find_rows(const FixedMatrix& matrix, const Side& side, Blocks& blocks) {
  touch_rows(matrix, side.nodes);
  reserve_size(blocks.rows, side.blocks());
  reserve_size(blocks.paired, size_t{side.blocks()} * matrix.chunks());
  for (size_t block = 0; block < side.blocks(); ++block) blocks.rows[block] = rows_of(matrix, &side.nodes[4 * block]);
}

void Gradient::score(const Model& model, const BatchPlan& plan) {
  format_ = &model.inputs;
  const uint32_t chunks = format_->chunks();
  const size_t negatives = size_t{4} * plan.groups * plan.blocks_per_group;
  const std::span<const NodeIndex> positives(plan.contexts.nodes.data(), plan.contexts.nodes.size() - negatives);

  find_rows(model.inputs, plan.inputs, inputs_);
  pair_rows(model.inputs, plan.inputs.nodes, inputs_.paired.data());
  find_rows(model.context_side(), plan.contexts, contexts_);
  pair_rows(model.context_side(), positives, contexts_.paired.data());
  // A few shared draws have a noisy mean, and most of an input's step is along that mean. Moving each group onto the
  // mean of all the batch's draws removes that noise from the steps, while the scores use the draws as they are.
  reserve_size(group_means_, ceil_div((size_t{plan.groups} + 1) * chunks, 4));
  pair_aligned_rows(model.context_side(), std::span(plan.contexts.nodes).last(negatives), plan.groups,
                    &group_means_[0][0], &contexts_.paired[positives.size() / 4 * chunks]);

  reserve_size(scores_, plan.tiles.size());
  for (Line* scores = scores_.data(); const PairTile tile : plan.tiles) {
    score_blocks(inputs_.rows[tile.input_block], contexts_.rows[tile.context_block], chunks, *scores++);
  }
}

float Gradient::exponent_scale() const {
  return std::numbers::log2e_v<float> / (format_->one() * format_->one());
}

double Gradient::loss(const BatchPlan& plan) const {
  double total = 0;
  for (size_t index = 0; index < plan.tiles.size(); ++index) {
    const Floats scale = splat(index < plan.positive_tiles ? -exponent_scale() : exponent_scale());
    Floats tile{};
    for (size_t row = 0; row < 4; ++row)
      tile += plan.weights[index][row] * log(one_plus_exp2(scores_[index][row], scale));
    total += n2v::sum(tile);
  }
  return total;
}

[[gnu::noinline]] void Gradient::make_terms(const BatchPlan& plan, float scale) {
  count_terms(plan.tiles, &PairTile::input_block, plan.inputs.blocks(), inputs_.term_ends);
  count_terms(plan.tiles, &PairTile::context_block, plan.contexts.blocks(), contexts_.term_ends);
  reserve_size(inputs_.terms, 2 * plan.tiles.size());
  reserve_size(contexts_.terms, 2 * plan.tiles.size());

  const uint32_t chunks = format_->chunks();
  const float exponent = exponent_scale();
  for (size_t index = 0; index < plan.tiles.size(); ++index) {
    const Floats sign = splat(index < plan.positive_tiles ? 1 : -1);
    Four<Floats> errors;
    for (size_t row = 0; row < 4; ++row) {
      errors[row] = plan.weights[index][row] / one_plus_exp2(scores_[index][row], sign * exponent);
    }
    const Floats pull = sign * scale;
    const size_t input = plan.tiles[index].input_block;
    const size_t context = plan.tiles[index].context_block;
    input_terms(errors, plan.inputs.damping[input] * pull, contexts_.paired[context * chunks], inputs_.add_two(input));
    context_terms(errors, plan.contexts.damping[context] * pull, inputs_.paired[input * chunks],
                  contexts_.add_two(context));
  }
}

void Gradient::sum(const Side& side, const Blocks& blocks, int shift, Random& random, RowSteps& steps) const {
  steps.nodes = side.nodes;
  const size_t block_size = size_t{4} * format_->chunks();
  reserve_size(steps.lines, ceil_div(side.blocks() * block_size, sizeof(Line) / sizeof(ChunkStep)));
  for (size_t block = 0, first = 0; block < side.blocks(); first = blocks.term_ends[block++]) {
    const uint64_t bits = random.bits();
    sum_terms(std::span(blocks.terms).subspan(first, blocks.term_ends[block] - first), *format_, shift,
              wasm_u64x2_make(bits, ~bits), steps.rows() + block * block_size);
  }
}

void Gradient::steps(const BatchPlan& plan, float rate, Random& random, RowSteps& inputs, RowSteps& contexts) {
  // Most of the rate is applied as a shift after summing, so the coefficients keep their precision as it falls.
  // What is left is under 2^11, which leaves room in 16 bits for errors of up to 16.
  const int shift = std::min((kSmallestShift - std::ilogb(rate)) / 2 * 2, kLargestShift);
  make_terms(plan, std::ldexp(rate, shift));
  sum(plan.inputs, inputs_, shift, random, inputs);
  sum(plan.contexts, contexts_, shift, random, contexts);
}

}  // namespace n2v
