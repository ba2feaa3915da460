#include "update/predictor.h"

#include <algorithm>
#include <cmath>

#include "methods/rows.h"

namespace n2v {
namespace {

constexpr uint32_t kNeighbors = 1;
constexpr uint32_t kFeatures = 2;
constexpr uint32_t kInputChoices = 4;
constexpr size_t kFittedRowsPerInput = 24;
constexpr size_t kLeastFittedRows = 1024;
constexpr size_t kRowsAtOnce = 4096;

/// `weights` with its first `dimensions` columns, W, replaced by (W Wᵀ)^½ W at the scale that it had on `inputs`.
Matrix sharpen(const Matrix& weights, const Matrix& inputs, const Job& job) {
  const auto dimensions = static_cast<uint32_t>(weights.rows());
  const Matrix plain = copy_columns(weights, 0, dimensions);
  const Matrix square = row_products(plain, plain, job);
  auto [gains, axes] =
      symmetric_eigenpairs(std::vector<double>(square.values.begin(), square.values.end()), dimensions);
  Matrix along = Matrix::zeros(dimensions, dimensions);
  multiply(axes, plain, along.values);
  for (uint32_t axis = 0; axis < dimensions; ++axis) {
    scale(along.row(axis), static_cast<float>(std::sqrt(std::max(gains[axis], 0.0))));
  }
  Matrix sharp = Matrix::zeros(dimensions, dimensions);
  multiply_columns(axes, along, sharp.values);
  if (inputs.dimensions > dimensions) {
    const Matrix means = copy_columns(inputs, 0, dimensions);
    const auto size = [&](const Matrix& map) { return norm(row_products(means, map, job).values); };
    scale(sharp.values, static_cast<float>(ratio(size(plain), size(sharp))));
  }
  Matrix result = weights;
  paste_columns(sharp, 0, result);
  return result;
}

}  // namespace

Predictor::Predictor(const Graph& graph, const Matrix& features, const Layout& layout, const NodeSet& settled,
                     const Job& job)
    : graph_(graph),
      features_(features),
      layout_(layout),
      settled_(settled),
      job_(job),
      has_features_(graph.node_count()),
      maps_(size_t{kInputChoices} * layout.group_count()) {
  for (NodeIndex node = 0; node < features.rows(); ++node) {
    has_features_[node] = dot(features.row(node), features.row(node)) > 0 ? 1 : 0;
  }
}

void Predictor::refit() {
  for (std::optional<Map>& map : maps_) map.reset();
}

uint32_t Predictor::inputs_of(NodeIndex node, const NodeSet& sources) const {
  const bool is_joined = std::ranges::any_of(graph_.neighbors(node), [&](NodeIndex other) { return sources[other]; });
  return (is_joined ? kNeighbors : 0) | (has_features(node) ? kFeatures : 0);
}

Matrix Predictor::gather_inputs(const Nodes& nodes, const NodeSet& sources, uint32_t inputs) const {
  constexpr size_t kBlockRows = 64;
  const uint32_t mean_width = (inputs & kNeighbors) != 0 ? layout_.directions.dimensions : 0;
  Matrix rows = Matrix::zeros(nodes.size(), mean_width + ((inputs & kFeatures) != 0 ? features_.dimensions : 0));
  job_.parallel_for(ceil_div(nodes.size(), kBlockRows), [&](size_t block, unsigned) {
    for (size_t i = block * kBlockRows; i < std::min(nodes.size(), (block + 1) * kBlockRows); ++i) {
      if (rows.dimensions > mean_width) std::ranges::copy(features_.row(nodes[i]), &rows.row(i)[mean_width]);
      if (mean_width == 0) continue;
      const std::span<float> mean = rows.row(i).first(mean_width);
      double total = 0;
      for (const ArcIndex arc : graph_.arcs(nodes[i])) total += sources[graph_.target(arc)] * graph_.weight(arc);
      for (const ArcIndex arc : graph_.arcs(nodes[i])) {
        const NodeIndex other = graph_.target(arc);
        if (sources[other] == 0) continue;
        add_scaled(mean, static_cast<float>(graph_.weight(arc) / total), layout_.directions.row(other));
      }
      normalize(mean);
    }
  });
  return rows;
}

Predictor::Map& Predictor::map_for(uint32_t kind) {
  std::optional<Map>& map = maps_[kind];
  if (map) return *map;
  const uint32_t inputs = kind % kInputChoices;
  const uint32_t dimensions = layout_.directions.dimensions;
  Nodes examples;
  for (NodeIndex node = 0; node < graph_.node_count(); ++node) {
    if (settled_[node] == 0 || layout_.group_of(node) != kind / kInputChoices) continue;
    if ((inputs_of(node, settled_) & inputs) == inputs) examples.push_back(node);
  }
  const size_t most = std::max(kLeastFittedRows, kFittedRowsPerInput * gather_inputs({}, settled_, inputs).dimensions);
  const Nodes sample = spaced_sample(examples, most);
  const Matrix rows = gather_inputs(sample, settled_, inputs);
  Matrix targets = gather(layout_.directions, sample);
  if ((inputs & kNeighbors) != 0) add_scaled(targets.values, -1, copy_columns(rows, 0, dimensions).values);
  Ridge ridge = fit_ridge(rows, targets, job_);
  for (uint32_t i = 0; (inputs & kNeighbors) != 0 && i < dimensions; ++i) ridge.weights.row(i)[i] += 1;
  return map.emplace(Map{std::move(ridge), {}, 2 * examples.size() < most});
}

Matrix Predictor::apply(uint32_t kind, const Nodes& nodes, const NodeSet& sources, Mode mode) {
  Map& map = map_for(kind);
  const Matrix inputs = gather_inputs(nodes, sources, kind % kInputChoices);
  if (mode == Mode::kSharpened && (kind & kNeighbors) != 0) {
    if (map.sharpened.dimensions == 0) map.sharpened = sharpen(map.ridge.weights, inputs, job_);
    return row_products(inputs, map.sharpened, job_);
  }
  Matrix predictions = row_products(inputs, map.ridge.weights, job_);
  if (mode != Mode::kLeftOut || !map.is_small) return predictions;
  const Matrix whitened = row_products(inputs, map.ridge.whitening, job_);
  for (size_t i = 0; i < nodes.size(); ++i) {
    // Without the node, the prediction is (p - h y) / (1 - h), for a leverage h. Only its direction is wanted.
    const float leverage = dot(whitened.row(i), whitened.row(i));
    if (leverage < 1) add_scaled(predictions.row(i), -leverage, layout_.directions.row(nodes[i]));
  }
  return predictions;
}

Matrix Predictor::predict(const Nodes& nodes, const NodeSet& sources, Mode mode) {
  std::vector<Nodes> places(maps_.size());
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    places[kInputChoices * layout_.group_of(nodes[i]) + inputs_of(nodes[i], sources)].push_back(i);
  }
  Matrix predictions = Matrix::zeros(nodes.size(), layout_.directions.dimensions);
  for (uint32_t kind = 0; kind < places.size(); ++kind) {
    for (size_t first = 0; kind % kInputChoices != 0 && first < places[kind].size(); first += kRowsAtOnce) {
      const auto block = std::span(places[kind]).subspan(first, std::min(kRowsAtOnce, places[kind].size() - first));
      Nodes part;
      for (const uint32_t place : block) part.push_back(nodes[place]);
      Matrix rows = apply(kind, part, sources, mode);
      for (size_t i = 0; i < part.size(); ++i) {
        normalize(rows.row(i));
        std::ranges::copy(rows.row(i), predictions.row(block[i]).begin());
      }
    }
  }
  return predictions;
}

std::vector<float> Predictor::misfits(const Nodes& nodes, const NodeSet& sources) {
  std::vector<float> misfits;
  for (size_t first = 0; first < nodes.size(); first += kRowsAtOnce) {
    const Nodes part(&nodes[first], &nodes[first] + std::min(kRowsAtOnce, nodes.size() - first));
    const Matrix predictions = predict(part, sources, Mode::kLeftOut);
    for (size_t i = 0; i < part.size(); ++i) {
      const auto row = predictions.row(i);
      misfits.push_back(dot(row, row) == 0 ? -1 : std::max(0.0F, 1 - dot(row, layout_.directions.row(part[i]))));
    }
  }
  return misfits;
}

}  // namespace n2v
