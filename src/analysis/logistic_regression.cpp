// Each class has its own minimiser, but they advance in step, so that all their gradients take two matrix products.
#include "analysis/logistic_regression.h"

#include <algorithm>
#include <numbers>

#include "analysis/lbfgs.h"
#include "analysis/points.h"
#include "analysis/powers.h"

namespace n2v {
namespace {

constexpr size_t kBlock = 256;
constexpr size_t kClassesAtOnce = 64;
/// Blocks are dealt to this many partial sums, whatever the number of threads.
constexpr size_t kLanes = 16;

/// One class's sums over rows, of its loss, of its errors (chance less truth) and of chance × (1 - chance).
struct Sums {
  double loss = 0;
  double error = 0;
  double variance = 0;
};

/// Replaces one class's products with a block's rows by its errors on those rows. Both arrays are padded to a multiple
/// of four; `signs` is -1 where a row has the class, 1 where it has not and 0 in the padding.
[[gnu::noinline]] void to_errors(std::span<float> products, const float* signs, float bias, Sums& sums) {
  Floats loss{};
  Floats errors{};
  Floats variance{};
  for (size_t i = 0; i < products.size(); i += 4) {
    const Floats sign = load_floats(signs + i);
    const Floats wrongness = sign * (load_floats(&products[i]) + bias);
    const Floats odds = power_of_two(wrongness * std::numbers::log2e_v<float>);
    const Floats right = 1.0F / (1.0F + odds);
    const Floats error = sign * odds * right;
    // The odds are capped, and beyond the cap the loss is the wrongness itself.
    loss += sign * sign * max(wrongness, binary_logarithm(1.0F + odds) * std::numbers::ln2_v<float>);
    errors += error;
    variance += sign * error * right;
    wasm_v128_store(&products[i], to_bits(error));
  }
  sums.loss += sum(loss);
  sums.error += sum(errors);
  sums.variance += sum(variance);
}

/// A class being fitted. Its point is the weights followed by the bias.
struct Problem {
  uint32_t label;
  Lbfgs minimizer;
};

class Fit {
 public:
  /// `features` must be centred.
  Fit(Matrix features, const LabelSets& labels, double penalty)
      : features_(std::move(features)), labels_(labels), penalty_(penalty), scatter_(features_.dimensions) {
    for (size_t row = 0; row < features_.rows(); ++row) {
      double* scatter = scatter_.data();
      for (const double value : features_.row(row)) *scatter++ += value * value;
    }
    features_.values.resize(4 * ceil_div(labels.rows(), 4) * features_.dimensions);
  }

  void advance(std::span<Problem* const> problems, const Job& job) const {
    const uint32_t dimensions = features_.dimensions;
    Matrix weights = Matrix::zeros(problems.size(), dimensions);
    for (size_t i = 0; i < problems.size(); ++i) {
      std::ranges::copy(problems[i]->minimizer.point().first(dimensions), weights.row(i).begin());
    }
    std::vector<Lane> lanes(std::min(kLanes, ceil_div(features_.rows(), kBlock)));
    job.parallel_for(lanes.size(), [&](size_t lane, unsigned) { lanes[lane] = evaluate(problems, weights, lane); });

    std::vector<float> gradient(dimensions + 1);
    std::vector<float> curvature(dimensions + 1);
    for (size_t i = 0; i < problems.size(); ++i) {
      Sums total{0.5 * penalty_ * dot(weights.row(i), weights.row(i)), 0, 1e-9};
      std::ranges::fill(gradient, 0);
      const auto weight_gradient = std::span(gradient).first(dimensions);
      add_scaled(weight_gradient, static_cast<float>(penalty_), weights.row(i));
      for (const Lane& lane : lanes) {
        add_scaled(weight_gradient, 1, lane.gradients.row(i));
        total.loss += lane.sums[i].loss;
        total.error += lane.sums[i].error;
        total.variance += lane.sums[i].variance;
      }
      for (size_t j = 0; j < dimensions; ++j) {
        curvature[j] = static_cast<float>(ratio(total.variance, labels_.rows()) * scatter_[j] + penalty_);
      }
      gradient.back() = static_cast<float>(total.error);
      curvature.back() = static_cast<float>(total.variance);
      problems[i]->minimizer.advance(total.loss, gradient, curvature);
    }
  }

