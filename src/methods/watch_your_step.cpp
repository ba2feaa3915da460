#include "methods/watch_your_step.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/linear_algebra.h"
#include "graph/transform.h"
#include "methods/rows.h"
#include "sample/hop_pairs.h"

namespace n2v {
namespace {

Matrix right_vectors(const Model& model) {
  Matrix right = Matrix::zeros(model.contexts.rows(), model.contexts.dimensions());
  for (NodeIndex node = 0; node < right.rows(); ++node) model.contexts.add_row_to(node, 1, right.row(node));
  return right;
}

/// The mean of -log σ(left · right) between a node and where a walk from it is after 1, 2, … steps.
std::vector<double> losses_by_distance(const Graph& graph, const TransitionModel& steps,
                                       const HopDistribution& distribution, const Model& model, Random random) {
  constexpr int kWalks = 2048;
  const AliasTable starts(distribution.inputs);
  std::vector<double> losses(distribution.hops.size());
  Matrix pair = Matrix::zeros(2, model.inputs.dimensions());
  for (int walk = 0; walk < kWalks; ++walk) {
    NodeIndex node = starts.draw(random);
    std::ranges::fill(pair.row(0), 0);
    model.inputs.add_row_to(node, 1, pair.row(0));
    for (double& loss : losses) {
      if (graph.degree(node) > 0) node = steps.first_step(node, random);
      std::ranges::fill(pair.row(1), 0);
      model.contexts.add_row_to(node, 1, pair.row(1));
      loss += std::log1p(std::exp(-double{dot(pair.row(0), pair.row(1))})) / kWalks;
    }
  }
  // Directed walks may all end in a few nodes, which are then easy to predict and say nothing of the start.
  for (double& loss : losses) loss = graph.directed() ? std::max(loss, losses[0]) : loss;
  return losses;
}

std::vector<double> softmax(std::vector<double> logits) {
  const double largest = std::ranges::max(logits);
  double total = 0;
  for (double& value : logits) total += value = std::exp(value - largest);
  for (double& value : logits) value /= total;
  return logits;
}

/// Gradient descent on softmax(logits) · losses + penalty * mean(logits²).
void learn_attention(std::span<const double> losses, double penalty, std::vector<double>& logits) {
  constexpr int kSteps = 200;
  const double shrinking = 2 * penalty / logits.size();
  const double rate = 1 / (std::ranges::max(losses) + shrinking);
  for (int step = 0; step < kSteps; ++step) {
    const std::vector<double> attention = softmax(logits);
    const double mean = std::inner_product(attention.begin(), attention.end(), losses.begin(), 0.0);
    for (size_t k = 0; k < logits.size(); ++k)
      logits[k] -= rate * (attention[k] * (losses[k] - mean) + shrinking * logits[k]);
  }
}

}  // namespace

Attended watch_your_step(const EdgeList& edges, const AttentionOptions& options, const Job& job) {
  constexpr int kStages = 10;
  require_memory(16.0 * edges.node_count * options.dimensions, "Lower dimensions, or use fewer nodes.");
  const Graph graph(with_relative_weights(limit_loops(edges)));
  const TransitionModel steps(graph, {1, 1});
  std::vector<double> logits(options.window_size);
  HopDistribution distribution{out_strengths(graph), in_strengths(graph), softmax(logits)};
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    distribution.popularity[node] = distribution.popularity[node] + distribution.inputs[node] > 0 ? 1 : 0;
    distribution.inputs[node] = distribution.inputs[node] > 0 ? 1 : 0;
  }
  Model model = Model::initial(graph.node_count(), options.dimensions / 2, job);
  const auto factors = [&] {
    return join_factors(model.blend(1, 0), right_vectors(model), options.dimensions, edges.directed);
  };

  Attended result;
  for (int stage = 0; stage < kStages && graph.arc_count() > 0; ++stage) {
    const Job part = job.reseeded("stage", stage).part(ratio(stage, kStages), ratio(stage + 1, kStages));
    TrainOptions training = options.training;
    training.learning_rate *= 1 - ratio(stage, kStages);
    const HopPairs pairs(graph, steps, distribution, options.samples_per_node * graph.node_count() / kStages,
                         part.seed());
    result.loss = train(model, pairs, training, part, [&] { return factors().first; });
    learn_attention(losses_by_distance(graph, steps, distribution, model, part.random("attention")),
                    options.attention_penalty, logits);
    distribution.hops = softmax(logits);
  }
  std::tie(result.vectors, result.context) = factors();
  result.attention = std::move(distribution.hops);
  return result;
}

}  // namespace n2v
