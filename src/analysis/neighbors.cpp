// The approximate search joins the leaves of random projection trees, then tries neighbours of neighbours until few
// lists change (Dong, Charikar and Li 2011).
#include "analysis/neighbors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/projection_tree.h"
#include "analysis/tile.h"
#include "analysis/top_k.h"

namespace n2v {
namespace {

constexpr const char* kPhase = "finding neighbours";

/// Each row's best few pairs, from its own list or another's. They stay as they are while the lists change.
class NeighborGraph {
 public:
  static constexpr size_t kMost = 24;

  struct Link {
    uint32_t target;
    /// Whether the last round did not have it.
    bool fresh;
  };

  explicit NeighborGraph(size_t rows) : links_(rows * kMost), counts_(rows) {}

  [[nodiscard]] std::span<const Link> of(size_t row) const { return {&links_[row * kMost], counts_[row]}; }

  /// Returns how many of `pairs` are fresh.
  [[gnu::noinline]] size_t replace(size_t row, std::span<const ScoredPair> pairs) {
    std::array<Link, kMost> next{};
    size_t fresh = 0;
    for (size_t i = 0; i < pairs.size(); ++i) {
      next[i] = {pairs[i].target, std::ranges::count(of(row), pairs[i].target, &Link::target) == 0};
      fresh += next[i].fresh ? 1 : 0;
    }
    std::ranges::copy(next, &links_[row * kMost]);
    counts_[row] = pairs.size();
    return fresh;
  }

 private:
  std::vector<Link> links_;
  std::vector<uint32_t> counts_;
};

/// The dot product, or the cosine, by the sums of `mostSimilar`: in doubles.
[[gnu::noinline]] double precise_score(std::span<const float> a, std::span<const float> b, Metric metric) {
  double product = 0;
  double a_square = 0;
  double b_square = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    product += double{a[i]} * b[i];
    a_square += double{a[i]} * a[i];
    b_square += double{b[i]} * b[i];
  }
  return metric == Metric::kCosine ? product / std::sqrt(a_square * b_square) : product;
}

/// Inside the search a distance d scores -d²/2, which is the dot product less half of each squared length.
class Search {
 public:
  /// `points` have length 1 for cosines, and are centred for distances. `given` are the rows before that, or the same.
  Search(const Matrix& points, const Matrix& given, uint32_t k, Metric metric, unsigned threads)
      : points_(points),
        given_(given),
        directions_(points),
        metric_(metric),
        lists_(points.rows(), TopK(k)),
        squares_(points.rows()),
        offsets_(points.rows()),
        bounds_(Matrix::zeros(threads, Tile::kRows * Tile::kRows)) {
    for (size_t row = 0; row < points.rows(); ++row) {
      squares_[row] = dot(points.row(row), points.row(row));
      // Just under a half, so that bounds stay bounds.
      if (metric == Metric::kEuclidean) offsets_[row] = 0.49999F * squares_[row];
    }
  }

  /// Tiles i and j meet in round i + j, so no list is touched by two threads at once.
  void compare_all(const Job& job) {
    const std::vector<Tile> tiles = Tile::cover(directions_, indices(points_.rows()));
    for (size_t round = 0; round < tiles.size(); ++round) {
      job.report(kPhase, ratio(round, tiles.size()));
      job.parallel_for(tiles.size(), [&](size_t i, unsigned thread) {
        const size_t j = (round + tiles.size() - i) % tiles.size();
        if (i <= j) compare(tiles[i], tiles[j], thread);
      });
    }
  }

