#include "train/gradient.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/prefetch.h"
#include "train/logistic.h"

namespace n2v {
namespace {

template <class T>
T* reserve_size(std::vector<T>& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

v128_t* reserve_vectors(std::vector<Line>& buffer, size_t size) {
  return reinterpret_cast<v128_t*>(reserve_size(buffer, ceil_div(size, 4)));
}

/// Sets `starts[b]` to where block b's terms begin, when terms are grouped by `block_of` their tile.
void count_terms(std::span<const PairTile> tiles, uint32_t PairTile::* block_of, size_t blocks, uint32_t per_tile,
                 std::vector<uint32_t>& starts) {
  starts.assign(blocks, 0);
  for (const PairTile& tile : tiles) starts[tile.*block_of] += per_tile;
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
}

/// Sixteen bytes as a 4 × 4 matrix, transposed.
v128_t transposed(v128_t bytes) {
  const auto zip_halves = [](v128_t x) { return interleave_low_bytes(x, wasm_i64x2_shuffle(x, x, 1, 1)); };
  return zip_halves(zip_halves(bytes));
}

/// Numbers for rounding at random. Each is uniform, and costs one addition, since they need not be independent.
class Dither {
 public:
  explicit Dither(Random& random) {
    const uint64_t first = random.bits();  // Compilers evaluate arguments in different orders.
    state_ = wasm_u64x2_make(first, random.bits());
  }

  /// Eight of 16 bits.
  v128_t next() { return state_ = wasm_i16x8_add(state_, golden_ratio_); }

 private:
  v128_t state_;
  v128_t golden_ratio_ = hoisted(wasm_u16x8_splat(40503));
};

/// For each of `count` tiles, writes `error_scale * weight / (1 + 2^(exponent_scale * score))` as sixteen bytes.
[[gnu::noinline]] void round_errors(const Line* scores, const Four<Floats>* weights, size_t count, float exponent_scale,
                                    float error_scale, Dither dither, v128_t* errors) {
  const OnePlusExp2 one_plus_exp2;
  const Floats scale = splat(exponent_scale);
  const Floats with_fraction = splat(256 * error_scale);
  for (const v128_t* end = errors + count; errors != end; ++errors, ++scores, ++weights) {
    const auto error = [&](size_t row) {
      return with_fraction * (*weights)[row] / one_plus_exp2((*scores)[row], scale);
    };
    const v128_t fractions = wasm_u16x8_shr(dither.next(), 8);
    const auto two_rows = [&](size_t row) {
      const v128_t shorts = round_to_shorts(error(row), error(row + 1), one_plus_exp2.rounder);
      return wasm_u16x8_shr(wasm_i16x8_add(shorts, fractions), 8);
    };
    *errors = wasm_i8x16_narrow_i16x8(two_rows(0), two_rows(2));
  }
}

/// Writes `damping * factor` for each block, negated from `first_negative` on.
[[gnu::noinline]] void round_scales(std::span<const Floats> damping, float factor, size_t first_negative, Dither dither,
                                    StepScale* scales) {
  for (size_t block = 0; block < damping.size(); ++block) {
    // Both are strictly between -1/2 and 1/2, so that a row with no damping or no gradient stays as it is.
    const v128_t bits = dither.next();
    const Floats for_factors = (to_floats(wasm_i32x4_extend_low_i16x8(bits)) + 0.5F) * 0x1p-16F;
    const Floats for_sums = (to_floats(wasm_i32x4_extend_high_i16x8(bits)) + 0.5F) * 0x1p-16F;
    const Floats exact = min(damping[block] * (factor * 0x1p15F), splat(INT16_MAX - 1));
    const v128_t factors = round_to_integers(exact + for_factors);
    scales[block] = {round_to_integers(trunc(for_sums * 0x1p15F / max(to_floats(factors), splat(1)))),
                     block < first_negative ? factors : wasm_i32x4_neg(factors)};
  }
}

}  // namespace

template <class Bytes>
PackedBlock Gradient<Bytes>::packed(Blocks& blocks, size_t block) const {
  const size_t first = block * Kernels<Bytes>::lines(*format_);
  return {&blocks.for_scores[first], &blocks.for_steps[first]};
}

template <class Bytes>
[[gnu::noinline]] void Gradient<Bytes>::pack(const Model& model, const BatchPlan& plan) {
  const uint32_t chunks = format_->chunks();
  const auto prepare = [&](const FixedMatrix& matrix, const Side& side, Blocks& blocks) {
    prefetch_rows<2>(matrix.row(0), 2 * chunks, chunks, side.nodes);
    reserve_size(blocks.for_scores, side.blocks() * Kernels<Bytes>::lines(matrix));
    reserve_size(blocks.for_steps, side.blocks() * Kernels<Bytes>::lines(matrix));
  };
  const FixedMatrix& contexts = model.context_side();
  prepare(model.inputs, plan.inputs, inputs_);
  Kernels<Bytes>::pack_inputs(model.inputs, plan.inputs.nodes, packed(inputs_, 0));

  prepare(contexts, plan.contexts, contexts_);
  v128_t* offsets = reserve_vectors(offsets_, plan.contexts.blocks());
  const std::span<const NodeIndex> nodes = plan.contexts.nodes;
  size_t block = plan.first_negative_block();
  Kernels<Bytes>::pack_contexts(contexts, nodes.first(4 * block), packed(contexts_, 0), offsets);

  // A few shared draws have a noisy mean, and most of an input's step is along that mean. Moving each group onto the
  // mean of all the batch's draws removes that noise from the steps, while the scores use the draws as they are.
  v128_t* deviations = reserve_vectors(group_deviations_, plan.groups * chunks);
  group_deviations(contexts, nodes.subspan(4 * block), plan.groups,
                   reserve_vectors(group_sums_, 2 * plan.groups * chunks), deviations);
  for (; block < plan.contexts.blocks(); block += plan.blocks_per_group, deviations += chunks) {
    Kernels<Bytes>::pack_negatives(contexts, nodes.subspan(4 * block, 4 * plan.blocks_per_group), deviations,
                                   packed(contexts_, block), offsets + block);
  }
}

template <class Bytes>
[[gnu::noinline]] void Gradient<Bytes>::score(const Model& model, const BatchPlan& plan) {
  format_ = &model.inputs;
  pack(model, plan);

  // Tiles are scored in twos that share their inputs. One that has no partner is scored twice.
  const std::span<const PairTile> tiles = plan.tiles;
  const size_t lines = Kernels<Bytes>::lines(*format_);
  const auto* offsets = reinterpret_cast<const v128_t*>(offsets_.data());
  Line* scores = reserve_size(scores_, tiles.size() + 1);
  for (size_t index = 0; index < tiles.size();) {
    const auto [input, first] = tiles[index];
    const size_t last = index + (index + 1 < tiles.size() && tiles[index + 1].input_block == input ? 1 : 0);
    const uint32_t second = tiles[last].context_block;
    Kernels<Bytes>::score(&inputs_.for_scores[input * lines], &contexts_.for_scores[first * lines],
                          &contexts_.for_scores[second * lines], offsets[first], offsets[second], lines,
                          scores + index);
    index = last + 1;
  }
}

template <class Bytes>
float Gradient<Bytes>::exponent_scale() const {
  const float high_unit = FixedMatrix::kHighUnit / format_->one();
  return std::numbers::log2e_v<float> * 2 * high_unit * high_unit;
}

template <class Bytes>
[[gnu::noinline]] double Gradient<Bytes>::loss(const BatchPlan& plan) const {
  const OnePlusExp2 one_plus_exp2;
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

template <class Bytes>
[[gnu::noinline]] const v128_t* Gradient<Bytes>::find_errors(const BatchPlan& plan, float error_scale, Random& random) {
  v128_t* errors = reserve_vectors(errors_, plan.tiles.size());
  const size_t positives = plan.positive_tiles;
  round_errors(scores_.data(), plan.weights.data(), positives, exponent_scale(), error_scale, Dither(random), errors);
  round_errors(scores_.data() + positives, plan.weights.data() + positives, plan.tiles.size() - positives,
               -exponent_scale(), error_scale, Dither(random), errors + positives);
  return errors;
}

template <class Bytes>
[[gnu::noinline]] void Gradient<Bytes>::make_terms(const BatchPlan& plan, float error_scale, Random& random) {
  count_terms(plan.tiles, &PairTile::input_block, plan.inputs.blocks(), Bytes::kParts, inputs_.term_ends);
  count_terms(plan.tiles, &PairTile::context_block, plan.contexts.blocks(), Bytes::kParts, contexts_.term_ends);
  reserve_size(inputs_.terms, Bytes::kParts * plan.tiles.size());
  reserve_size(contexts_.terms, Bytes::kParts * plan.tiles.size());

  const size_t lines = Kernels<Bytes>::lines(*format_);
  const auto add_terms = [lines](Blocks& targets, uint32_t target, const Blocks& sources, uint32_t source,
                                 v128_t coefficients) {
    Term* term = &targets.terms[(targets.term_ends[target] += Bytes::kParts) - Bytes::kParts];
    for (size_t part = 0; part < Bytes::kParts; ++part) {
      term[part] = {Bytes::part(coefficients, part), &sources.for_steps[source * lines][2 * part]};
    }
  };
  const v128_t* errors = find_errors(plan, error_scale, random);
  for (const auto [input, context] : plan.tiles) {
    add_terms(inputs_, input, contexts_, context, *errors);
    add_terms(contexts_, context, inputs_, input, transposed(*errors++));
  }
}

template <class Bytes>
[[gnu::noinline]] void Gradient<Bytes>::sum(const Side& side, const Blocks& blocks, float factor, size_t first_negative,
                                            Random& random, RowSteps& steps) {
  steps.nodes = side.nodes;
  const uint32_t chunks = format_->chunks();
  v128_t* rows = reserve_vectors(steps.lines, side.nodes.size() * chunks);
  StepScale* scales = reserve_size(scales_, side.blocks());
  round_scales(side.damping, factor, first_negative, Dither(random), scales);
  const Term* first = blocks.terms.data();
  for (size_t block = 0; block < side.blocks(); ++block, rows += 4 * chunks) {
    const Term* end = blocks.terms.data() + blocks.term_ends[block];
    if (first == end) {
      std::fill_n(rows, 4 * chunks, wasm_i8x16_splat(0));
    } else {
      Kernels<Bytes>::sum_terms(first, end, scales[block], chunks, rows);
    }
    first = end;
  }
}

template <class Bytes>
[[gnu::noinline]] void Gradient<Bytes>::steps(const BatchPlan& plan, float rate, Random& random, RowSteps& inputs,
                                              RowSteps& contexts) {
  // Errors fill 7 bits, unless all weights are so small that a row's sum of them would then outgrow 16.
  const float error_scale = INT8_MAX / std::max(plan.largest_weight, 4.0F);
  const float factor = rate * FixedMatrix::kHighUnit / error_scale;
  make_terms(plan, error_scale, random);
  sum(plan.inputs, inputs_, factor, plan.inputs.blocks(), random, inputs);
  sum(plan.contexts, contexts_, factor, plan.first_negative_block(), random, contexts);
}

template class Gradient<PortableBytes>;
template class Gradient<RelaxedBytes>;
template class Gradient<PairedBytes>;

}  // namespace n2v
