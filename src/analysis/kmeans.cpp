#include "analysis/kmeans.h"

#include <algorithm>
#include <cmath>

#include "analysis/points.h"
#include "analysis/tasks.h"

namespace n2v {
namespace {

constexpr const char* kPhase = "clustering";
constexpr size_t kBlock = 256;

/// Lowers each of `gaps` to its row's squared distance from row `seed`, if that is less, and returns their sum.
[[gnu::noinline]] double narrow_gaps(const Matrix& points, size_t seed, std::span<float> gaps) {
  double total = 0;
  for (size_t row = 0; row < gaps.size(); ++row) {
    total += gaps[row] = std::min(gaps[row], squared_distance(points.row(row), points.row(seed)));
  }
  return total;
}

/// Each seed is the best of a few rows drawn in proportion to their squared distance from the seeds so far.
Matrix seed_centers(const Matrix& points, uint32_t k, const Job& job) {
  Random random = job.random("k-means++");
  std::vector<uint32_t> seeds{random.below(points.rows())};
  std::vector<float> gaps(points.rows(), INFINITY);
  double total = narrow_gaps(points, seeds[0], gaps);
  while (seeds.size() < k) {
    job.report(kPhase, ratio(seeds.size(), k));
    const std::vector<float> before = gaps;
    const double total_before = total;
    seeds.push_back(seeds[0]);
    for (int trial = 0; trial < 2 + static_cast<int>(std::log(k)); ++trial) {
      uint32_t row = 0;
      for (double left = random.uniform() * total_before; row + 1 < gaps.size() && (left -= before[row]) >= 0;) ++row;
      std::vector<float> narrowed = before;
      if (const double tried = narrow_gaps(points, row, narrowed); tried < total) {
        total = tried;
        seeds.back() = row;
        gaps = std::move(narrowed);
      }
    }
  }
  return gather(points, seeds);
}

class Lloyd {
 public:
  Lloyd(const Matrix& points, Matrix centers)
      : points_(points),
        centers_(std::move(centers)),
        assignments_(points.rows(), kNone),
        sizes_(centers_.rows()),
        sums_(centers_.values.size()) {}

  Partition run(const Job& job) {
    constexpr int kMostSteps = 300;
    for (int step = 0; step < kMostSteps; ++step) {
      job.report(kPhase, step / (step + 20.0));
      const std::vector<uint32_t> nearest = nearest_centers(job);
      size_t moves = 0;
      for (size_t row = 0; row < nearest.size(); ++row) moves += assign(row, nearest[row]);
      fill_empty_clusters();
      update_centers();
      if (moves <= nearest.size() / 5000) break;
    }
    return renumbered();
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  [[nodiscard]] std::vector<uint32_t> nearest_centers(const Job& job) const {
    const size_t k = centers_.rows();
    std::vector<float> offsets(k);
    for (size_t i = 0; i < k; ++i) offsets[i] = 0.5F * dot(centers_.row(i), centers_.row(i));
    std::vector<uint32_t> nearest(points_.rows());
    job.parallel_for(ceil_div(nearest.size(), kBlock), [&](size_t index, unsigned) {
      const Rows block = Rows(points_).block(index, kBlock);
      Matrix closeness = Matrix::zeros(block.count, k);
      multiply_rows(block, centers_, closeness.values);
      add_to_rows(closeness, -1, offsets);
      for (size_t i = 0; i < block.count; ++i) {
        nearest[index * kBlock + i] = std::ranges::max_element(closeness.row(i)) - closeness.row(i).begin();
      }
    });
    return nearest;
  }

  void add(size_t row, uint32_t cluster, int sign) {
    sizes_[cluster] += sign;
    add_in_doubles(&sums_[cluster * points_.dimensions], points_.row(row), sign);
  }

  /// Returns whether the row moved.
  bool assign(size_t row, uint32_t cluster) {
    if (assignments_[row] == cluster) return false;
    if (assignments_[row] != kNone) add(row, assignments_[row], -1);
    add(row, assignments_[row] = cluster, 1);
    return true;
  }

  void update_centers() {
    for (size_t at = 0; at < sums_.size(); ++at) {
      centers_.values[at] = static_cast<float>(ratio(sums_[at], sizes_[at / centers_.dimensions]));
    }
  }

  [[nodiscard]] float gap(size_t row) const {
    return squared_distance(points_.row(row), centers_.row(assignments_[row]));
  }

  /// An empty cluster takes the row that is farthest from its centre, with that row's copies.
  void fill_empty_clusters() {
    for (uint32_t cluster = 0; cluster < sizes_.size(); ++cluster) {
      if (sizes_[cluster] > 0) continue;
      update_centers();
      const uint32_t farthest = std::ranges::max(indices(points_.rows()), {}, [&](uint32_t row) { return gap(row); });
      if (gap(farthest) == 0) return;
      for (size_t row = 0; row < points_.rows(); ++row) {
        if (std::ranges::equal(points_.row(row), points_.row(farthest))) assign(row, cluster);
      }
    }
  }

  [[nodiscard]] Partition renumbered() const {
    Partition partition;
    std::vector<uint32_t> order;
    std::vector<uint32_t> numbers(sizes_.size(), kNone);
    for (size_t row = 0; row < assignments_.size(); ++row) {
      uint32_t& number = numbers[assignments_[row]];
      if (number == kNone) {
        number = order.size();
        order.push_back(assignments_[row]);
      }
      partition.assignments.push_back(number);
      partition.inertia += gap(row);
    }
    partition.centers = gather(centers_, order);
    return partition;
  }

  const Matrix& points_;
  Matrix centers_;
  std::vector<uint32_t> assignments_;
  std::vector<int> sizes_;
  /// Each cluster's rows added up. Only rows that move change it.
  std::vector<double> sums_;
};

Partition best_of_restarts(const Matrix& points, uint32_t k, uint32_t restarts, const Job& job) {
  std::vector<Partition> runs(restarts);
  for_each_task(job, restarts, [&](size_t run, const Job& task) {
    runs[run] = Lloyd(points, seed_centers(points, k, task.part(0, 0.2))).run(task.part(0.2, 1));
  });
  return std::move(*std::ranges::min_element(runs, {}, &Partition::inertia));
}

}  // namespace

Partition kmeans(const Matrix& points, uint32_t k, uint32_t restarts, const Job& job) {
  const size_t enough = std::max<uint64_t>(10'000, 50ULL * k);
  if (points.rows() <= 2 * enough) return best_of_restarts(points, k, restarts, job);

  // Restarts compete on a sample, and only the winner is refined on all the rows.
  const Matrix sample = gather(points, sample_indices(points.rows(), enough, job.random("k-means sample")));
  Matrix centers = best_of_restarts(sample, k, restarts, job.part(0, 0.6)).centers;
  centers.values.resize(k * centers.dimensions);
  return Lloyd(points, std::move(centers)).run(job.part(0.6, 1));
}

}  // namespace n2v
