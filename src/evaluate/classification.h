// The protocol of the DeepWalk and node2vec papers.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/classifier.h"

namespace n2v {

/// Ways of dividing rows into those to learn from and those to test on.
struct Splits {
  /// For each split, how many rows it learns from. Each leaves at least one row on either side.
  std::vector<uint32_t> train_counts;
  /// For each split in turn, all the rows, those to learn from first. If empty, the orders are drawn at random.
  std::vector<uint32_t> orders;
};

/// One figure per split.
struct F1Scores {
  /// With each row's number of labels given.
  std::vector<double> micro;
  std::vector<double> macro;
  /// Of `choose_labels`, which is not given that number.
  std::vector<double> predicted_micro;
  std::vector<double> predicted_macro;
};

/// A row of zeros is untrained: nothing is learned from it, and in a test all its labels are missed.
F1Scores evaluate_classification(Matrix points, const LabelSets& labels, const Splits& splits,
                                 const ClassifierOptions& options, const Job& job);

}  // namespace n2v
