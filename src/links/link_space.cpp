#include "links/link_space.h"

#include <utility>

namespace n2v {

LinkSpace::LinkSpace(const EdgeList& edges, std::vector<uint32_t> types)
    : graph_(edges), types_(std::move(types)), shape_(edges, types_), non_edges_(graph_, types_) {}

bool LinkSpace::allows(NodeIndex source, NodeIndex target) const {
  if (shape_.two_mode()) {
    const bool one_way = graph_.directed() && !shape_.directed;
    if (shape_.side(source) == shape_.side(target) || (one_way && shape_.side(source) == 1)) return false;
  }
  return non_edges_.joins_types(source, target);
}

Targets LinkSpace::targets_of(Source source, const LinkGraph& graph, std::span<const uint8_t> filter) const {
  enum Allowed : uint8_t { kUnknown, kYes, kNo };
  std::vector<uint8_t> allowed_kinds(2 * size_t{graph_.node_count()}, source.basket.empty() ? kUnknown : kNo);
  for (const NodeIndex node : source.basket) allowed_kinds[kind_of(node)] = kYes;

  Targets targets{{}, std::vector<uint8_t>(graph_.node_count())};
  for (const NodeIndex node : graph.by_popularity()) {
    uint8_t& allowed = allowed_kinds[kind_of(node)];
    if (allowed == kUnknown && source.node != Source::kNew) allowed = allows(source.node, node) ? kYes : kNo;
    if (allowed == kUnknown) allowed = !shape_.two_mode() || shape_.directed || shape_.side(node) == 1 ? kYes : kNo;
    if (allowed == kNo || (!filter.empty() && filter[node] == 0)) continue;
    targets.by_popularity.push_back(node);
    targets.flags[node] = 1;
  }
  return targets;
}

}  // namespace n2v
