// Measures of agreement, each defined as in scikit-learn or NetworkX.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "analysis/label_sets.h"
#include "core/matrix.h"
#include "graph/graph.h"

namespace n2v {

struct F1 {
  double micro = 0;
  double macro = 0;
};

/// Rows of `truth` past those of `guesses` have no guess. The macro mean is over all classes, and one that is neither
/// present nor guessed scores 0.
F1 f1_of(const LabelSets& guesses, const LabelSets& truth);

/// Gives each row of `scores` its best-scored classes, as many as it really has.
F1 top_k_f1(const Matrix& scores, const LabelSets& truth);

struct RankingQuality {
  double auc = 0;
  double average_precision = 0;
};

/// How well `scores` puts its first `positives` items above the rest. There must be some of each.
RankingQuality ranking_quality(std::span<const float> scores, size_t positives);

struct Agreement {
  /// Mutual information over the arithmetic mean of the entropies.
  double nmi = 0;
  double ari = 0;
};

/// Compares two ways of putting the same items, one or more, into numbered groups.
Agreement partition_agreement(std::span<const uint32_t> a, std::span<const uint32_t> b);

/// Newman's modularity, or Leicht and Newman's if the graph is directed. A node whose group is `UINT32_MAX` is left
/// out, with its edges.
double modularity(const Graph& graph, std::span<const uint32_t> groups);

}  // namespace n2v
