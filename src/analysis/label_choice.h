// Which of its classes a row is given, when it can have several and their number is not known.
#pragma once

#include "analysis/label_sets.h"
#include "core/matrix.h"

namespace n2v {

/// Adds a row to `sets`: the `count` classes with the highest `scores`, best first, ties to the lower number.
void add_best_labels(std::span<const float> scores, size_t count, LabelSets& sets);

/// Each row's likeliest class and, if `multi_label`, every other that is above one threshold. Likeliest first.
///
/// The threshold makes micro-F1 highest if the probabilities are right, and is then half of that F1 (Lipton, Elkan and
/// Narayanaswamy 2014). So it nears one half only where the classes are easy to tell.
LabelSets choose_labels(const Matrix& probabilities, bool multi_label);

}  // namespace n2v
