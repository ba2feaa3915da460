// Second-order steps drawn by rejection, as in KnightKing (Yang et al. 2019), so that memory stays linear in the edges.
#pragma once

#include <optional>
#include <span>

#include "core/random.h"
#include "graph/arc_set.h"
#include "sample/transition_model.h"

namespace n2v {

/// A walk being made, in room that the caller owns.
struct PartialWalk {
  Random random;
  NodeIndex* last;
  const NodeIndex* end;

  [[nodiscard]] bool can_continue(const Graph& graph) const { return last + 1 != end && graph.degree(*last) > 0; }
};

/// Proposes neighbours from areas that together cover each one's weight times bias, until one is accepted.
class RejectionSampler {
 public:
  /// `transitions` must outlive the sampler.
  explicit RejectionSampler(const TransitionModel& transitions);

  /// Takes each walk, which has two nodes or more and can continue, as far as it goes. Many walks are faster than one,
  /// since their cache misses overlap.
  void finish(std::span<PartialWalk* const> walks) const;

 private:
  struct Proposal;

  void begin_step(Proposal& proposal) const;
  void propose(Proposal& proposal) const;
  bool may_accept(Proposal& proposal) const;
  bool accepts(Proposal& proposal) const;
  void list_shared_neighbors(Proposal& proposal, NodeIndex listed, const ArcSet& arcs) const;
  bool fall_back(Proposal& proposal) const;
  size_t propose_once(std::span<Proposal> proposals, Proposal** accepted_proposals) const;

  const TransitionModel& transitions_;
  const Graph& graph_;
  double back_height_;
  double shared_height_;
  /// Only if q is not 1.
  std::optional<ArcSet> arcs_;
};

}  // namespace n2v
