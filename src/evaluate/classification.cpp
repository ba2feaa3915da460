#include "evaluate/classification.h"

#include "analysis/label_choice.h"
#include "analysis/points.h"
#include "analysis/tasks.h"
#include "evaluate/metrics.h"

namespace n2v {

F1Scores evaluate_classification(Matrix points, const LabelSets& labels, const Splits& splits,
                                 const ClassifierOptions& options, const Job& job) {
  const size_t rows = points.rows();
  std::vector<uint32_t> trained;
  std::vector<uint32_t> feature_rows(rows, UINT32_MAX);
  for (uint32_t row = 0; row < rows; ++row) {
    if (norm(points.row(row)) == 0) continue;
    feature_rows[row] = trained.size();
    trained.push_back(row);
  }
  const size_t count = splits.train_counts.size();
  const std::vector<double> zeros(count);
  F1Scores result{zeros, zeros, zeros, zeros};
  if (trained.empty()) return result;
  if (trained.size() < rows) points = gather(points, trained);
  const Matrix features = prepare_features(std::move(points), options, job.part(0, 0.05));
  const LabelSets trained_labels = labels.gather(trained);

  const auto evaluate = [&](size_t split, const Job& task) {
    const std::vector<uint32_t> drawn = sample_indices(rows, rows, task.random("split"));
    const auto order = splits.orders.empty() ? std::span(drawn) : std::span(splits.orders).subspan(split * rows, rows);
    std::vector<uint32_t> train;
    std::vector<uint32_t> test;
    std::vector<uint32_t> missed;
    for (size_t at = 0; at < rows; ++at) {
      const bool tested = at >= splits.train_counts[split];
      if (feature_rows[order[at]] != UINT32_MAX) {
        (tested ? test : train).push_back(feature_rows[order[at]]);
      } else if (tested) {
        missed.push_back(order[at]);
      }
    }
    if (train.empty() || test.empty()) return;
    LabelSets truth = trained_labels.gather(test);
    for (const uint32_t row : missed) truth.add_row(labels.of(row));

    Matrix scores =
        class_scores(gather(features, train), trained_labels.gather(train), gather(features, test), options, task);
    const F1 told = top_k_f1(scores, truth);
    const F1 predicted = labels.multi_label
                             ? f1_of(choose_labels(class_probabilities(std::move(scores), true, options), true), truth)
                             : told;
    result.micro[split] = told.micro;
    result.macro[split] = told.macro;
    result.predicted_micro[split] = predicted.micro;
    result.predicted_macro[split] = predicted.macro;
  };
  const double bytes_a_task = 4.0 * rows * (features.dimensions + labels.class_count + options.hidden_units);
  for_each_task(job.part(0.05, 1), count, evaluate, bytes_a_task);
  return result;
}

}  // namespace n2v
