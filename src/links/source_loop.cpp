#include "links/source_loop.h"

#include "core/order.h"

namespace n2v {

namespace {

/// The node's neighbour of the highest degree, or itself if that is higher.
NodeIndex hub_of(const Graph& graph, NodeIndex node) {
  NodeIndex hub = node;
  for (const NodeIndex neighbor : graph.neighbors(node)) {
    if (graph.degree(neighbor) > graph.degree(hub)) hub = neighbor;
  }
  return hub;
}

}  // namespace

// Listing the targets takes a pass over all nodes, so sources of one kind go together. Within a kind, those near one
// hub go together, since they read much the same memory.
void for_each_source(const LinkSpace& space, const LinkGraph& graph, std::span<const NodeIndex> sources,
                     std::span<const uint8_t> filter, const Job& job,
                     const std::function<void(size_t, const Targets&, unsigned)>& body) {
  const Graph& any = graph[Traversal::kAny];
  std::vector<double> keys(sources.size());
  for (size_t i = 0; i < sources.size(); ++i) {
    keys[i] = space.kind_of(sources[i]) + ratio(hub_of(any, sources[i]), any.node_count());
  }
  const std::vector<uint32_t> order = ascending_order(keys);
  const auto kind_at = [&](size_t place) { return space.kind_of(sources[order[place]]); };
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && kind_at(end) == kind_at(first)) ++end;
    const Targets targets = space.targets_of({sources[order[first]]}, graph, filter);
    job.part(ratio(first, order.size()), ratio(end, order.size()))
        .parallel_for("ranking links", end - first,
                      [&](size_t i, unsigned thread) { body(order[first + i], targets, thread); });
  }
}

}  // namespace n2v
