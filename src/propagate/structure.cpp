#include "propagate/structure.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/linear_algebra.h"
#include "propagate/diffuse.h"
#include "propagate/whiten.h"

namespace n2v {
namespace {

float quick_length(std::span<const float> row) {
  return std::sqrt(dot(row, row));
}

/// The sum of what `add` adds for each node.
std::vector<float> sum_rows(size_t rows, uint32_t dimensions, const Job& job, auto add) {
  Matrix parts = Matrix::zeros(ceil_div(rows, kBlockRows), dimensions);
  for_row_blocks(rows, job, [&](NodeIndex first, NodeIndex end) {
    for (NodeIndex node = first; node < end; ++node) add(node, parts.row(first / kBlockRows));
  });
  std::vector<double> sum(dimensions);
  for (size_t part = 0; part < parts.rows(); ++part) add_in_doubles(sum.data(), parts.row(part));
  return {sum.begin(), sum.end()};
}

/// The row that repeated averaging tends to. Taking it out first leaves all 16 bits for what differs between nodes.
std::vector<float> stationary_mean(const TransitionMatrix& transitions, const QuantizedMatrix& vectors,
                                   const Job& job) {
  return sum_rows(vectors.rows(), vectors.dimensions(), job.part(0, 0), [&](NodeIndex node, std::span<float> sum) {
    vectors.add_row_to(node, transitions.stationary(node), sum);
  });
}

/// The rounds leave nearly one vector to all the nodes of a tight community. Adding some of (P + P²) R, for a random R,
/// orders them by the neighbours that they share. As in resource allocation, a shared neighbour counts less the higher
/// its degree. `coherence` is near 1 where a node's neighbours had one vector, and near 0 where they differed.
void add_neighborhoods(const TransitionMatrix& transitions, Matrix& vectors, Columns columns,
                       std::span<const float> coherence, const Job& job) {
  constexpr float kShare = 0.25F;
  // Keeps a vector for a node that is exactly at the mean.
  constexpr float kLeastShare = 1e-3F;
  QuantizedMatrix random(vectors.rows(), columns.count);
  QuantizedMatrix spread(vectors.rows(), columns.count);
  random.set_range(1);
  spread.set_range(2);
  const Job seeded = job.reseeded("columns", columns.first);
  for_row_blocks(vectors.rows(), job.part(0, 0.2), [&](NodeIndex first, NodeIndex end) {
    std::vector<float> row(columns.count);
    for (NodeIndex node = first; node < end; ++node) {
      set_random_signs(row, seeded.random("neighborhoods", node));
      random.set_row(node, row, static_cast<float>(ratio(1, std::sqrt(transitions.degree(node)))));
    }
  });
  transitions.multiply(random, job.part(0.2, 0.6), [&](NodeIndex node, std::span<float> row) {
    random.add_row_to(node, 1, row);
    spread.set_row(node, row);
  });
  const double part = std::sqrt(ratio(columns.count, vectors.dimensions));
  transitions.multiply(spread, job.part(0.6, 1), [&](NodeIndex node, std::span<float> row) {
    const double length = part * (kShare * coherence[node] + kLeastShare);
    add_scaled(columns.of(vectors.row(node)), static_cast<float>(ratio(length, quick_length(row))), row);
  });
}

/// Gives the row of each node that has edges length 1, after taking `mean` from it.
void normalize_rows(const TransitionMatrix& transitions, Matrix& vectors, std::span<const float> mean, const Job& job) {
  for_row_blocks(vectors.rows(), job, [&](NodeIndex first, NodeIndex end) {
    for (NodeIndex node = first; node < end; ++node) {
      if (transitions.degree(node) == 0) continue;
      const std::span<float> row = vectors.row(node);
      if (!mean.empty()) add_scaled(row, -1, mean);
      scale(row, static_cast<float>(ratio(1, quick_length(row))));
    }
  });
}

}  // namespace

void set_random_signs(std::span<float> row, Random random) {
  const auto size = static_cast<float>(1 / std::sqrt(row.size()));
  const std::array<float, 2> values{size, -size};
  uint64_t bits = 0;
  for (size_t i = 0; i < row.size(); ++i, bits >>= 1) {
    if (i % 64 == 0) bits = random.bits();
    row[i] = values[bits & 1];
  }
}

void run_rounds(const TransitionMatrix& transitions, QuantizedMatrix& vectors, uint32_t rounds, float snapshot_length,
                const Job& job) {
  QuantizedMatrix between(vectors.rows(), vectors.dimensions());
  std::vector<float> lengths(vectors.rows());
  // A node counts by the fourth root of its degree. Counted alike, a long tail of rare nodes would choose the
  // directions.
  std::vector<float> weights(vectors.rows());
  for (NodeIndex node = 0; node < vectors.rows(); ++node) {
    weights[node] = std::sqrt(std::sqrt(std::sqrt(static_cast<float>(transitions.degree(node)))));
  }
  for (uint32_t round = 0; round < rounds; ++round) {
    const Job part = job.part(ratio(round, rounds), ratio(round + 1, rounds));
    const std::vector<float> mean = stationary_mean(transitions, vectors, part);
    between.set_range(1 + quick_length(mean));
    transitions.multiply(vectors, part.part(0, 0.3), [&](NodeIndex node, std::span<float> row) {
      add_scaled(row, -1, mean);
      lengths[node] = quick_length(row);
      between.set_row(node, row);
    });
    // A mean is no longer than the longest row, apart from its rounding.
    vectors.set_range(std::ranges::max(lengths) + between.unit() * std::sqrt(vectors.dimensions()));
    transitions.multiply(between, part.part(0.3, 0.6), [&](NodeIndex node, std::span<float> row) {
      lengths[node] = quick_length(row);
      vectors.set_row(node, row);
    });
    whiten_and_normalize(vectors, lengths, weights, part.part(0.6, 1));
    part.offer_snapshot(1, [&] { return vectors.to_floats(snapshot_length); });
  }
}

Matrix smooth_rounds(const TransitionMatrix& transitions, QuantizedMatrix vectors, double damping, const Job& job) {
  Matrix sums = Matrix::zeros(vectors.rows(), vectors.dimensions());
  std::vector<float> coherence(vectors.rows());
  const std::vector<float> limit = stationary_mean(transitions, vectors, job);
  transitions.multiply(vectors, job.part(0, 0.05), [&](NodeIndex node, std::span<float> row) {
    add_scaled(row, -1, limit);
    coherence[node] = dot(row, row);
    std::ranges::copy(row, sums.row(node).begin());
  });
  vectors = {0, 0};
  diffuse(transitions, sums, damping, job.part(0.05, 0.85));

  uint32_t joined = 0;
  for (NodeIndex node = 0; node < sums.rows(); ++node) joined += transitions.degree(node) > 0 ? 1 : 0;
  const auto share = static_cast<float>(ratio(1, joined));
  const std::vector<float> mean =
      sum_rows(sums.rows(), sums.dimensions, job.part(0.85, 0.85),
               [&](NodeIndex node, std::span<float> sum) { add_scaled(sum, share, sums.row(node)); });
  normalize_rows(transitions, sums, mean, job.part(0.85, 0.85));
  for_column_blocks(sums.dimensions, job.part(0.85, 1), [&](Columns columns, const Job& part) {
    add_neighborhoods(transitions, sums, columns, coherence, part);
  });
  normalize_rows(transitions, sums, {}, job.part(1, 1));
  return sums;
}

}  // namespace n2v
