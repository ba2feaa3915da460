#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/arithmetic.h"

namespace n2v {

struct Loss {
  double total = 0;
  double pairs = 0;
};

/// The mean loss per pair, in stretches of a hundredth of training.
class LossCurve {
 public:
  /// Past the first few, a sample of the batches gives the same curve for less.
  static bool measures(uint64_t batch) { return batch < 1024 || batch % 16 == 0; }

  /// Batches must be added in order.
  void add(double fraction, Loss loss) {
    if (loss.pairs == 0) return;
    const int step = static_cast<int>(fraction * kSteps);
    if (stretches_.empty() || stretches_.back().step != step) stretches_.push_back({step, {}});
    stretches_.back().loss.total += loss.total;
    stretches_.back().loss.pairs += loss.pairs;
  }

  /// Of the last whole stretch, if there has been one.
  [[nodiscard]] std::optional<double> latest() const {
    if (stretches_.size() < 2) return std::nullopt;
    const Loss& loss = stretches_[stretches_.size() - 2].loss;
    return loss.total / loss.pairs;
  }

  /// Of the last tenth.
  [[nodiscard]] double final() const {
    Loss sum;
    for (const auto& [step, loss] : stretches_) {
      if (step <= stretches_.back().step - kSteps / 10) continue;
      sum.total += loss.total;
      sum.pairs += loss.pairs;
    }
    return ratio(sum.total, sum.pairs);
  }

 private:
  static constexpr int kSteps = 100;
  struct Stretch {
    int step;
    Loss loss;
  };

  std::vector<Stretch> stretches_;
};

}  // namespace n2v
