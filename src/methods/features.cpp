#include "methods/features.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linear_algebra.h"
#include "core/mean.h"
#include "core/order.h"
#include "core/orthonormal.h"
#include "methods/ridge.h"
#include "methods/rows.h"
#include "propagate/diffuse.h"
#include "propagate/structure.h"

namespace n2v {
namespace {

/// Centres the columns, and shrinks any whose deviation is over twice the median one to that size, which becomes 1.
/// So neither a column in other units nor a common word outweighs the rest.
void balance_columns(Matrix& features) {
  constexpr double kMostOverMedian = 2;
  const size_t width = features.dimensions;
  std::vector<double> means(width);
  std::vector<double> deviations(width);
  for (size_t row = 0; row < features.rows(); ++row) add_in_doubles(means.data(), features.row(row));
  for (double& mean : means) mean /= static_cast<double>(features.rows());
  for (size_t row = 0; row < features.rows(); ++row) {
    const std::span<const float> values = features.row(row);
    for (size_t i = 0; i < width; ++i) deviations[i] += (values[i] - means[i]) * (values[i] - means[i]);
  }
  std::vector<double> varying;
  for (size_t i = 0; i < width; ++i) {
    deviations[i] = std::sqrt(ratio(deviations[i], features.rows()));
    // Anything less is the rounding of the mean.
    if (deviations[i] <= 1e-9 * std::abs(means[i])) deviations[i] = 0;
    if (deviations[i] > 0) varying.push_back(deviations[i]);
  }
  const double median = varying.empty() ? 0 : varying[ascending_order(varying)[(varying.size() - 1) / 2]];
  std::vector<double> gains(width);
  for (size_t i = 0; i < width; ++i)
    gains[i] = deviations[i] > 0 ? 1 / std::max(deviations[i], kMostOverMedian * median) : 0;
  for (size_t row = 0; row < features.rows(); ++row) {
    const std::span<float> values = features.row(row);
    for (size_t i = 0; i < width; ++i) values[i] = static_cast<float>((values[i] - means[i]) * gains[i]);
  }
}

/// With few columns, a row's length says as much as its direction.
constexpr uint32_t kFewColumns = 16;

/// Adds a column and projects the rows onto a sphere, so that rows that are close get similar directions.
Matrix on_sphere(const Matrix& rows) {
  const auto height = static_cast<float>(mean_row_norm(rows));
  Matrix lifted = Matrix::zeros(rows.rows(), rows.dimensions + 1);
  paste_columns(rows, 0, lifted);
  for (size_t row = 0; row < rows.rows(); ++row) lifted.row(row).back() = height;
  set_norms(lifted, 1);
  center(lifted);
  return lifted;
}

/// Brings rows near to length 1, except that those near the mean, whose directions say little, stay short.
void equalize_norms(Matrix& rows) {
  const double softness = 0.5 * mean_row_norm(rows);
  for (size_t row = 0; row < rows.rows(); ++row) {
    scale(rows.row(row), static_cast<float>(ratio(1, std::hypot(norm(rows.row(row)), softness))));
  }
  scale(rows.values, static_cast<float>(ratio(1, mean_row_norm(rows))));
}

/// Smoothing removes noise, so it is worth most where a node's neighbours are too few for their mean to be reliable:
/// where little of that mean's square comes from what two different neighbours share. It is scaled down where
/// neighbours are hardly more alike than strangers, since their features then say nothing of the node's own.
double choose_smoothing(const Graph& graph, const Matrix& features, const std::vector<bool>& known) {
  constexpr double kMost = 0.9;
  constexpr double kClearLikeness = 0.08;
  constexpr double kChanceErrors = 3;
  constexpr uint32_t kSampleNodes = 20'000;
  Mean with_neighbors;
  Mean among_neighbors;
  Mean mean_square;
  std::vector<float> mean(features.dimensions);
  for (NodeIndex node = 0; node < graph.node_count(); node += ceil_div(graph.node_count(), kSampleNodes)) {
    const auto counts = [&](ArcIndex arc) { return graph.target(arc) != node && known[graph.target(arc)]; };
    double total = 0;
    for (const ArcIndex arc : graph.arcs(node)) total += counts(arc) ? graph.weight(arc) : 0;
    if (total == 0) continue;
    std::ranges::fill(mean, 0);
    double own_squares = 0;
    double pair_weight = 1;
    for (const ArcIndex arc : graph.arcs(node)) {
      if (!counts(arc)) continue;
      const auto share = static_cast<float>(graph.weight(arc) / total);
      const std::span<const float> row = features.row(graph.target(arc));
      add_scaled(mean, share, row);
      own_squares += share * share * dot(row, row);
      pair_weight -= share * share;
    }
    mean_square.add(dot(mean, mean));
    if (known[node]) with_neighbors.add(dot(mean, features.row(node)));
    if (pair_weight > 0.01) among_neighbors.add((dot(mean, mean) - own_squares) / pair_weight);
  }
  // Where only one side of a two-mode graph has features, the nearest nodes that have any are two steps apart.
  const Mean& alike = with_neighbors.empty() ? among_neighbors : with_neighbors;
  const double likeness = alike.value() - kChanceErrors * alike.standard_error();
  const double noise = std::clamp(1 - ratio(among_neighbors.value(), mean_square.value()), 0.0, kMost);
  return noise * std::sqrt(std::clamp(likeness / kClearLikeness, 0.0, 1.0));
}

/// A node without neighbours has only its own features. Its row of `mixed` gains what the neighbours of nodes with
/// such features add on average, by ridge regression. `mixed` begins with the smoothed features.
void predict_isolated(const TransitionMatrix& transitions, const Matrix& features, const std::vector<bool>& known,
                      Matrix& mixed, const Job& job) {
  constexpr size_t kMostExamples = 20'000;
  std::vector<NodeIndex> joined;
  std::vector<NodeIndex> isolated;
  for (NodeIndex node = 0; node < features.rows(); ++node) {
    if (known[node]) (transitions.degree(node) > 1 ? joined : isolated).push_back(node);
  }
  if (isolated.empty()) return;
  job.random("examples").shuffle(std::span(joined));
  joined.resize(std::min(joined.size(), kMostExamples));
  const uint32_t width = features.dimensions;
  const Matrix examples = gather(features, joined);
  Matrix gains = gather(mixed, joined);
  for (size_t row = 0; row < gains.rows(); ++row) add_scaled(gains.row(row).first(width), -1, examples.row(row));

  const Matrix predicted = row_products(gather(features, isolated), fit_ridge(examples, gains, job).weights, job);
  for (size_t row = 0; row < isolated.size(); ++row) {
    const std::span<float> own = mixed.row(isolated[row]);
    // A trace of noise keeps a vector for a node whose features are exactly the mean.
    set_random_signs(own, job.random("unjoined", isolated[row]));
    scale(own, 1e-3F);
    add_scaled(own, 1, predicted.row(row));
    add_scaled(own.first(width), 1, features.row(isolated[row]));
  }
}

}  // namespace

Matrix in_node_order(const NodeRows& given, std::vector<bool>& known) {
  Matrix rows = Matrix::zeros(known.size(), given.vectors.dimensions);
  for (size_t row = 0; row < given.nodes.size(); ++row) {
    std::ranges::copy(given.vectors.row(row), rows.row(given.nodes[row]).begin());
    known[given.nodes[row]] = true;
  }
  return rows;
}

Matrix prepare_features(NodeRows features, uint32_t dimensions, std::vector<bool>& known, const Job& job) {
  Matrix& rows = features.vectors;
  balance_columns(rows);
  if (rows.dimensions < kFewColumns) {
    rows = on_sphere(rows);
  } else {
    equalize_norms(rows);
  }
  rows = reduce_dimensions(rows, std::min(dimensions, rows.dimensions), job);
  scale(rows.values, static_cast<float>(ratio(1, mean_row_norm(rows))));
  return in_node_order(features, known);
}

// More are kept than will fit, so that the last reduction can choose those that survive smoothing.
uint32_t most_features(uint32_t dimensions) {
  return std::min(2 * dimensions, QuantizedMatrix::kMostDimensions);
}

double mix_features(const Graph& graph, const TransitionMatrix& transitions, NodeRows features,
                    const FeatureOptions& options, Matrix& vectors, const Job& job) {
  // Features that are guessed from neighbours count for less with each step.
  constexpr float kFading = 0.8F;
  const uint32_t dimensions = vectors.dimensions;
  std::vector<bool> known(graph.node_count());
  Matrix own = prepare_features(std::move(features), most_features(dimensions), known, job.part(0, 0.6));
  const uint32_t width = own.dimensions;

  const double smoothing = options.smoothing >= 0 ? options.smoothing : choose_smoothing(graph, own, known);
  Matrix mixed = Matrix::zeros(own.rows(), width + dimensions);
  scale(vectors.values, static_cast<float>(std::sqrt((1 - options.share) / options.share)));
  paste_columns(std::exchange(vectors, {}), width, mixed);
  {
    Matrix smoothed = own;
    fill_from_neighbors(graph, known, kFading, smoothed);
    diffuse(transitions, smoothed, smoothing, job.part(0.6, 0.7));
    equalize_norms(smoothed);
    paste_columns(smoothed, 0, mixed);
  }
  predict_isolated(transitions, own, known, mixed, job);
  own = {};
  vectors = reduce_dimensions(mixed, dimensions, job.part(0.7, 1));
  set_norms(vectors, 1);
  return smoothing;
}

}  // namespace n2v
