#include "analysis/label_choice.h"

#include <algorithm>

#include "analysis/top_k.h"
#include "core/arithmetic.h"

namespace n2v {
namespace {

double expected_f1(const Matrix& probabilities, double threshold) {
  double hits = 0;
  double present_or_guessed = 0;
  for (size_t row = 0; row < probabilities.rows(); ++row) {
    const float& best = *std::ranges::max_element(probabilities.row(row));
    for (const float& chance : probabilities.row(row)) {
      const double guessed = chance > threshold || &chance == &best ? 1 : 0;
      hits += guessed * chance;
      present_or_guessed += guessed + chance;
    }
  }
  return ratio(2 * hits, present_or_guessed);
}

}  // namespace

void add_best_labels(std::span<const float> scores, size_t count, LabelSets& sets) {
  TopK best(count);
  for (uint32_t label = 0; label < scores.size(); ++label) best.offer({scores[label], 0, label});
  for (const ScoredPair& pair : best.take()) sets.classes.push_back(pair.target);
  sets.offsets.push_back(sets.classes.size());
}

LabelSets choose_labels(const Matrix& probabilities, bool multi_label) {
  constexpr int kRounds = 6;  // Dinkelbach's method, which converges as Newton's does.
  double threshold = 1;
  for (int round = 0; multi_label && round < kRounds; ++round) threshold = expected_f1(probabilities, threshold) / 2;

  LabelSets chosen{probabilities.dimensions, multi_label, {0}, {}};
  for (size_t row = 0; row < probabilities.rows(); ++row) {
    const size_t above =
        std::ranges::count_if(probabilities.row(row), [&](float chance) { return chance > threshold; });
    add_best_labels(probabilities.row(row), std::max<size_t>(above, 1), chosen);
  }
  return chosen;
}

}  // namespace n2v
