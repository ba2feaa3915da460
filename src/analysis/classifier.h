#pragma once

#include <cstdint>

#include "analysis/label_sets.h"
#include "core/job.h"
#include "core/matrix.h"

namespace n2v {

struct ClassifierOptions {
  /// 0 is logistic regression.
  uint32_t hidden_units;
  double penalty;
  /// Centre the rows and give them one length, which makes vectors of any scale comparable.
  bool rescale;
};

/// What `class_scores` should be given. It uses no labels, so it can be done once for many splits.
Matrix prepare_features(Matrix points, const ClassifierOptions& options, const Job& job);

/// Learns from `features`, and scores each class for each row of `unseen`. Higher is likelier.
Matrix class_scores(Matrix features, const LabelSets& labels, Matrix unseen, const ClassifierOptions& options,
                    const Job& job);

/// From `class_scores`. Unless the labels are multi-label, a row's probabilities add up to 1.
Matrix class_probabilities(Matrix scores, bool multi_label, const ClassifierOptions& options);

struct Predictions {
  Matrix probabilities;
  /// See `choose_labels`.
  LabelSets labels;
};

/// Learns from the first `labels.rows()` points, and labels the others.
Predictions classify(Matrix points, const LabelSets& labels, const ClassifierOptions& options, const Job& job);

}  // namespace n2v
