#include "update/crowding.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/linear_algebra.h"
#include "core/order.h"

namespace n2v {
namespace {

constexpr size_t kListed = 10;
constexpr size_t kSampled = 264;
constexpr size_t kCandidates = 32;

/// The highest scores so far, from the highest down.
class Leaders {
 public:
  explicit Leaders(size_t count) : count_(count) {}

  [[gnu::always_inline]] void offer(float score, NodeIndex node) {
    if (entries.size() < count_ || score > entries.back().first) insert(score, node);
  }

  std::vector<std::pair<float, NodeIndex>> entries;

 private:
  void insert(float score, NodeIndex node) {
    if (entries.size() < count_) entries.emplace_back();
    size_t place = entries.size() - 1;
    for (; place > 0 && entries[place - 1].first < score; --place) entries[place] = entries[place - 1];
    entries[place] = {score, node};
  }

  size_t count_;
};

/// The share of unsettled nodes among the first ten that short walks from `start` find. `elsewhere` fills any gap.
double share_around(const Graph& graph, NodeIndex start, const NodeSet& settled, double elsewhere, Random& random) {
  constexpr uint32_t kWalks = 30;
  constexpr uint32_t kSteps = 3;
  Nodes found;
  for (uint32_t walk = 0; walk < kWalks && graph.degree(start) > 0; ++walk) {
    NodeIndex node = start;
    for (uint32_t step = 0; step < kSteps && found.size() < kListed; ++step) {
      node = graph.neighbors(node)[random.below(graph.degree(node))];
      if (node != start && std::ranges::find(found, node) == found.end()) found.push_back(node);
    }
  }
  const auto unsettled = std::ranges::count_if(found, [&](NodeIndex node) { return settled[node] == 0; });
  return (static_cast<double>(unsettled) + elsewhere * static_cast<double>(kListed - found.size())) / kListed;
}

}  // namespace

Crowding::Crowding(const Graph& graph, const Matrix& vectors, const Nodes& placed, const NodeSet& settled,
                   const Job& job)
    : graph_(graph), settled_(settled), sample_(spaced_sample(placed, kSampled)), candidates_(sample_.size()) {
  for (size_t row = 0; row < vectors.rows(); ++row) {
    inverse_lengths_.push_back(static_cast<float>(ratio(1, norm(vectors.row(row)))));
  }
  const double overall = ratio(placed.size(), placed.size() + std::ranges::count(settled, 1));
  std::vector<double> degrees;
  for (const NodeIndex node : sample_) {
    Random random = job.random("surroundings", node);
    fair_shares_.push_back(share_around(graph, node, settled, overall, random));
    degrees.push_back(graph.degree(node));
  }
  constexpr size_t kLeastTierSize = 30;
  const std::vector<uint32_t> order = ascending_order(degrees);
  for (uint32_t tier = 1; tier < kTiers && order.size() >= kTiers * kLeastTierSize; ++tier) {
    tier_ends_.push_back(graph.degree(sample_[order[order.size() * tier / kTiers]]));
  }

  constexpr size_t kQueriesAtOnce = 24;
  constexpr size_t kRowsAtOnce = 256;
  Matrix queries = gather(vectors, sample_);
  set_norms(queries, 1);
  job.parallel_for("placing", ceil_div(sample_.size(), kQueriesAtOnce), [&](size_t item, unsigned) {
    const Rows asked = Rows(queries).block(item, kQueriesAtOnce);
    std::vector<Leaders> leaders(2 * asked.count, Leaders(kCandidates));
    std::vector<float> scores(asked.count * kRowsAtOnce);
    for (size_t block = 0; block < ceil_div(vectors.rows(), kRowsAtOnce); ++block) {
      const Rows rows = Rows(vectors).block(block, kRowsAtOnce);
      multiply_rows(rows, asked, scores);
      for (size_t row = 0; row < rows.count; ++row) {
        const auto node = static_cast<NodeIndex>(block * kRowsAtOnce + row);
        for (size_t query = 0; query < asked.count && inverse_lengths_[node] > 0; ++query) {
          leaders[2 * query + settled[node]].offer(scores[row * asked.count + query] * inverse_lengths_[node], node);
        }
      }
    }
    for (size_t list = 0; list < leaders.size(); ++list) {
      for (const auto& entry : leaders[list].entries) {
        candidates_[item * kQueriesAtOnce + list / 2].push_back(entry.second);
      }
    }
  });
}

uint32_t Crowding::tier_of(NodeIndex node) const {
  return std::ranges::count_if(tier_ends_, [&](uint32_t end) { return graph_.degree(node) > end; });
}

bool Crowding::is_crowded(const Matrix& vectors, uint32_t tier) const {
  // The margin shrinks with the fair share, or many small updates would add up to a crowd.
  constexpr double kLargestMargin = 0.06;
  constexpr double kRelativeMargin = 0.7;
  constexpr double kChanceEntries = 3;
  size_t listed = 0;
  size_t unsettled = 0;
  double expected = 0;
  Matrix queries = gather(vectors, sample_);
  for (size_t i = 0; i < sample_.size(); ++i) {
    if (tier_of(sample_[i]) != tier) continue;
    normalize(queries.row(i));
    Leaders nearest(kListed);
    for (const NodeIndex node : candidates_[i]) {
      if (node != sample_[i]) nearest.offer(dot(queries.row(i), vectors.row(node)) * inverse_lengths_[node], node);
    }
    listed += nearest.entries.size();
    expected += fair_shares_[i] * static_cast<double>(nearest.entries.size());
    for (const auto& entry : nearest.entries) unsettled += 1 - settled_[entry.second];
  }
  const double margin = std::min(kLargestMargin * static_cast<double>(listed), kRelativeMargin * expected);
  return static_cast<double>(unsettled) > expected + std::max(margin, kChanceEntries);
}

}  // namespace n2v
