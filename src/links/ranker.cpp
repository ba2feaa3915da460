#include "links/ranker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/dense_layer.h"
#include "analysis/logistic_regression.h"
#include "analysis/points.h"
#include "core/matrix_product.h"
#include "core/simd.h"

namespace n2v {
namespace {

constexpr uint32_t kUnits = 40;

struct Network {
  DenseLayer hidden;
  DenseLayer output;
};

/// The loss's gradient on part of a batch. The parts run on different threads, and are added in order.
class alignas(64) Shard {
 public:
  /// On the examples from `first` up to `end`. `weight` multiplies each one's own.
  [[gnu::noinline]] void compute(const Network& network, const Examples& examples, size_t first, size_t end,
                                 double weight) {
    const Rows inputs(examples.features.row(first).data(), end - first, examples.features.dimensions);
    units_.resize(inputs.count * kUnits);
    multiply_rows(inputs, network.hidden.weights.values, units_);

    output_bias_ = 0;
    const float* biases = network.hidden.biases.values.values.data();
    const float* weights = network.output.weights.values.values.data();
    const auto activation = [&](size_t row, size_t unit) {
      return max(load_floats(&units_[row * kUnits + unit]) + load_floats(biases + unit), Floats{});
    };
    errors_.resize(inputs.count);
    for (size_t row = 0; row < inputs.count; ++row) {
      Floats outputs{};
      for (size_t unit = 0; unit < kUnits; unit += 4) outputs += activation(row, unit) * load_floats(weights + unit);
      errors_[row] = sum(outputs) + network.output.biases.values.values[0] + examples.offsets[first + row];
    }
    for (size_t row = 0; row < inputs.count; ++row) {
      const double error = sigmoid(errors_[row]) - examples.labels[first + row];
      output_bias_ += errors_[row] = static_cast<float>(error * examples.weights[first + row] * weight);
    }
    // Each unit's value is replaced by the loss's gradient in it.
    for (size_t unit = 0; unit < kUnits; unit += 4) {
      Floats in_weights{};
      Floats in_biases{};
      for (size_t row = 0; row < inputs.count; ++row) {
        const Floats value = activation(row, unit);
        const v128_t is_active = wasm_f32x4_gt(to_bits(value), to_bits(Floats{}));
        const Floats slope = from_bits(wasm_v128_and(to_bits(errors_[row] * load_floats(weights + unit)), is_active));
        in_weights += errors_[row] * value;
        in_biases += slope;
        store_floats(&units_[row * kUnits + unit], slope);
      }
      store_floats(&output_weights_[unit], in_weights);
      store_floats(&hidden_biases_[unit], in_biases);
    }
    hidden_weights_.resize(size_t{kUnits} * inputs.dimensions);
    multiply_columns({units_.data(), inputs.count, kUnits}, inputs, hidden_weights_);
  }

  void add_to(Network& network) const {
    add_scaled(network.hidden.weights.gradient, 1, hidden_weights_);
    add_scaled(network.hidden.biases.gradient, 1, hidden_biases_);
    add_scaled(network.output.weights.gradient, 1, output_weights_);
    network.output.biases.gradient[0] += output_bias_;
  }

 private:
  std::vector<float> units_;
  std::vector<float> errors_;
  // The gradient in each of the network's parameters.
  std::vector<float> hidden_weights_;
  std::array<float, kUnits> hidden_biases_{};
  std::array<float, kUnits> output_weights_{};
  float output_bias_ = 0;
};

}  // namespace

Ranker fit_ranker(std::vector<Examples> parts, size_t edges, const Job& job) {
  constexpr size_t kBatch = 256;
  constexpr size_t kShards = 2;
  constexpr double kRate = 0.01;
  constexpr double kPenalty = 15;
  constexpr size_t kEpochs = 4;
  Examples examples = shuffled(std::exchange(parts, {}), job);
  const size_t count = examples.labels.size();
  if (count == 0) return {};
  const uint32_t width = examples.features.dimensions;
  const Scaling scaling = standardize(examples.features, job);
  const double total = std::accumulate(examples.weights.begin(), examples.weights.end(), 0.0);
  const double positives = static_cast<double>(std::ranges::count(examples.labels, 1));
  // Splits that hold out the same edges again add no information.
  const double repeats = std::max(1.0, ratio(5 * positives, edges));
  const auto decay = static_cast<float>(kPenalty * repeats / static_cast<double>(count));

  Network network{{width, kUnits, job.random("hidden layer")}, {kUnits, 1, job.random("output layer")}};
  auto& [hidden, output] = network;
  scale(output.weights.values.values, 0);
  const size_t batches = ceil_div(count, kBatch);
  const size_t steps = std::max<size_t>(200, kEpochs * batches);
  std::vector<uint32_t> order;
  std::vector<Shard> shards(kShards);
  for (size_t step = 0; step < steps; ++step) {
    if (step % 16 == 0) job.report("fitting", ratio(step, steps));
    // Each epoch pairs the same runs of examples into different batches.
    const size_t batch = step % batches;
    if (batch == 0) order = sample_indices(batches * kShards, batches * kShards, job.random("batches", step));
    job.parallel_for(kShards, [&](size_t shard, unsigned) {
      const uint64_t run = order[batch * kShards + shard];
      shards[shard].compute(network, examples, run * count / order.size(), (run + 1) * count / order.size(),
                            ratio(batches, total));
    });
    for (const Shard& shard : shards) shard.add_to(network);
    const auto rate = static_cast<float>(kRate * (1 - ratio(step, steps)));
    for (DenseLayer* layer : {&hidden, &output}) {
      layer->weights.adam_step(rate, decay);
      layer->biases.adam_step(rate, 0);
      std::ranges::fill(layer->weights.gradient, 0);
      std::ranges::fill(layer->biases.gradient, 0);
    }
  }

  // The scaling of the features goes into the weights. A last unit, which is always 1, carries the output's bias.
  Ranker ranker = Matrix::zeros(kUnits + 1, width + 2);
  for (uint32_t unit = 0; unit < kUnits; ++unit) {
    const std::span<float> row = ranker.row(unit);
    for (uint32_t i = 0; i < width; ++i) row[i] = hidden.weights.values.row(unit)[i] * scaling.factors[i];
    row[width] = hidden.biases.values.values[unit] - dot(row.first(width), scaling.means);
    row[width + 1] = output.weights.values.values[unit];
  }
  ranker.row(kUnits)[width] = 1;
  ranker.row(kUnits)[width + 1] = output.biases.values.values[0];
  return ranker;
}

// Each row of `features` has its own lane throughout, so its result does not depend on the other rows.
[[gnu::noinline]] std::vector<float> residual_log_odds(const Ranker& ranker, const Matrix& features) {
  const size_t width = features.dimensions;
  const size_t count = features.rows();
  // One row per unit. The last four lanes that are read may reach past it.
  std::vector<float> units(ranker.rows() * count + 3);
  matrix_product({ranker.values.data(), ranker.rows(), width, ranker.dimensions, 1},
                 {features.values.data(), width, count, 1, width}, units.data());
  std::vector<float> results(count + 3);
  for (size_t unit = 0; unit < ranker.rows(); ++unit) {
    const Floats bias = splat(ranker.row(unit)[width]);
    const Floats weight = splat(ranker.row(unit)[width + 1]);
    for (size_t row = 0; row < count; row += 4) {
      add_floats(&results[row], weight * max(load_floats(&units[unit * count + row]) + bias, Floats{}));
    }
  }
  results.resize(count);
  return results;
}

}  // namespace n2v
