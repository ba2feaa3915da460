#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evaluate/non_edges.h"
#include "links/link_graph.h"

namespace n2v {

/// The nodes that may be suggested to some kind of source.
struct Targets {
  std::vector<NodeIndex> by_popularity;
  /// 1 for each of them, and 0 for every other node.
  std::vector<uint8_t> flags;
};

/// Which pairs could be links: those whose types some edge already joins and, in a two-mode graph, that cross sides.
class LinkSpace {
 public:
  /// `types` numbers each node's type from 0, or is empty.
  LinkSpace(const EdgeList& edges, std::vector<uint32_t> types);
  LinkSpace(const LinkSpace&) = delete;
  LinkSpace& operator=(const LinkSpace&) = delete;

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const GraphShape& shape() const { return shape_; }
  [[nodiscard]] bool allows(NodeIndex source, NodeIndex target) const;

  /// Sources of one kind have the same targets.
  [[nodiscard]] uint32_t kind_of(NodeIndex node) const {
    return 2 * (types_.empty() ? 0 : types_[node]) + shape_.side(node);
  }

  /// A basket gets the kinds of node that it holds or, if it is empty, the kinds that edges end at. A node that is
  /// isolated in `graph` is never a target. `filter` has a flag for each node, or is empty.
  [[nodiscard]] Targets targets_of(Source source, const LinkGraph& graph, std::span<const uint8_t> filter) const;

 private:
  Graph graph_;
  std::vector<uint32_t> types_;
  GraphShape shape_;
  NonEdges non_edges_;
};

}  // namespace n2v
