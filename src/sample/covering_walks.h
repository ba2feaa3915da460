#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sample/walker.h"

namespace n2v {

/// node2vec's walks, such that every node with an edge is in a pair. A walk from a sink goes nowhere, and other walks
/// may never reach it, so a sink's own walks lead into it instead, from a window away.
///
/// Where walks end early or are trapped, most nodes are in little but the start of their own. With `extra`, such nodes
/// also start walks of one window's length, until these have as many steps as their own walks would have had.
class CoveringWalks final : public WalkSource {
 public:
  /// `graph` must outlive this.
  CoveringWalks(const Graph& graph, const WalkOptions& options, const WalkBias& bias, uint32_t window, bool extra,
                uint64_t seed);

  [[nodiscard]] uint32_t node_count() const override { return forward_.node_count(); }
  [[nodiscard]] uint64_t walk_count() const override {
    return forward_.walk_count() + (extra_ends_.empty() ? 0 : extra_ends_.back());
  }
  [[nodiscard]] uint32_t usual_length() const override { return usual_length_; }
  [[nodiscard]] Walks walks(std::span<const uint64_t> numbers) const override;

  /// The share of node2vec's own walks that end before half their length, in a sample.
  [[nodiscard]] double short_walk_share() const;

 private:
  void plan_extra_walks(const Graph& graph, const WalkOptions& options);
  /// Walks that `Walker` gives these numbers, of at most `length` nodes.
  [[nodiscard]] Walks covering(std::span<const uint64_t> numbers, uint32_t length) const;

  Walker forward_;
  uint32_t short_length_;
  uint32_t usual_length_;
  /// Only if the graph is directed and has a sink.
  std::optional<Graph> reversed_;
  std::optional<Walker> backward_;
  /// By node: how many extra walks start at it and at the nodes before it. Empty if there are none.
  std::vector<uint64_t> extra_ends_;
};

}  // namespace n2v
