#include "evaluate/metrics.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/label_choice.h"
#include "core/arithmetic.h"
#include "core/order.h"

namespace n2v {
namespace {

/// What NMI and ARI need to know of a partition.
struct Spread {
  double entropy = 0;
  double pairs_together = 0;
};

/// Items are together if their keys are equal.
Spread spread_of(std::vector<uint64_t> keys) {
  std::ranges::sort(keys);
  Spread spread;
  for (auto first = keys.begin(); first != keys.end();) {
    const auto last = std::upper_bound(first, keys.end(), *first);
    const auto size = static_cast<double>(last - first);
    spread.entropy -= ratio(size, keys.size()) * std::log(ratio(size, keys.size()));
    spread.pairs_together += size * (size - 1) / 2;
    first = last;
  }
  return spread;
}

}  // namespace

F1 f1_of(const LabelSets& guesses, const LabelSets& truth) {
  std::vector<double> hits(truth.class_count);
  std::vector<double> present_or_guessed(truth.class_count);
  for (const uint32_t label : truth.classes) ++present_or_guessed[label];
  for (size_t row = 0; row < guesses.rows(); ++row) {
    const std::span<const uint32_t> real = truth.of(row);
    for (const uint32_t guess : guesses.of(row)) {
      ++present_or_guessed[guess];
      if (std::ranges::find(real, guess) != real.end()) ++hits[guess];
    }
  }
  F1 sums;
  for (uint32_t label = 0; label < truth.class_count; ++label) {
    sums.micro += 2 * hits[label];
    sums.macro += ratio(2 * hits[label], present_or_guessed[label]);
  }
  return {ratio(sums.micro, truth.classes.size() + guesses.classes.size()), ratio(sums.macro, truth.class_count)};
}

F1 top_k_f1(const Matrix& scores, const LabelSets& truth) {
  LabelSets guesses;
  for (size_t row = 0; row < scores.rows(); ++row) add_best_labels(scores.row(row), truth.of(row).size(), guesses);
  return f1_of(guesses, truth);
}

RankingQuality ranking_quality(std::span<const float> scores, size_t positives) {
  std::vector<double> negated(scores.size());
  std::ranges::transform(scores, negated.begin(), std::negate{});
  const std::vector<uint32_t> order = ascending_order(negated);
  RankingQuality sums;
  double hits = 0;
  for (size_t at = 0; at < order.size();) {
    // Equal scores are one threshold.
    const size_t first = at;
    double found = 0;
    do {
      found += order[at++] < positives ? 1 : 0;
    } while (at < order.size() && scores[order[at]] == scores[order[first]]);
    sums.auc += (static_cast<double>(at - first) - found) * (hits + found / 2);
    hits += found;
    sums.average_precision += found * ratio(hits, at);
  }
  return {ratio(sums.auc / hits, scores.size() - positives), sums.average_precision / hits};
}

Agreement partition_agreement(std::span<const uint32_t> a, std::span<const uint32_t> b) {
  std::vector<uint64_t> cells(a.size());
  for (size_t i = 0; i < a.size(); ++i) cells[i] = uint64_t{a[i]} << 32 | b[i];
  const Spread first = spread_of({a.begin(), a.end()});
  const Spread second = spread_of({b.begin(), b.end()});
  const Spread joint = spread_of(std::move(cells));
  if (joint.pairs_together == first.pairs_together && joint.pairs_together == second.pairs_together) return {1, 1};

  const double entropies = first.entropy + second.entropy;
  const auto count = static_cast<double>(a.size());
  const double by_chance = first.pairs_together * second.pairs_together / (count * (count - 1) / 2);
  const double most = (first.pairs_together + second.pairs_together) / 2;
  return {std::max(0.0, 2 * (entropies - joint.entropy) / entropies),
          (joint.pairs_together - by_chance) / (most - by_chance)};
}

double modularity(const Graph& graph, std::span<const uint32_t> groups) {
  double heaviest = 0;
  for (ArcIndex arc = 0; arc < graph.arc_count(); ++arc) heaviest = std::max(heaviest, graph.weight(arc));
  double total = 0;
  double inside = 0;
  uint32_t group_count = 0;
  for (const uint32_t group : groups) group_count = std::max(group_count, group + 1);
  std::vector<double> leaving(group_count);
  std::vector<double> entering(group_count);
  for (NodeIndex source = 0; source < graph.node_count(); ++source) {
    for (ArcIndex arc = graph.first_arc(source); arc < graph.first_arc(source + 1); ++arc) {
      const NodeIndex target = graph.target(arc);
      if (groups[source] == UINT32_MAX || groups[target] == UINT32_MAX) continue;
      // Every other undirected edge is met from both of its ends.
      const double weight = graph.weight(arc) / heaviest * (source == target && !graph.directed() ? 2 : 1);
      total += weight;
      if (groups[source] == groups[target]) inside += weight;
      leaving[groups[source]] += weight;
      entering[groups[target]] += weight;
    }
  }
  double expected = 0;
  for (size_t group = 0; group < group_count; ++group) expected += ratio(leaving[group], total) * entering[group];
  return ratio(inside - expected, total);
}

}  // namespace n2v
