#pragma once

#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"

namespace n2v {

/// The mean of the values added so far, which is 0 while there are none.
class Mean {
 public:
  void add(double value) {
    sum_ += value;
    squares_ += value * value;
    ++count_;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double value() const { return ratio(sum_, count_); }
  /// The mean after `weight` more values of `prior`.
  [[nodiscard]] double towards(double prior, double weight) const {
    return (sum_ + weight * prior) / (count_ + weight);
  }
  [[nodiscard]] double standard_error() const {
    return std::sqrt(std::max(0.0, ratio(ratio(squares_, count_) - value() * value(), count_)));
  }

 private:
  double sum_ = 0;
  double squares_ = 0;
  double count_ = 0;
};

}  // namespace n2v