  void compare_likely(const Job& job) {
    constexpr size_t kTrees = 6;
    constexpr size_t kMostRounds = 8;
    std::array<ProjectionTree, kTrees> trees;
    job.part(0, 0.1).parallel_for(kPhase, kTrees, [&](size_t tree, unsigned) {
      trees[tree] = ProjectionTree(points_, directions_, Tile::kRows, job.random("projection tree", tree));
    });
    for (size_t tree = 0; tree < kTrees; ++tree) {
      const Job stage = job.part(0.1, 0.5).part(ratio(tree, kTrees), ratio(tree + 1, kTrees));
      stage.parallel_for(kPhase, trees[tree].leaf_count(), [&](size_t leaf, unsigned thread) {
        const Tile tile(directions_, trees[tree].leaf(leaf));
        compare(tile, tile, thread);
      });
      may_repeat_ = true;
    }

    // In a tree's order, one row's neighbours are often still in the cache for the next.
    const std::span<const uint32_t> order = trees[0].order();
    NeighborGraph links(order.size());
    for (size_t round = 1; round <= kMostRounds && refresh(links, order) > 2 * order.size(); ++round) {
      std::vector<std::vector<uint32_t>> tried_by(job.threads(), std::vector<uint32_t>(order.size(), UINT32_MAX));
      const Job stage = job.part(ratio(round, round + 1), ratio(round + 1, round + 2));
      stage.parallel_for(kPhase, ceil_div(order.size(), Tile::kRows), [&](size_t block, unsigned thread) {
        for (size_t at = block * Tile::kRows; at < std::min(order.size(), (block + 1) * Tile::kRows); ++at) {
          compare_through(links, order[at], tried_by[thread], bounds_.row(thread));
        }
      });
    }
  }

  std::vector<ScoredPair> take(size_t row) { return lists_[row].take(); }

 private:
  [[nodiscard]] double score(uint32_t a, uint32_t b) const {
    if (metric_ == Metric::kEuclidean) return -0.5F * squared_distance(given_.row(a), given_.row(b));
    // A product changes with the square of a small angle, so floats cannot rank rows that are nearly parallel.
    constexpr double kParallel = 0.999;
    const double product = dot(points_.row(a), points_.row(b));
    const bool parallel = product * product > kParallel * squares_[a] * squares_[b];
    return parallel ? precise_score(given_.row(a), given_.row(b), metric_) : product;
  }

  [[nodiscard]] bool is_listed(uint32_t source, uint32_t target) const {
    return std::ranges::any_of(lists_[source].pairs(), [=](const ScoredPair& pair) { return pair.target == target; });
  }

  /// Returns how many links are fresh.
  [[gnu::noinline]] size_t refresh(NeighborGraph& links, std::span<const uint32_t> order) const {
    std::vector<TopK> best(lists_.size(), TopK(NeighborGraph::kMost));
    for (const uint32_t row : order) {
      for (const auto& [score, source, target] : lists_[row].pairs()) {
        best[source].offer({score, source, target});
        if (!is_listed(target, source)) best[target].offer({score, target, source});
      }
    }
    size_t fresh = 0;
    for (const uint32_t row : order) fresh += links.replace(row, best[row].pairs());
    return fresh;
  }

  /// Offers `row` the rows within two links of it, except those that an earlier round reached.
  [[gnu::noinline]] void compare_through(const NeighborGraph& links, uint32_t row, std::span<uint32_t> tried_by,
                                         std::span<float> bounds) {
    std::array<uint32_t, NeighborGraph::kMost*(NeighborGraph::kMost + 1)> others;
    size_t count = 0;
    const auto reach = [&](uint32_t other, bool fresh) {
      others[count] = other;
      count += static_cast<size_t>(std::exchange(tried_by[other], row) != row) & static_cast<size_t>(fresh);
    };
    TopK& list = lists_[row];
    tried_by[row] = row;
    for (const ScoredPair& known : list.pairs()) tried_by[known.target] = row;
    for (const auto first : links.of(row)) {
      reach(first.target, first.fresh);
      for (const auto second : links.of(first.target)) reach(second.target, first.fresh || second.fresh);
    }
    directions_.bound_products(directions_, row, std::span(others).first(count), bounds.data());
    for (size_t i = 0; i < count; ++i) {
      if (bounds[i] - offsets_[others[i]] - offsets_[row] < list.threshold()) continue;
      list.offer({score(row, others[i]), row, others[i]});
    }
  }

  void offer_both(uint32_t a, uint32_t b) {
    // A pair that either row lists has been offered to both.
    if (may_repeat_ && (is_listed(a, b) || is_listed(b, a))) return;
    const double exact = score(a, b);
    if (static_cast<float>(exact) >= lists_[a].threshold()) lists_[a].offer({exact, a, b});
    if (static_cast<float>(exact) >= lists_[b].threshold()) lists_[b].offer({exact, b, a});
  }

