#include "sample/transition_model.h"

#include <algorithm>
#include <cmath>

namespace n2v {
namespace {

double tight_weight(std::span<const double> weights, double largest, double relative_mean, double gamma) {
  constexpr double kRounding = 1e-12;  // A weight that equals the mean is tight, however the mean was rounded.
  double squares = 0;
  for (const double weight : weights)
    squares += (weight / largest - relative_mean) * (weight / largest - relative_mean);
  return (relative_mean + gamma * std::sqrt(squares / weights.size())) * (1 - kRounding) * largest;
}

}  // namespace

TransitionModel::TransitionModel(const Graph& graph, const WalkBias& bias)
    : graph_(graph), biases_{1 / bias.q, 1, 1 / bias.p, 1 / bias.p} {
  if (!graph.weighted()) return;
  alias_.resize(graph.arc_count());
  scales_.resize(graph.node_count());
  if (bias.extend && away() != 1) tight_weights_.resize(graph.node_count());
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    const std::span<const double> weights = graph.weights(node);
    if (weights.empty()) continue;
    build_alias(weights, {&alias_[graph.first_arc(node)], weights.size()});
    WeightScale& scale = scales_[node];
    scale.largest = std::ranges::max(weights);
    for (const double weight : weights) scale.relative_total += weight / scale.largest;
    if (tight_weights_.empty()) continue;
    tight_weights_[node] = tight_weight(weights, scale.largest, scale.relative_total / weights.size(), bias.gamma);
  }
}

double TransitionModel::relative_weight(NodeIndex from, NodeIndex to) const {
  const std::optional<ArcIndex> arc = graph_.find_arc(from, to);
  return arc ? graph_.weight(*arc) / largest_weight(from) : 0;
}

double TransitionModel::extended_bias(NodeIndex previous, NodeIndex current, NodeIndex next) const {
  const std::optional<ArcIndex> behind = graph_.find_arc(previous, next);
  if (behind && graph_.weight(*behind) >= tight_weights_[next]) return 1;
  const std::optional<ArcIndex> ahead = graph_.find_arc(current, next);
  if (!ahead || graph_.weight(*ahead) < tight_weights_[current]) return std::min(1.0, away());
  return behind ? away() + (1 - away()) * (graph_.weight(*behind) / tight_weights_[next]) : away();
}

std::vector<double> TransitionModel::probabilities(std::optional<NodeIndex> previous, NodeIndex current) const {
  std::vector<double> chances(graph_.degree(current));
  const double largest = largest_weight(current);
  double total = 0;
  for (ArcIndex arc = graph_.first_arc(current); double& chance : chances) {
    const NodeIndex next = graph_.target(arc);
    chance = graph_.weight(arc) / largest;
    if (previous) chance *= bias(*previous, current, next, away() != 1 && graph_.has_arc(*previous, next));
    total += chance;
    ++arc;
  }
  for (double& chance : chances) chance /= total;
  return chances;
}

NodeIndex TransitionModel::exact_step(NodeIndex previous, NodeIndex current, Random& random) const {
  const std::vector<double> chances = probabilities(previous, current);
  double point = random.uniform();
  size_t index = 0;
  for (; index + 1 < chances.size() && point >= chances[index]; ++index) point -= chances[index];
  return graph_.neighbors(current)[index];
}

}  // namespace n2v
