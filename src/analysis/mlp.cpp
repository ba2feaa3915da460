#include "analysis/mlp.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/dense_layer.h"
#include "analysis/logistic_regression.h"
#include "analysis/points.h"

namespace n2v {
namespace {

constexpr size_t kBatch = 128;

struct Network {
  [[gnu::noinline]] void learn(const Matrix& inputs, const LabelSets& labels, float rate, float decay) {
    const Matrix units = hidden.rectified(inputs);
    Matrix errors = output.apply(units);
    for (size_t row = 0; row < errors.rows(); ++row) {
      to_probabilities(errors.row(row), labels.multi_label);
      for (const uint32_t label : labels.of(row)) errors.row(row)[label] -= 1;
    }
    scale(errors.values, 1.0F / static_cast<float>(errors.rows()));

    const Matrix hidden_errors = output.backpropagate(units, errors);
    output.learn(units, errors, rate, decay);
    hidden.learn(inputs, hidden_errors, rate, decay);
  }

  DenseLayer hidden;
  DenseLayer output;
};

}  // namespace

void to_probabilities(std::span<float> scores, bool multi_label) {
  if (multi_label) {
    for (float& score : scores) score = static_cast<float>(sigmoid(std::max(score, -50.0F)));
    return;
  }
  const float highest = std::ranges::max(scores);
  float total = 0;
  for (float& score : scores) total += score = std::exp(std::max(score - highest, -50.0F));
  scale(scores, 1 / total);
}

Matrix mlp_scores(Matrix features, const LabelSets& labels, Matrix unseen, uint32_t hidden_units, double penalty,
                  const Job& job) {
  // The starting weights and the rate suit rows of about this length.
  constexpr double kLength = 3;
  constexpr double kRate = 0.01;
  const size_t count = features.rows();
  add_to_rows(unseen, -1, center(features));
  const auto factor = static_cast<float>(ratio(kLength * std::sqrt(count), norm(features.values)));
  scale(features.values, factor);
  scale(unseen.values, factor);

  Network network{{features.dimensions, hidden_units, job.random("hidden layer")},
                  {hidden_units, labels.class_count, job.random("output layer")}};
  const size_t batches = ceil_div(count, kBatch);
  const size_t steps = std::max<size_t>(200, 20 * batches);
  std::vector<uint32_t> order;
  for (size_t step = 0; step < steps; ++step) {
    job.report("fitting", ratio(step, steps));
    const size_t batch = step % batches;
    if (batch == 0) order = sample_indices(count, count, job.random("batches", step));
    const auto boundary = [&](uint64_t index) { return order.begin() + index * count / batches; };
    const std::span<const uint32_t> rows(boundary(batch), boundary(batch + 1));
    const auto rate = static_cast<float>(kRate * (1 - ratio(step, steps)));
    network.learn(gather(features, rows), labels.gather(rows), rate, static_cast<float>(ratio(penalty, count)));
  }
  return network.output.apply(network.hidden.rectified(unseen));
}

}  // namespace n2v
