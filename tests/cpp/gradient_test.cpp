#include "train/gradient.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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

/// Row `row` of `steps`, as floats.
Vector step_of(const RowSteps& steps, uint32_t row, const FixedMatrix& format) {
  FixedMatrix holder(kNodes, format.dimensions());
  add_rows(holder, steps.nodes.data(), steps.rows(), {&row, 1});
  return row_of(holder, steps.nodes[row]);
}

/// Allows for the rounding of the step itself, and of the coefficients, which the rate scales.
void expect_near(const RowSteps& steps, const std::vector<Vector>& expected, const FixedMatrix& format, float rate) {
  const float limit = static_cast<float>(format.step_limit()) / format.one();
  ASSERT_EQ(steps.nodes.size(), expected.size());
  for (uint32_t row = 0; row < expected.size(); ++row) {
    const Vector step = step_of(steps, row, format);
    for (size_t d = 0; d < step.size(); ++d) {
      ASSERT_NEAR(step[d], std::clamp(expected[row][d], -limit, limit), (2 + 8 * rate) / format.one());
    }
  }
}

TEST(Gradient, AgreesWithPlainFloats) {
  for (const uint32_t dimensions : {1, 2, 3, 16, 37, 128, 300, 1024}) {
    for (const auto& [window, rate] : {std::pair{10U, 0.025F}, {1U, 1.0F}, {3U, 0.002F}, {60U, 0.1F}}) {
      SCOPED_TRACE(testing::Message() << dimensions << " dimensions, window " << window);
      Random random(dimensions, "test", window);
      const Model model = random_model(dimensions, random);
      const Objective objective = objective_of(window);
      const std::vector<Token> tokens = two_walks(window, random);
      BatchPlan plan(objective);
      plan.lay_out({std::span(tokens).subspan(5), tokens}, rate, random);

      Gradient gradient;
      RowSteps inputs;
      RowSteps contexts;
      gradient.score(model, plan);
      gradient.steps(plan, rate, random, inputs, contexts);
      const Reference reference(model, plan, rate);
      EXPECT_NEAR(gradient.loss(plan), reference.loss, 0.001 * reference.loss);
      expect_near(inputs, reference.inputs, model.inputs, rate);
      expect_near(contexts, reference.contexts, model.contexts, rate);
    }
  }
}

TEST(Gradient, StepsBelowTheResolutionAreRightOnAverage) {
  constexpr float kRate = 1e-5F;
  constexpr int kRepeats = 4000;
  Random random(1, "test");
  const Model model = random_model(8, random);
  const Objective objective = objective_of(10);
  const std::vector<Token> tokens = two_walks(10, random);
  BatchPlan plan(objective);
  plan.lay_out({tokens, tokens}, kRate, random);
  Gradient gradient;
  gradient.score(model, plan);

  Vector mean(8);
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    RowSteps inputs;
    RowSteps contexts;
    gradient.steps(plan, kRate, random, inputs, contexts);
    const Vector step = step_of(inputs, 20, model.inputs);
    for (size_t d = 0; d < 8; ++d) mean[d] += step[d] / kRepeats;
  }
  const Vector expected = Reference(model, plan, kRate).inputs[20];
  ASSERT_GT(std::ranges::max(expected) - std::ranges::min(expected), 6e-5);
  for (size_t d = 0; d < 8; ++d) EXPECT_NEAR(mean[d], expected[d], 1.5e-5);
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