  [[gnu::noinline]] void compare(const Tile& a, const Tile& b, unsigned thread) {
    const std::span<float> bounds = bounds_.row(thread);
    a.bound_products(b, bounds);
    const std::span<const uint32_t> others = b.rows();
    std::array<float, Tile::kRows> offsets{};
    std::array<float, Tile::kRows> thresholds{};
    for (size_t j = 0; j < others.size(); ++j) {
      offsets[j] = offsets_[others[j]];
      thresholds[j] = lists_[others[j]].threshold();
    }
    for (size_t i = 0; i < a.rows().size(); ++i) {
      const uint32_t row = a.rows()[i];
      const size_t end = &a == &b ? i : others.size();
      const float offset = offsets_[row];
      Floats threshold = splat(lists_[row].threshold());
      for (size_t first = 0; first < end; first += 4) {
        const Floats bound = load_floats(&bounds[i * Tile::kRows + first]) - load_floats(&offsets[first]) - offset;
        const auto promising = (bound >= threshold) | (bound >= load_floats(&thresholds[first]));
        const uint32_t lanes = wasm_i32x4_bitmask((v128_t)promising);
        if (lanes == 0) continue;
        for (size_t j = first; j < std::min(first + 4, end); ++j) {
          if ((lanes >> (j - first) & 1) == 0) continue;
          offer_both(row, others[j]);
          thresholds[j] = lists_[others[j]].threshold();
        }
        threshold = splat(lists_[row].threshold());
      }
    }
  }

  const Matrix& points_;
  const Matrix& given_;
  Directions directions_;
  Metric metric_;
  bool may_repeat_ = false;
  std::vector<TopK> lists_;
  std::vector<float> squares_;
  std::vector<float> offsets_;
  Matrix bounds_;
};

}  // namespace

Neighbors nearest_neighbors(Matrix points, uint32_t k, Metric metric, bool approximate, const Job& job) {
  const size_t count = points.rows();
  k = std::min<size_t>(k, std::max<size_t>(count, 1) - 1);
  // One leaf alone must fill every list, and short lists would lead to few others.
  approximate = approximate && count > kFewRows && k < Tile::kRows / 2;
  const uint32_t kept = approximate ? std::max(k, 14U) : k;
  require_memory(count * (40.0 * kept + (approximate ? 800 : 0)) + 8.0 * points.values.size(), "Lower k.");
  // Scaling and centring both round. The approximate search, whose inputs are large, puts up with that.
  const Matrix given = metric != Metric::kDot && !approximate ? points : Matrix{};
  if (metric == Metric::kCosine) set_norms(points, 1);
  if (metric == Metric::kEuclidean) center(points);

  Search search(points, given.values.empty() ? points : given, kept, metric, job.threads());
  if (approximate) {
    search.compare_likely(job);
  } else {
    search.compare_all(job);
  }

  Neighbors neighbors{k, std::vector<uint32_t>(count * k), std::vector<float>(count * k)};
  for (size_t row = 0, at = 0; row < count; ++row) {
    const std::vector<ScoredPair> best = search.take(row);
    for (auto [score, source, target] : std::span(best).first(k)) {
      if (metric == Metric::kCosine) score = std::clamp(score, -1.0, 1.0);
      if (metric == Metric::kEuclidean) score = 0 - std::sqrt(-2 * score);
      neighbors.rows[at] = target;
      neighbors.scores[at++] = static_cast<float>(score);
    }
  }
  return neighbors;
}

std::vector<float> outlier_scores(Matrix points, uint32_t k, const Job& job) {
  std::vector<float> scores(points.rows());
  const Neighbors neighbors = nearest_neighbors(std::move(points), k, Metric::kEuclidean, true, job);
  for (size_t at = 0; at < neighbors.scores.size(); ++at) {
    scores[at / neighbors.k] -= neighbors.scores[at] / static_cast<float>(neighbors.k);
  }
  return scores;
}

}  // namespace n2v