 private:
  struct Lane {
    Matrix gradients;
    std::vector<Sums> sums;
  };

  [[nodiscard, gnu::noinline]] Lane evaluate(std::span<Problem* const> problems, const Matrix& weights,
                                             size_t lane) const {
    const size_t count = problems.size();
    Lane result{Matrix::zeros(count, weights.dimensions), std::vector<Sums>(count)};
    std::vector<float> errors(count * kBlock);
    std::vector<float> gradients(weights.values.size());
    // Classes that are not being fitted share a spare row of signs.
    Matrix signs = Matrix::zeros(count + 1, kBlock);
    std::vector<uint32_t> places(labels_.class_count, count);
    for (size_t i = 0; i < count; ++i) places[problems[i]->label] = i;

    for (size_t first = lane * kBlock; first < features_.rows(); first += kLanes * kBlock) {
      const Rows block = Rows(features_).block(first / kBlock, kBlock);
      const size_t real = std::min(kBlock, labels_.rows() - first);
      for (size_t i = 0; i < count; ++i) std::fill(std::fill_n(signs.row(i).begin(), real, 1), signs.row(i).end(), 0);
      for (size_t row = 0; row < real; ++row) {
        for (const uint32_t label : labels_.of(first + row)) signs.row(places[label])[row] = -1;
      }
      multiply_rows(weights, block, errors);
      for (size_t i = 0; i < count; ++i) {
        const float bias = problems[i]->minimizer.point().back();
        to_errors(std::span(errors).subspan(i * block.count, block.count), signs.row(i).data(), bias, result.sums[i]);
      }
      multiply({errors.data(), count, static_cast<uint32_t>(block.count)}, block, gradients);
      add_scaled(result.gradients.values, 1, gradients);
    }
    return result;
  }

  /// Padded with rows of zeros to a multiple of four.
  Matrix features_;
  const LabelSets& labels_;
  double penalty_;
  /// Each feature's sum of squares.
  std::vector<double> scatter_;
};

void solve(const Fit& fit, std::span<Problem> problems, const Job& job) {
  std::vector<Problem*> open;
  for (Problem& problem : problems) open.push_back(&problem);
  for (int step = 0; !open.empty(); ++step) {
    job.report("fitting", step / (step + 8.0));
    fit.advance(open, job);
    std::erase_if(open, [](const Problem* problem) { return problem->minimizer.done(); });
  }
}

}  // namespace

LinearModel fit_logistic_regression(Matrix features, const LabelSets& labels, double penalty, const Job& job) {
  const uint32_t dimensions = features.dimensions;
  const uint32_t classes = labels.class_count;
  const std::vector<float> mean = center(features);
  const Fit fit(std::move(features), labels, penalty);
  std::vector<double> members(classes);
  for (const uint32_t label : labels.classes) ++members[label];

  LinearModel model{Matrix::zeros(classes, dimensions), std::vector<float>(classes)};
  for (uint32_t label = 0; label < classes;) {
    const uint32_t first = label;
    std::vector<Problem> problems;
    for (; label < classes && problems.size() < kClassesAtOnce; ++label) {
      std::vector<float> start(dimensions + 1);
      const double odds = members[label] / (static_cast<double>(labels.rows()) - members[label]);
      start.back() = model.biases[label] = static_cast<float>(std::log(odds));
      if (std::isfinite(start.back())) problems.push_back({label, Lbfgs(std::move(start))});
    }
    solve(fit, problems, job.part(ratio(first, classes), ratio(label, classes)));
    for (const auto& [solved, minimizer] : problems) {
      std::ranges::copy(minimizer.point().first(dimensions), model.weights.row(solved).begin());
      model.biases[solved] = minimizer.point().back() - dot(model.weights.row(solved), mean);
    }
  }
  return model;
}

}  // namespace n2v
