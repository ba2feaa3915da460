#include "analysis/umap.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "analysis/neighbors.h"
#include "analysis/pca.h"
#include "analysis/powers.h"

namespace n2v {
namespace {

struct Link {
  uint32_t target;
  float strength;
};
using FuzzyGraph = std::vector<std::vector<Link>>;

/// Turns one point's scores, minus its neighbours' distances, into strengths that fall from 1 and add up to `total`.
void calibrate(std::span<float> scores, double total) {
  const auto nearest = std::ranges::find_if(scores, [](float score) { return score < 0; });
  const float closest = nearest == scores.end() ? 0 : *nearest;
  const auto strength = [=](float score, float width) {
    return score >= closest ? 1 : std::exp((score - closest) / width);
  };

  const float mean = -std::accumulate(scores.begin(), scores.end(), 0.0F) / static_cast<float>(scores.size());
  float low = 1e-3F;
  float high = 1e3F;
  for (int step = 0; step < 16; ++step) {
    const float middle = std::sqrt(low * high);
    double sum = 0;
    for (const float score : scores) sum += strength(score, middle * mean);
    (sum > total ? high : low) = middle;
  }
  for (float& score : scores) score = strength(score, low * mean);
}

/// Links each point with its neighbours both ways, with the chance that either direction holds.
FuzzyGraph fuzzy_graph(Neighbors neighbors, size_t count, const Job& job) {
  const size_t k = neighbors.k;
  job.parallel_for("weighing neighbours", count, [&](size_t row, unsigned) {
    calibrate(std::span(neighbors.scores).subspan(row * k, k), std::log2(k + 1));
  });
  FuzzyGraph graph(count);
  for (size_t at = 0; at < neighbors.rows.size(); ++at) {
    const uint32_t source = at / k;
    const uint32_t target = neighbors.rows[at];
    const float forth = neighbors.scores[at];
    const auto theirs = std::span(neighbors.rows).subspan(target * k, k);
    const size_t place = std::ranges::find(theirs, source) - theirs.begin();
    const float back = place < k ? neighbors.scores[target * k + place] : 0;
    graph[source].push_back({target, forth + back - forth * back});
    if (place == k) graph[target].push_back({source, forth});
  }
  return graph;
}

/// Positions as (x, y, z, 0), within ±5, and shaken a little so that equal points can part.
std::vector<Floats> starting_positions(const Matrix& principal, Random random) {
  float extent = 0;
  for (const float value : principal.values) extent = std::max(extent, std::abs(value));
  std::vector<Floats> positions(principal.rows(), Floats{});
  for (size_t at = 0; at < principal.values.size(); ++at) {
    const double value = 5 * ratio(principal.values[at], extent) + 1e-3 * (random.uniform() - 0.5);
    positions[at / principal.dimensions][at % principal.dimensions] = static_cast<float>(value);
  }
  return positions;
}

/// One epoch's moves. Each point moves against where the others stood when the epoch began, which makes the result
/// independent of the order of the points, and so of the threads.
struct Epoch {
  static constexpr float kLongestStep = 4;

  /// d^2b, from d².
  [[nodiscard]] Floats raised(Floats squares) const { return power_of_two(curve.b * binary_logarithm(squares)); }

  [[nodiscard]] Floats attraction(Floats gap) const {
    const Floats square = splat(sum(gap * gap) + 1e-12F);
    const Floats power = curve.a * raised(square);
    return clamp_magnitude(gap * (-2 * curve.b * power / (square * (1.0F + power))), kLongestStep);
  }

  /// The push of four random points.
  [[nodiscard]] Floats repulsion(uint32_t row, Floats position, Random& random) const {
    Four<Floats> gaps{};
    Floats squares{};
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; ++lane) {
      const uint32_t other = random.below(positions.size() - 1);
      gaps[lane] = position - positions[other + (other >= row)];
      squares[lane] = sum(gaps[lane] * gaps[lane]);
    }
    const Floats forces = 2 * curve.b / ((squares + 1e-3F) * (1.0F + curve.a * raised(squares + 1e-12F)));
    Floats push{};
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; ++lane) push += clamp_magnitude(gaps[lane] * forces[lane], kLongestStep);
    return push;
  }

  /// A link acts in a share of the epochs equal to its strength. The reference pulls a point twice for each link, once
  /// from either end, and pushes it five times.
  [[nodiscard, gnu::noinline]] Floats moved(uint32_t row, std::span<const Link> links, Random random) const {
    Floats position = positions[row];
    for (const auto& [target, strength] : links) {
      if (std::floor((number + 1) * strength) == std::floor(number * strength)) continue;
      position += rate * (2.0F * attraction(position - positions[target]) + 1.25F * repulsion(row, position, random));
    }
    return position;
  }

  std::span<const Floats> positions;
  UmapCurve curve;
  float number;
  float rate;
};

}  // namespace

// Gauss-Newton, on the reference's 300 distances from 0 to 3.
UmapCurve fit_umap_curve(double min_distance) {
  double log_a = 0;
  double b = 1;
  for (int step = 0; step < 30; ++step) {
    double aa = 0, ab = 0, bb = 0, a_error = 0, b_error = 0;
    for (int i = 1; i < 300; ++i) {
      const double distance = 3.0 * i / 299;
      const double log_square = 2 * std::log(distance);
      const double fitted = 1 / (1 + std::exp(log_a + b * log_square));
      const double error = std::min(1.0, std::exp(min_distance - distance)) - fitted;
      const double slope = fitted * (fitted - 1);
      aa += slope * slope;
      ab += slope * slope * log_square;
      bb += slope * slope * log_square * log_square;
      a_error += slope * error;
      b_error += slope * log_square * error;
    }
    log_a += (bb * a_error - ab * b_error) / (aa * bb - ab * ab);
    b += (aa * b_error - ab * a_error) / (aa * bb - ab * ab);
  }
  return {static_cast<float>(std::exp(log_a)), static_cast<float>(b)};
}

Matrix umap(Matrix points, const UmapOptions& options, const Job& job) {
  constexpr size_t kBlock = 256;
  const size_t count = points.rows();
  Matrix layout = principal_components(points, options.dimensions, job.part(0, 0.03)).coordinates;
  if (count < 2) return layout;
  Neighbors near =
      nearest_neighbors(std::move(points), options.neighbors - 1, Metric::kEuclidean, true, job.part(0.03, 0.3));
  const FuzzyGraph graph = fuzzy_graph(std::move(near), count, job.part(0.3, 0.33));

  const UmapCurve curve = fit_umap_curve(options.min_distance);
  std::vector<Floats> positions = starting_positions(layout, job.random("umap start"));
  std::vector<Floats> next(count);
  for (uint64_t number = 0; number < options.epochs; ++number) {
    const double done = ratio(number, options.epochs);
    job.part(0.33, 1).report("laying out", done);
    const Epoch epoch{positions, curve, static_cast<float>(number), static_cast<float>(1 - done)};
    job.parallel_for(ceil_div(count, kBlock), [&](size_t block, unsigned) {
      for (size_t row = block * kBlock; row < std::min(count, (block + 1) * kBlock); ++row) {
        next[row] = epoch.moved(row, graph[row], job.random("umap", number * count + row));
      }
    });
    positions.swap(next);
  }

  for (size_t at = 0; at < layout.values.size(); ++at) {
    layout.values[at] = positions[at / layout.dimensions][at % layout.dimensions];
  }
  center(layout);
  return layout;
}

}  // namespace n2v
