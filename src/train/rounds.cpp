#include "train/rounds.h"

#include <algorithm>
#include <ranges>

namespace n2v {
namespace {

void freeze(Side& side, std::span<const uint8_t> frozen) {
  if (frozen.empty()) return;
  for (size_t row = 0; row < side.nodes.size(); ++row) {
    if (frozen[side.nodes[row]] != 0) side.damping[row / 4][row % 4] = 0;
  }
}

}  // namespace

Rounds::Rounds(Model& model, const Objective& objective, double first_rate, const Job& job)
    : model_(model), first_rate_(first_rate), job_(job), workspaces_(job.threads(), Workspace(objective)) {}

void Rounds::run(std::span<const Scheduled> round, LossCurve& curve) {
  outcomes_.resize(round.size());
  for (Workspace& space : workspaces_) space.outcomes_used = 0;
  job_.parallel_for(round.size(),
                    [&](size_t slot, unsigned thread) { outcomes_[slot] = compute(round[slot], workspaces_[thread]); });
  const auto shares = static_cast<uint32_t>(std::min<size_t>(job_.concurrency(), round.size()));
  job_.parallel_for(shares, [&](size_t share, unsigned thread) {
    apply(static_cast<uint32_t>(share), shares, workspaces_[thread].picks);
  });
  for (size_t slot = 0; slot < round.size(); ++slot) curve.add(round[slot].fraction, outcomes_[slot]->loss);
}

[[gnu::noinline]] const Rounds::Outcome* Rounds::compute(const Scheduled& item, Workspace& space) const {
  constexpr double kLastRateShare = 1e-3;
  if (space.outcomes_used == space.outcomes.size()) space.outcomes.emplace_back();
  Outcome& outcome = space.outcomes[space.outcomes_used++];
  Random random = job_.random("batch", item.number);
  const auto rate = static_cast<float>(first_rate_ * std::max(1 - item.fraction, kLastRateShare));
  space.plan.lay_out(item.batch, rate, random);
  freeze(space.plan.inputs, model_.frozen_inputs);
  freeze(space.plan.contexts, model_.frozen_contexts);
  const auto take_steps = [&](auto& gradient) {
    gradient.score(model_, space.plan);
    outcome.loss = LossCurve::measures(item.number) ? Loss{gradient.loss(space.plan), space.plan.pairs} : Loss{};
    gradient.steps(space.plan, rate, random, outcome.inputs, outcome.contexts);
  };
  std::visit(take_steps, space.gradient);
  return &outcome;
}

// Adds the steps of one share of the nodes. Runs of four stay together, since short rows share cache lines.
[[gnu::noinline]] void Rounds::apply(uint32_t share, uint32_t shares, Picks& picks) const {
  const auto add = [&](FixedMatrix& matrix, const RowSteps& steps) {
    if (picks.nodes.size() < steps.nodes.size()) picks = {steps.nodes, steps.nodes};
    uint32_t* rows = picks.rows.data();
    NodeIndex* nodes = picks.nodes.data();
    size_t count = 0;
    for (uint32_t row = 0; const NodeIndex node : steps.nodes) {
      rows[count] = row++;
      nodes[count] = node;
      count += (((node / 4 * 0x9e3779b9) >> 16) * shares) >> 16 == share ? 1 : 0;
    }
    add_rows(matrix, {nodes, count}, steps.rows(), rows);
    return std::span(nodes, count);
  };
  // The latest come first, since their steps and rows are the likeliest to be in the cache.
  for (const Outcome* outcome : std::views::reverse(outcomes_)) {
    add(model_.context_side(), outcome->contexts);
    for (const NodeIndex node : add(model_.inputs, outcome->inputs)) {
      uint8_t& trained = model_.trained[node];
      if (trained == 0) trained = 1;  // Writing every time would bounce the line between cores.
    }
  }
}

}  // namespace n2v
