#include "links/ranker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/dense_layer.h"
#include "analysis/logistic_regression.h"
#include "analysis/points.h"
#include "core/simd.h"
#include "methods/rows.h"

namespace n2v {
namespace {

/// Gives each column of centred `features` about unit variance, and returns the factors.
std::vector<float> standardize(Matrix& features) {
  std::vector<double> squares(features.dimensions);
  for (size_t row = 0; row < features.rows(); ++row) {
    for (size_t i = 0; i < squares.size(); ++i) squares[i] += features.row(row)[i] * features.row(row)[i];
  }
  std::vector<float> factors(squares.size());
  for (size_t i = 0; i < squares.size(); ++i) {
    factors[i] = squares[i] == 0 ? 0 : static_cast<float>(1 / std::sqrt(ratio(squares[i], features.rows()) + 0.01));
  }
  for (size_t row = 0; row < features.rows(); ++row) {
    for (size_t i = 0; i < factors.size(); ++i) features.row(row)[i] *= factors[i];
  }
  return factors;
}

}  // namespace

void Examples::append(const Examples& more) {
  features.dimensions = std::max(features.dimensions, more.features.dimensions);
  features.values.insert(features.values.end(), more.features.values.begin(), more.features.values.end());
  labels.insert(labels.end(), more.labels.begin(), more.labels.end());
  offsets.insert(offsets.end(), more.offsets.begin(), more.offsets.end());
  weights.insert(weights.end(), more.weights.begin(), more.weights.end());
}

Ranker fit_ranker(Examples examples, size_t edges, const Job& job) {
  constexpr uint32_t kUnits = 40;
  constexpr size_t kBatch = 256;
  constexpr double kRate = 0.01;
  constexpr double kPenalty = 15;
  constexpr size_t kEpochs = 4;
  const size_t count = examples.labels.size();
  const uint32_t width = examples.features.dimensions;
  const std::vector<float> means = center(examples.features);
  const std::vector<float> factors = standardize(examples.features);
  const double total = std::accumulate(examples.weights.begin(), examples.weights.end(), 0.0);
  const double positives = static_cast<double>(std::ranges::count(examples.labels, 1));
  // Rounds that hide the same edges again bring no new knowledge.
  const double repeats = std::max(1.0, ratio(5 * positives, edges));
  const auto decay = static_cast<float>(kPenalty * repeats / static_cast<double>(count));

  DenseLayer hidden(width, kUnits, job.random("hidden layer"));
  DenseLayer output(kUnits, 1, job.random("output layer"));
  scale(output.weights.values.values, 0);
  const size_t batches = ceil_div(count, kBatch);
  const size_t steps = std::max<size_t>(200, kEpochs * batches);
  std::vector<uint32_t> order;
  for (size_t step = 0; step < steps; ++step) {
    if (step % 16 == 0) job.report("fitting", ratio(step, steps));
    const size_t batch = step % batches;
    if (batch == 0) order = sample_indices(count, count, job.random("batches", step));
    const auto boundary = [&](uint64_t index) { return order.begin() + index * count / batches; };
    const std::span<const uint32_t> rows(boundary(batch), boundary(batch + 1));
    const Matrix inputs = gather(examples.features, rows);
    const Matrix units = hidden.rectified(inputs);
    Matrix errors = output.apply(units);
    for (size_t i = 0; i < rows.size(); ++i) {
      const double error = sigmoid(errors.values[i] + examples.offsets[rows[i]]) - examples.labels[rows[i]];
      errors.values[i] = static_cast<float>(error * examples.weights[rows[i]] * ratio(batches, total));
    }
    const Matrix hidden_errors = output.backpropagate(units, errors);
    const auto rate = static_cast<float>(kRate * (1 - ratio(step, steps)));
    output.learn(units, errors, rate, decay);
    hidden.learn(inputs, hidden_errors, rate, decay);
  }

  // The scaling of the features goes into the weights. A last unit, which is always 1, carries the output's bias.
  Ranker ranker = Matrix::zeros(kUnits + 1, width + 2);
  for (uint32_t unit = 0; unit < kUnits; ++unit) {
    const std::span<float> row = ranker.row(unit);
    for (uint32_t i = 0; i < width; ++i) row[i] = hidden.weights.values.row(unit)[i] * factors[i];
    row[width] = hidden.biases.values.values[unit] - dot(row.first(width), means);
    row[width + 1] = output.weights.values.values[unit];
  }
  ranker.row(kUnits)[width] = 1;
  ranker.row(kUnits)[width + 1] = output.biases.values.values[0];
  return ranker;
}

// Four rows at a time, one in each lane, so a row's result does not depend on the others.
[[gnu::noinline]] std::vector<float> corrections(const Ranker& ranker, const Matrix& features) {
  constexpr size_t kVectors = 8;
  constexpr size_t kRows = 4 * kVectors;
  const size_t width = features.dimensions;
  const size_t count = features.rows();
  std::vector<float> results(ceil_div(count, kRows) * kRows);
  std::vector<float> columns(width * kRows);
  for (size_t first = 0; first < count; first += kRows) {
    for (size_t row = 0; row < std::min(kRows, count - first); ++row) {
      for (size_t i = 0; i < width; ++i) columns[i * kRows + row] = features.row(first + row)[i];
    }
    for (size_t unit = 0; unit < ranker.rows(); ++unit) {
      const float* weights = ranker.row(unit).data();
      std::array<Floats, kVectors> sums;
      sums.fill(splat(weights[width]));
      for (size_t i = 0; i < width; ++i) {
#pragma GCC unroll 8
        for (size_t v = 0; v < kVectors; ++v) sums[v] += weights[i] * load_floats(&columns[i * kRows + 4 * v]);
      }
#pragma GCC unroll 8
      for (size_t v = 0; v < kVectors; ++v) {
        float* result = &results[first + 4 * v];
        wasm_v128_store(result, to_bits(load_floats(result) + weights[width + 1] * max(sums[v], Floats{})));
      }
    }
  }
  results.resize(count);
  return results;
}

}  // namespace n2v
