#include "train/gradient.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/linear_algebra.h"
#include "support.h"

namespace n2v {
namespace {

constexpr uint32_t kNodes = 60;
using Vector = std::vector<float>;

Objective objective_of(uint32_t window) {
  std::vector<double> noise(kNodes);
  std::iota(noise.begin(), noise.end(), 1);
  return {window, 5, AliasTable(noise), Vector(kNodes + 1, 1), 0.5};
}

/// Two walks, of 50 and 23 nodes.
std::vector<Token> two_walks(uint32_t window, Random& random) {
  std::vector<Token> tokens(73);
  for (int i = 0; i < 73; ++i) tokens[i] = {random.below(kNodes), i < 50 ? i : i + static_cast<int>(window)};
  return tokens;
}

Vector row_of(const FixedMatrix& matrix, NodeIndex node) {
  Vector row(matrix.dimensions());
  matrix.add_row_to(node, 1, row);
  return row;
}

/// Skip-gram's gradient in plain floats, one pair at a time.
struct Reference {
  Reference(const Model& model, const BatchPlan& plan, float rate) {
    const size_t size = model.inputs.dimensions();
    const auto read = [](const FixedMatrix& matrix, const Side& side) {
      std::vector<Vector> rows;
      rows.reserve(side.nodes.size());
      for (const NodeIndex node : side.nodes) rows.push_back(row_of(matrix, node));
      return rows;
    };
    const std::vector<Vector> u = read(model.inputs, plan.inputs);
    const std::vector<Vector> v = read(model.contexts, plan.contexts);
    const std::vector<Vector> aligned = align_negatives(v, plan);
    inputs.assign(u.size(), Vector(size));
    contexts.assign(v.size(), Vector(size));

    for (size_t tile = 0; tile < plan.tiles.size(); ++tile) {
      const float label = tile < plan.positive_tiles ? 1 : 0;
      for (size_t pair = 0; pair < 16; ++pair) {
        const size_t i = 4 * plan.tiles[tile].input_block + pair / 4;
        const size_t j = 4 * plan.tiles[tile].context_block + pair % 4;
        const float weight = plan.weights[tile][pair / 4][pair % 4];
        const float sigmoid = 1 / (1 + std::exp(-std::inner_product(u[i].begin(), u[i].end(), v[j].begin(), 0.0F)));
        loss -= weight * std::log(label == 1 ? sigmoid : 1 - sigmoid);
        const float error = rate * weight * (label - sigmoid);
        for (size_t d = 0; d < size; ++d) {
          inputs[i][d] += plan.inputs.damping[i / 4][i % 4] * error * aligned[j][d];
          contexts[j][d] += plan.contexts.damping[j / 4][j % 4] * error * u[i][d];
        }
      }
    }
  }

  static std::vector<Vector> align_negatives(const std::vector<Vector>& rows, const BatchPlan& plan) {
    const size_t group = 4 * plan.blocks_per_group;
    const size_t all = group * plan.groups;
    const size_t first = rows.size() - all;
    std::vector<Vector> aligned = rows;
    for (size_t a = 0; a < all; ++a) {
      for (size_t b = 0; b < all; ++b) {
        const auto share = static_cast<float>(ratio(1, all) - (a / group == b / group ? ratio(1, group) : 0));
        for (size_t d = 0; d < rows[0].size(); ++d) aligned[first + a][d] += share * rows[first + b][d];
      }
    }
    return aligned;
  }

  std::vector<Vector> inputs;
  std::vector<Vector> contexts;
  double loss = 0;
};

Model random_model(uint32_t dimensions, Random& random) {
  Model model = Model::initial(kNodes, dimensions, TestJob());
  Vector values(dimensions);
  for (NodeIndex node = 0; node < 2 * kNodes; ++node) {
    for (float& value : values) value = static_cast<float>((random.uniform() - 0.5) * 5 / std::pow(dimensions, 0.25));
    (node < kNodes ? model.inputs : model.contexts).set_row(node % kNodes, values);
  }
  return model;
}

/// Each row of `steps`, as floats.
std::vector<Vector> floats_of(const RowSteps& steps, uint32_t dimensions) {
  FixedMatrix holder(steps.nodes.size(), dimensions);
  std::vector<NodeIndex> rows(steps.nodes.size());
  std::iota(rows.begin(), rows.end(), 0);
  add_rows(holder, rows, steps.rows(), rows.data());
  std::vector<Vector> floats;
  floats.reserve(rows.size());
  for (const NodeIndex row : rows) floats.push_back(row_of(holder, row));
  return floats;
}

struct Outcome {
  std::vector<Vector> inputs;
  std::vector<Vector> contexts;
  double loss = 0;

