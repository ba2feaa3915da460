#pragma once

#include <cstdint>
#include <vector>

#include "sample/rejection_sampler.h"
#include "sample/transition_model.h"
#include "sample/walk_source.h"

namespace n2v {

struct WalkOptions {
  /// In nodes, not steps.
  uint32_t walk_length;
  uint32_t walks_per_node;
};

/// node2vec's walks. Walk `k` starts at `starts[k % starts.size()]` and ends early only at a node with no way out.
class Walker final : public WalkSource {
 public:
  /// `graph` must outlive the walker. Without `starts`, walks start at every node in turn.
  Walker(const Graph& graph, const WalkOptions& options, const WalkBias& bias, uint64_t seed,
         std::vector<NodeIndex> starts = {});
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  [[nodiscard]] uint32_t node_count() const override { return graph_.node_count(); }
  [[nodiscard]] uint64_t walk_count() const override { return uint64_t{options_.walks_per_node} * starts_.size(); }
  [[nodiscard]] uint32_t usual_length() const override { return options_.walk_length; }
  [[nodiscard]] Walks walks(std::span<const uint64_t> numbers) const override {
    return walks(numbers, options_.walk_length);
  }
  /// The first `limit` nodes of the same walks.
  [[nodiscard]] Walks walks(std::span<const uint64_t> numbers, uint32_t limit) const;

 private:
  const Graph& graph_;
  WalkOptions options_;
  TransitionModel transitions_;
  RejectionSampler sampler_;
  uint64_t seed_;
  std::vector<NodeIndex> starts_;
};

}  // namespace n2v
