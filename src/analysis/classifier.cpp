#include "analysis/classifier.h"

#include <algorithm>
#include <cmath>

#include "analysis/label_choice.h"
#include "analysis/logistic_regression.h"
#include "analysis/mlp.h"
#include "analysis/pca.h"
#include "analysis/points.h"

namespace n2v {

Matrix prepare_features(Matrix points, const ClassifierOptions& options, const Job& job) {
  if (options.rescale) {
    center(points);
    set_norms(points, 3);
  }
  // A rotation changes neither the regression's loss nor its penalty. It saves iterations, where it is cheap to find.
  const uint32_t dimensions = points.dimensions;
  if (options.hidden_units > 0 || dimensions > 256 || points.rows() < 4 * dimensions) return points;
  return principal_components(std::move(points), dimensions, job).coordinates;
}

Matrix class_scores(Matrix features, const LabelSets& labels, Matrix unseen, const ClassifierOptions& options,
                    const Job& job) {
  const double rows = unseen.rows() + features.dimensions + 4.0 * options.hidden_units;
  require_memory(4 * rows * (labels.class_count + options.hidden_units), "Use fewer classes or fewer nodes.");
  if (options.hidden_units > 0) {
    return mlp_scores(std::move(features), labels, std::move(unseen), options.hidden_units, options.penalty, job);
  }
  const LinearModel model = fit_logistic_regression(std::move(features), labels, options.penalty, job);
  Matrix scores = row_products(unseen, model.weights, job);
  add_to_rows(scores, 1, model.biases);
  return scores;
}

Matrix class_probabilities(Matrix scores, bool multi_label, const ClassifierOptions& options) {
  if (options.hidden_units == 0 && !multi_label) {
    // The softmax of their logarithms divides the one-against-the-rest probabilities by their sum.
    for (float& score : scores.values) score = std::min(score, 0.0F) + std::log(sigmoid(std::abs(score)));
  }
  for (size_t row = 0; row < scores.rows(); ++row) to_probabilities(scores.row(row), multi_label);
  return scores;
}

Predictions classify(Matrix points, const LabelSets& labels, const ClassifierOptions& options, const Job& job) {
  Matrix known = prepare_features(std::move(points), options, job.part(0, 0.1));
  const auto boundary = known.values.begin() + labels.rows() * known.dimensions;
  Matrix unseen{known.dimensions, {boundary, known.values.end()}};
  known.values.erase(boundary, known.values.end());

  Matrix scores = class_scores(std::move(known), labels, std::move(unseen), options, job.part(0.1, 1));
  Predictions predictions{class_probabilities(std::move(scores), labels.multi_label, options), {}};
  predictions.labels = choose_labels(predictions.probabilities, labels.multi_label);
  return predictions;
}

}  // namespace n2v
