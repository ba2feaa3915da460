#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <variant>
#include <vector>

#include "core/job.h"
#include "train/gradient.h"
#include "train/loss_curve.h"

namespace n2v {

/// A batch with its place in the run.
struct Scheduled {
  Batch batch;
  uint64_t number;
  double fraction;
};

/// A round's batches all read the same frozen model, on any threads. Then each row's steps are added in a fixed order,
/// by the one thread that owns the row. So the result does not depend on the number of threads.
class Rounds {
 public:
  /// The references must outlive this.
  Rounds(Model& model, const Objective& objective, double first_rate, const Job& job);

  void run(std::span<const Scheduled> round, LossCurve& curve);

 private:
  struct alignas(64) Outcome {
    RowSteps inputs;
    RowSteps contexts;
    Loss loss;
  };
  /// Room for the rows of one `RowSteps` that a thread owns, and their nodes.
  struct Picks {
    std::vector<uint32_t> rows;
    std::vector<NodeIndex> nodes;
  };
  struct alignas(64) Workspace {
    explicit Workspace(const Objective& objective) : plan(objective) {
      const ByteProducts products = fastest_byte_products();
      if (products == ByteProducts::kRelaxed) gradient = Gradient<RelaxedBytes>();
      if (products == ByteProducts::kPaired) gradient = Gradient<PairedBytes>();
    }

    BatchPlan plan;
    std::variant<Gradient<PortableBytes>, Gradient<RelaxedBytes>, Gradient<PairedBytes>> gradient;
    Picks picks;
    /// A thread writes only to outcomes of its own, which are likely to be in its cache.
    std::deque<Outcome> outcomes;
    size_t outcomes_used = 0;
  };

  const Outcome* compute(const Scheduled& item, Workspace& space) const;
  void apply(uint32_t share, uint32_t shares, Picks& picks) const;

  Model& model_;
  double first_rate_;
  const Job& job_;
  std::vector<Workspace> workspaces_;
  std::vector<const Outcome*> outcomes_;
};

}  // namespace n2v