  bool operator==(const Outcome&) const = default;
};

/// The mean of some draws of a batch's steps.
template <class Bytes>
Outcome mean_outcome(const Model& model, const BatchPlan& plan, float rate, int repeats) {
  const uint32_t dimensions = model.inputs.dimensions();
  Gradient<Bytes> gradient;
  gradient.score(model, plan);
  Outcome mean{std::vector(plan.inputs.nodes.size(), Vector(dimensions)),
               std::vector(plan.contexts.nodes.size(), Vector(dimensions)), gradient.loss(plan)};
  const auto add = [&](std::vector<Vector>& sums, const RowSteps& steps) {
    const std::vector<Vector> rows = floats_of(steps, dimensions);
    for (size_t row = 0; row < rows.size(); ++row) add_scaled(sums[row], 1.0F / static_cast<float>(repeats), rows[row]);
  };
  Random random(1, "test");
  for (int repeat = 0; repeat < repeats; ++repeat) {
    RowSteps inputs;
    RowSteps contexts;
    gradient.steps(plan, rate, random, inputs, contexts);
    add(mean.inputs, inputs);
    add(mean.contexts, contexts);
  }
  return mean;
}

/// The norm of the errors, over that of the expected steps: for all rows together, and for the worst row against the
/// longest.
std::pair<double, double> relative_errors(const std::vector<Vector>& steps, std::vector<Vector> expected) {
  const float limit = 0.35F / std::sqrt(static_cast<float>(expected[0].size()));
  std::vector<double> errors;
  std::vector<double> sizes;
  for (size_t row = 0; row < expected.size(); ++row) {
    for (float& value : expected[row]) value = std::clamp(value, -limit, limit);
    errors.push_back(squared_distance(steps[row], expected[row]));
    sizes.push_back(dot(expected[row], expected[row]));
  }
  return {std::sqrt(std::reduce(errors.begin(), errors.end()) / std::reduce(sizes.begin(), sizes.end())),
          std::sqrt(std::ranges::max(errors) / std::ranges::max(sizes))};
}

/// Calls `check(model, plan, rate)` on a batch of each size and shape.
void for_each_batch(auto check) {
  for (const uint32_t dimensions : {1, 2, 3, 16, 37, 128, 300, 1024}) {
    for (const auto& [window, rate] : {std::pair{10U, 0.025F}, {1U, 1.0F}, {3U, 0.002F}, {60U, 0.1F}}) {
      SCOPED_TRACE(testing::Message() << dimensions << " dimensions, window " << window);
      Random random(dimensions, "test", window);
      const Model model = random_model(dimensions, random);
      const Objective objective = objective_of(window);
      const std::vector<Token> tokens = two_walks(window, random);
      BatchPlan plan(objective);
      plan.lay_out({std::span(tokens).subspan(5), tokens}, rate, random);
      check(model, plan, rate);
    }
  }
}

TEST(Gradient, AgreesWithPlainFloats) {
  for_each_batch([](const Model& model, const BatchPlan& plan, float rate) {
    const Outcome outcome = mean_outcome<PortableBytes>(model, plan, rate, 16);
    const Reference reference(model, plan, rate);
    EXPECT_NEAR(outcome.loss / reference.loss, 1, 0.02);
    // Rounding the rows to 8 bits, or to 7, accounts for these.
    for (const auto& [overall, worst] :
         {relative_errors(outcome.inputs, reference.inputs), relative_errors(outcome.contexts, reference.contexts)}) {
      EXPECT_LT(overall, 0.1);
      EXPECT_LT(worst, model.inputs.dimensions() < 16 ? 0.25 : 0.15);
    }
  });
}

void expect_same_bytes(const Model& model, const BatchPlan& plan, float rate) {
  const Outcome portable = mean_outcome<PortableBytes>(model, plan, rate, 1);
  EXPECT_EQ(mean_outcome<RelaxedBytes>(model, plan, rate, 1), portable);
  EXPECT_EQ(mean_outcome<PairedBytes>(model, plan, rate, 1), portable);
}

TEST(Gradient, RelaxedSimdGivesTheSameBytes) {
  ASSERT_NE(fastest_byte_products(), ByteProducts::kPortable);
  for_each_batch(expect_same_bytes);
}

TEST(Gradient, RelaxedSimdGivesTheSameBytesAtTheLimitsOfTheFormat) {
  for (const float spread : {0.0F, 0.5F, 1.0F}) {
    Random random(1, "test");
    Model model = Model::initial(kNodes, 1024, TestJob());
    Vector values(1024);
    for (NodeIndex node = 0; node < 2 * kNodes; ++node) {
      for (float& value : values) value = random.uniform() < spread ? 9 : -9;
      (node < kNodes ? model.inputs : model.contexts).set_row(node % kNodes, values);
    }
    const Objective objective = objective_of(10);
    const std::vector<Token> tokens = two_walks(10, random);
    BatchPlan plan(objective);
    plan.lay_out({tokens, tokens}, 1, random);
    expect_same_bytes(model, plan, 1);
  }
}

TEST(Kernels, SumsInHalvesNeverOverflow) {
  const Line source{wasm_i8x16_splat(-128), wasm_i8x16_splat(127), wasm_i8x16_splat(-128), wasm_i8x16_splat(127)};
  for (const int32_t dither : {-16384, -129, -1, 0, 1, 16384}) {
    for (int32_t total = 120; total <= 264; ++total) {
      // Each row's coefficients add up to `total`, all in the half that holds the dither.
      const auto term = [&](int32_t coefficient) { return Term{wasm_i32x4_splat(coefficient), &source[0]}; };
      const std::array terms{term(total / 3), term(total / 3), term(total - total / 3 * 2)};
      const StepScale scale{wasm_i32x4_splat(dither), wasm_i32x4_splat(64)};
      alignas(16) std::array<int8_t, 64> steps{};
      Kernels<PairedBytes>::sum_terms(terms.data(), terms.data() + 3, scale, 1,
                                      reinterpret_cast<v128_t*>(steps.data()));
      for (size_t at = 0; at < steps.size(); ++at) {
        const int32_t sum = std::clamp(dither + total * (at % 8 < 4 ? -128 : 127), INT16_MIN, INT16_MAX);
        ASSERT_EQ(steps[at], (sum * 64 + (1 << 14)) >> 15) << dither << " " << total;
      }
    }
  }
}

TEST(Kernels, ScoresAreExactAtTheLimitsOfTheFormat) {
  constexpr int32_t kDimensions = 1024;
  FixedMatrix matrix(2, kDimensions);
  matrix.set_row(0, Vector(kDimensions, -9));
  matrix.set_row(1, Vector(kDimensions, 9));
  const std::array<NodeIndex, 4> nodes{0, 1, 0, 1};
  using Portable = Kernels<PortableBytes>;
  const size_t lines = Portable::lines(matrix);
  std::vector<Line> copies(3 * lines);
  v128_t offsets{};
  Portable::pack_inputs(matrix, nodes, {copies.data(), &copies[2 * lines]});
  Portable::pack_contexts(matrix, nodes, {&copies[lines], &copies[2 * lines]}, &offsets);
  std::array<Line, 2> scores{};
  Portable::score(copies.data(), &copies[lines], &copies[lines], offsets, offsets, lines, scores.data());
  // Seven bits stand for the middle of the two bytes that share them: -127.5 and 126.5.
  EXPECT_EQ(wasm_i32x4_extract_lane(scores[0][0], 0), kDimensions * -127.5 * -128 / 2);
  EXPECT_EQ(wasm_i32x4_extract_lane(scores[0][1], 1), kDimensions * 126.5 * 127 / 2);
}

TEST(Gradient, StepsBelowTheResolutionAreRightOnAverage) {
  constexpr float kRate = 1e-5F;
  Random random(1, "test");
  const Model model = random_model(8, random);
  const Objective objective = objective_of(10);
  const std::vector<Token> tokens = two_walks(10, random);
  BatchPlan plan(objective);
  plan.lay_out({tokens, tokens}, kRate, random);
  const Reference reference(model, plan, kRate);
  ASSERT_LT(norm(reference.inputs[20]) * model.inputs.one(), 0.5);
  const Outcome mean = mean_outcome<PortableBytes>(model, plan, kRate, 4000);
  EXPECT_LT(relative_errors(mean.inputs, reference.inputs).first, 0.15);
}

TEST(Model, EveryInitialInputIsSeenByTheProducts) {
  const Model model = Model::initial(500, 2, TestJob());
  for (NodeIndex node = 0; node < 500; ++node) {
    const auto* high = reinterpret_cast<const int8_t*>(model.inputs.row(node));
    EXPECT_TRUE(high[0] != 0 && high[1] != 0) << node;
  }
}

TEST(FixedMatrix, StepsAddUpExactlyAndStopAtTheLimit) {
  constexpr uint32_t kDimensions = 16;
  FixedMatrix matrix(1, kDimensions);
  Random random(1, "test");
  std::array<int, kDimensions> sums{};
  const NodeIndex row = 0;
  for (int repeat = 0; repeat < 200; ++repeat) {
    alignas(16) std::array<int8_t, kDimensions> step{FixedMatrix::kStepLimit, -FixedMatrix::kStepLimit};
    for (size_t d = 2; d < kDimensions; ++d) {
      step[d] = static_cast<int8_t>(random.below(2 * FixedMatrix::kStepLimit + 1) - FixedMatrix::kStepLimit);
      sums[d] += step[d];
    }
    add_rows(matrix, {&row, 1}, reinterpret_cast<const v128_t*>(step.data()), &row);
  }
  const Vector values = row_of(matrix, 0);
  EXPECT_NEAR(values[0], 4, 0.05);
  EXPECT_NEAR(values[1], -4, 0.05);
  for (size_t d = 2; d < kDimensions; ++d) EXPECT_EQ(values[d] * matrix.one(), sums[d]);
}

TEST(BatchPlan, WeighsPairsAsWord2vecDoesOnAverage) {
  constexpr int kRepeats = 3000;
  for (const uint32_t window : {1, 2, 5, 10, 17}) {
    const Objective objective = objective_of(window);
    std::vector<Token> tokens(50);
    for (int i = 0; i < 50; ++i) tokens[i] = {static_cast<NodeIndex>(i), i < 30 ? i : i + static_cast<int>(window)};
    Random random(1, "test");
    BatchPlan plan(objective);
    std::vector<Vector> positive(kNodes + 1, Vector(kNodes + 1));
    Vector negative(kNodes + 1);
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
      plan.lay_out({std::span(tokens).subspan(3, 41), tokens}, 0.025F, random);
      for (size_t pair = 0; pair < 16 * plan.tiles.size(); ++pair) {
        const PairTile tile = plan.tiles[pair / 16];
        const NodeIndex input = plan.inputs.nodes[4 * tile.input_block + pair / 4 % 4];
        const NodeIndex context = plan.contexts.nodes[4 * tile.context_block + pair % 4];
        const float weight = plan.weights[pair / 16][pair / 4 % 4][pair % 4] / kRepeats;
        (pair / 16 < plan.positive_tiles ? positive[input][context] : negative[input]) += weight;
      }
    }
    for (int a = 3; a < 44; ++a) {
      for (int b = 0; b < 50; ++b) {
        const int gap = std::abs(tokens[a].place - tokens[b].place);
        const double chance = gap == 0 ? 0 : std::fmax(0, ratio(static_cast<int>(window) + 1 - gap, window));
        ASSERT_NEAR(positive[a][b], chance, 0.035) << a << " " << b << " window " << window;
      }
      EXPECT_NEAR(negative[a] / std::reduce(positive[a].begin(), positive[a].end()), 5, 0.02);
    }
  }
}

}  // namespace
}  // namespace n2v
