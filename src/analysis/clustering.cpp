#include "analysis/clustering.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "analysis/points.h"
#include "core/simd.h"

namespace n2v {
namespace {

/// Rows whose silhouettes are found together.
constexpr size_t kGroup = 64;

/// Turns the products of row `other` with `asked` into distances. `squares` are the asked rows' squared lengths.
[[gnu::noinline]] void to_distances(std::span<float> products, const Matrix& asked, std::span<const float> squares,
                                    std::span<const float> other) {
  const float other_square = dot(other, other);
  for (size_t first = 0; first < products.size(); first += 4) {
    const Floats both = load_floats(&squares[first]) + other_square;
    Floats square = both - 2.0F * load_floats(&products[first]);
    // Between close rows, that difference is mostly rounding error.
    if (wasm_v128_any_true((v128_t)(square < 1e-3F * both))) {
      for (size_t lane = 0; lane < 4; ++lane) square[lane] = squared_distance(asked.row(first + lane), other);
    }
    wasm_v128_store(&products[first], wasm_f32x4_sqrt(to_bits(square)));
  }
}

/// For each partition, each of its clusters and each of the `kGroup` rows `asked`, the sum of their distances.
[[gnu::noinline]] std::vector<std::vector<double>> distance_sums(const Matrix& points, const Matrix& asked,
                                                                 std::span<const Partition> partitions) {
  constexpr size_t kBlock = 512;
  std::vector<float> squares(kGroup);
  for (size_t i = 0; i < kGroup; ++i) squares[i] = dot(asked.row(i), asked.row(i));
  std::vector<std::vector<double>> sums;
  for (const Partition& partition : partitions) sums.emplace_back(partition.centers.rows() * kGroup);
  Matrix distances = Matrix::zeros(kBlock, kGroup);
  for (size_t first = 0; first < points.rows(); first += kBlock) {
    const Rows block = Rows(points).block(first / kBlock, kBlock);
    multiply_rows(block, asked, distances.values);
    for (size_t i = 0; i < block.count; ++i) to_distances(distances.row(i), asked, squares, block.row(i));
    for (size_t index = 0; index < partitions.size(); ++index) {
      for (size_t i = 0; i < block.count; ++i) {
        add_in_doubles(&sums[index][partitions[index].assignments[first + i] * kGroup], distances.row(i));
      }
    }
  }
  return sums;
}

/// `sums[cluster * kGroup]` adds up one row's distances to a cluster.
double silhouette_of(const double* sums, std::span<const double> sizes, uint32_t own) {
  if (sizes.size() == 1 || sizes[own] == 1) return 0;
  const double inside = sums[own * kGroup] / (sizes[own] - 1);
  double outside = INFINITY;
  for (size_t other = 0; other < sizes.size(); ++other) {
    if (other != own) outside = std::min(outside, sums[other * kGroup] / sizes[other]);
  }
  return ratio(outside - inside, std::max(outside, inside));
}

uint32_t choose_k(const Matrix& points, const ClusterOptions& options, const Job& job) {
  // Partitions share the finding of distances, as many as keep their sums in the cache.
  constexpr uint32_t kAtOnce = 20;
  const size_t size = std::max<size_t>(2000, 10 * options.max_k);
  const Matrix sample =
      points.rows() <= size ? points : gather(points, sample_indices(points.rows(), size, job.random("choose k")));
  const uint32_t end = std::min<size_t>(options.max_k + 1, sample.rows());
  const auto stage = [&](double from, double to) { return job.part(ratio(from - 2, end - 2), ratio(to - 2, end - 2)); };
  uint32_t best = 1;
  double best_score = -INFINITY;
  std::vector<Partition> partitions;
  for (uint32_t k = 2; k < end; ++k) {
    partitions.push_back(kmeans(sample, k, options.restarts, stage(k, k + 0.5)));
    const bool last = k + 1 == end || partitions.back().centers.rows() < k;
    if (!last && partitions.size() < kAtOnce) continue;
    const std::vector<double> scores = silhouettes(sample, partitions, stage(k + 0.5, k + 1));
    for (size_t i = 0; i < scores.size(); ++i) {
      if (scores[i] <= best_score) continue;
      best = partitions[i].centers.rows();
      best_score = scores[i];
    }
    if (last) break;
    partitions.clear();
  }
  return best;
}

}  // namespace

std::vector<double> silhouettes(const Matrix& points, std::span<const Partition> partitions, const Job& job) {
  constexpr size_t kPairs = 25'000'000;
  std::vector<std::vector<double>> sizes;
  for (const Partition& partition : partitions) {
    sizes.emplace_back(partition.centers.rows());
    for (const uint32_t cluster : partition.assignments) ++sizes.back()[cluster];
  }

  const size_t wanted = std::max(4 * kGroup, kPairs / points.rows());
  const std::vector<uint32_t> sample = sample_indices(points.rows(), wanted, job.random("silhouette"));
  const size_t groups = ceil_div(sample.size(), kGroup);
  std::vector<double> totals(groups * partitions.size());
  job.parallel_for("measuring clusters", groups, [&](size_t group, unsigned) {
    const auto rows = std::span(sample).subspan(group * kGroup, std::min(kGroup, sample.size() - group * kGroup));
    Matrix asked = gather(points, rows);
    asked.values.resize(kGroup * asked.dimensions);
    const std::vector<std::vector<double>> sums = distance_sums(points, asked, partitions);
    for (size_t index = 0; index < partitions.size(); ++index) {
      for (size_t i = 0; i < rows.size(); ++i) {
        totals[group * partitions.size() + index] +=
            silhouette_of(&sums[index][i], sizes[index], partitions[index].assignments[rows[i]]);
      }
    }
  });
  std::vector<double> means(partitions.size());
  for (size_t at = 0; at < totals.size(); ++at) means[at % means.size()] += ratio(totals[at], sample.size());
  return means;
}

Clustering cluster(Matrix points, const ClusterOptions& options, const Job& job) {
  const std::vector<float> mean = center(points);
  const double chosen = options.k == 0 ? 0.7 : 0;
  const uint32_t k = options.k == 0 ? choose_k(points, options, job.part(0, chosen)) : options.k;
  Partition partition = kmeans(points, k, options.restarts, job.part(chosen, 0.9));
  if (partition.centers.rows() < options.k) {
    throw Error("INVALID_OPTION", "cluster: k must be at most the number of distinct vectors, " +
                                      std::to_string(partition.centers.rows()) + ", not " + std::to_string(k) + ".");
  }
  const double score = silhouettes(points, {&partition, 1}, job.part(0.9, 1))[0];
  add_to_rows(partition.centers, 1, mean);
  return {std::move(partition), score};
}

}  // namespace n2v
