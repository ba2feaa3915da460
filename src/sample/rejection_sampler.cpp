// The common path has almost no branches, since each would be a coin toss for the processor.
#include "sample/rejection_sampler.h"

#include <algorithm>
#include <array>
#include <vector>

namespace n2v {
namespace {

/// Keeping the tall, narrow areas apart is what stops a small p or a large q from stalling a walk at a hub.
enum Area : uint8_t {
  kBase,          // Height 1/q, over all neighbours.
  kBack,          // Height 1/p - 1/q, over `previous`.
  kShared,        // Height 1 - 1/q, over those that `previous` has too.
  kSharedBehind,  // The same, but drawn from the neighbours of `previous`, when they are fewer.
  kListed,        // The same, once they have been listed.
};

/// After up to this many rejections, a step simply proposes again.
constexpr uint32_t kUsualRejections = 6;

}  // namespace

struct RejectionSampler::Proposal {
  PartialWalk* walk;
  NodeIndex previous;
  NodeIndex current;

  /// The relative weight of all the neighbours.
  double total;
  /// The areas' sizes.
  double base;
  double back;
  double shared;
  Area shared_area;
  /// The shared neighbour that `list_shared_neighbors` drew.
  NodeIndex listed_neighbor;
  uint32_t rejections;

  /// Uniform over the sum of the sizes.
  double point;
  Area area;
  ArcIndex arc;
  NodeIndex next;
  /// The node that `next` was not drawn from, and whether it has `next` as a neighbour too.
  NodeIndex other;
  ArcSet::Answer answer;
};

RejectionSampler::RejectionSampler(const TransitionModel& transitions)
    : transitions_(transitions),
      graph_(transitions.graph()),
      back_height_(std::max(0.0, transitions.back() - transitions.away())),
      shared_height_(std::max(0.0, 1 - transitions.away())) {
  if (transitions.away() != 1) arcs_.emplace(graph_);
}

[[gnu::always_inline]] inline void RejectionSampler::begin_step(Proposal& proposal) const {
  proposal.previous = proposal.walk->last[-1];
  proposal.current = proposal.walk->last[0];
  proposal.total = transitions_.relative_total(proposal.current);
  proposal.base = transitions_.away() * proposal.total;
  proposal.back = back_height_;
  proposal.rejections = 0;
  if (shared_height_ == 0) return;
  const std::array bounds{proposal.total, static_cast<double>(graph_.degree(proposal.previous))};
  const auto behind = static_cast<size_t>(bounds[1] < bounds[0]);
  proposal.shared = shared_height_ * bounds[behind];
  proposal.shared_area = static_cast<Area>(kShared + behind);
}

[[gnu::always_inline]] inline void RejectionSampler::propose(Proposal& proposal) const {
  Random& random = proposal.walk->random;
  proposal.point = random.uniform() * (proposal.base + proposal.back + proposal.shared);
  const std::array areas{kBase, kBack, proposal.shared_area};
  proposal.area = areas[static_cast<int>(proposal.point >= proposal.base) +
                        static_cast<int>(proposal.point > proposal.base + proposal.back)];
  const bool behind = proposal.area == kSharedBehind;
  const NodeIndex from = behind ? proposal.previous : proposal.current;
  proposal.other = from ^ proposal.previous ^ proposal.current;
  proposal.arc = graph_.weighted() && !behind ? transitions_.draw_arc(from, random)
                                              : graph_.first_arc(from) + random.below(graph_.degree(from));
}

/// The whole test, on an unweighted and undirected graph.
[[gnu::always_inline]] inline bool RejectionSampler::may_accept(Proposal& proposal) const {
  bool shared = proposal.answer == ArcSet::Answer::kYes;
  if (proposal.answer == ArcSet::Answer::kAskGraph) shared = graph_.has_arc(proposal.other, proposal.next);
  const bool returns = proposal.next == proposal.previous;
  const bool in_base =
      transitions_.extended() || proposal.point < transitions_.plain_bias(returns, shared) * proposal.total;
  const bool in_shared = shared & !returns;
  const std::array by_area{in_base, true, in_shared, in_shared, true};
  const std::array next{proposal.next, proposal.previous, proposal.next, proposal.next, proposal.listed_neighbor};
  proposal.next = next[proposal.area];
  return by_area[proposal.area];
}

/// The rest of the test, for where the areas' sizes are only upper bounds.
[[gnu::always_inline]] inline bool RejectionSampler::accepts(Proposal& proposal) const {
  const auto bias = [&] { return transitions_.bias(proposal.previous, proposal.current, proposal.next, true); };
  const auto weight = [&] { return transitions_.relative_weight(proposal.current, proposal.next); };
  switch (proposal.area) {
    case kBase:
      return !transitions_.extended() || proposal.point < bias() * proposal.total;
    case kBack:
      proposal.back = back_height_ * weight();
      return proposal.point - proposal.base < proposal.back;
    case kListed:
      return true;
    default:
      Random& random = proposal.walk->random;
      if (transitions_.extended() && shared_height_ * random.uniform() >= bias() - transitions_.away()) return false;
      return proposal.area == kShared || !graph_.weighted() || random.uniform() < weight();
  }
}

/// Makes the shared area exact, by going through the neighbours of `listed`: either of the proposal's two nodes.
[[gnu::noinline]] void RejectionSampler::list_shared_neighbors(Proposal& proposal, NodeIndex listed,
                                                               const ArcSet& arcs) const {
  const NodeIndex other = listed ^ proposal.previous ^ proposal.current;
  proposal.shared = 0;
  proposal.shared_area = kListed;
  for (const NodeIndex next : graph_.neighbors(listed)) {
    const ArcSet::Answer answer = arcs.look_up(other, next);
    if (answer == ArcSet::Answer::kNo || next == proposal.previous) continue;
    if (answer == ArcSet::Answer::kAskGraph && !graph_.has_arc(other, next)) continue;
    const double weight = graph_.weighted() ? transitions_.relative_weight(proposal.current, next) : 1;
    const double size =
        weight * (transitions_.bias(proposal.previous, proposal.current, next, true) - transitions_.away());
    proposal.shared += size;
    if (proposal.walk->random.uniform() * proposal.shared <= size) proposal.listed_neighbor = next;
  }
}

/// Turns to an exact method, once the rejections have cost about as much as it would. Returns whether `next` is now
/// drawn.
[[gnu::noinline]] bool RejectionSampler::fall_back(Proposal& proposal) const {
  constexpr uint32_t kLookUpsPerProposal = 8;
  const uint32_t degree = graph_.degree(proposal.current);
  const NodeIndex listed = degree < graph_.degree(proposal.previous) ? proposal.current : proposal.previous;
  if (arcs_ && proposal.shared > proposal.base + proposal.back && proposal.shared_area != kListed) {
    if (kLookUpsPerProposal * proposal.rejections >= graph_.degree(listed))
      list_shared_neighbors(proposal, listed, *arcs_);
    return false;
  }
  if (degree == 1) {
    proposal.next = graph_.neighbors(proposal.current)[0];
  } else if (proposal.rejections > degree + kUsualRejections) {
    proposal.next = transitions_.exact_step(proposal.previous, proposal.current, proposal.walk->random);
  } else {
    return false;
  }
  return true;
}

// Each stage is a loop of its own, so that no branch waits for a load from the same loop.
[[gnu::noinline]] size_t RejectionSampler::propose_once(std::span<Proposal> proposals,
                                                        Proposal** accepted_proposals) const {
  for (Proposal& proposal : proposals) propose(proposal);
  for (Proposal& proposal : proposals) proposal.next = graph_.target(proposal.arc);
  if (arcs_) {
    for (Proposal& proposal : proposals) proposal.answer = arcs_->look_up(proposal.other, proposal.next);
  }
  const bool bounded = graph_.weighted() || graph_.directed();
  size_t count = 0;
  for (Proposal& proposal : proposals) {
    bool accepted = may_accept(proposal);
    if (bounded && accepted) accepted = accepts(proposal);
    proposal.rejections += static_cast<uint32_t>(!accepted);
    if (proposal.rejections > kUsualRejections && !accepted) accepted = fall_back(proposal);
    accepted_proposals[count] = &proposal;
    count += static_cast<size_t>(accepted);
  }

  size_t left = proposals.size();
  while (count-- > 0) {
    Proposal& proposal = *accepted_proposals[count];
    *++proposal.walk->last = proposal.next;
    if (proposal.walk->can_continue(graph_)) {
      begin_step(proposal);
    } else {
      proposal = proposals[--left];
    }
  }
  return left;
}

void RejectionSampler::finish(std::span<PartialWalk* const> walks) const {
  std::vector<Proposal> proposals(walks.size());
  std::vector<Proposal*> accepted_proposals(walks.size());
  for (size_t i = 0; i < walks.size(); ++i) {
    proposals[i].walk = walks[i];
    begin_step(proposals[i]);
  }
  for (size_t left = proposals.size(); left > 0;)
    left = propose_once({proposals.data(), left}, accepted_proposals.data());
}

}  // namespace n2v
