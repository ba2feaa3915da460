// Skip-gram with negative sampling (Mikolov et al. 2013): maximise log σ(u·v) + Σ log σ(-u·n). A batch's gradient is
// three products of small matrices, as in Ji et al. 2016: scores U·Vᵀ, errors G from them, then G·V and Gᵀ·U.
#pragma once

#include <cstdint>
#include <vector>

#include "train/batch_plan.h"
#include "train/kernels.h"
#include "train/model.h"

namespace n2v {

/// Steps that wait to be added to one matrix, at one byte per dimension: row `i` of `rows()` belongs to `nodes[i]`.
struct RowSteps {
  std::vector<NodeIndex> nodes;
  std::vector<Line> lines;

  [[nodiscard]] const v128_t* rows() const { return reinterpret_cast<const v128_t*>(lines.data()); }
};

/// One thread's working memory for gradients. `Bytes` is as for `Kernels`.
template <class Bytes>
class Gradient {
 public:
  /// Scores the plan's tiles. The model is only read, and it and `plan` must stay as they are for the calls below.
  void score(const Model& model, const BatchPlan& plan);

  /// The weighted sum of the pairs' losses.
  [[nodiscard]] double loss(const BatchPlan& plan) const;

  /// Each row's gradient times its damping and `rate`, which is at most 1. Errors and steps are rounded up or down at
  /// random, so that they are right on average even where they are smaller than their format's resolution.
  void steps(const BatchPlan& plan, float rate, Random& random, RowSteps& inputs, RowSteps& contexts);

 private:
  /// One side's packed rows, and for each block the terms of its gradient.
  struct Blocks {
    std::vector<Line> for_scores;
    std::vector<Line> for_steps;
    std::vector<Term> terms;
    /// Block b's terms end here, and begin where block b - 1's end.
    std::vector<uint32_t> term_ends;
  };

  [[nodiscard]] PackedBlock packed(Blocks& blocks, size_t block) const;
  void pack(const Model& model, const BatchPlan& plan);
  /// What turns a score into a power of two.
  [[nodiscard]] float exponent_scale() const;
  /// By tile: the sizes of its errors times `error_scale`, as bytes.
  const v128_t* find_errors(const BatchPlan& plan, float error_scale, Random& random);
  void make_terms(const BatchPlan& plan, float error_scale, Random& random);
  /// Blocks from `first_negative` on step the other way.
  void sum(const Side& side, const Blocks& blocks, float factor, size_t first_negative, Random& random,
           RowSteps& steps);

  /// Either matrix, for the format that they share.
  const FixedMatrix* format_ = nullptr;
  Blocks inputs_;
  Blocks contexts_;
  /// Four contexts' offsets per vector.
  std::vector<Line> offsets_;
  std::vector<Line> group_sums_;
  std::vector<Line> group_deviations_;
  /// By tile.
  std::vector<Line> scores_;
  std::vector<Line> errors_;
  /// By block of one side.
  std::vector<StepScale> scales_;
};

}  // namespace n2v
