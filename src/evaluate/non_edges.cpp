#include "evaluate/non_edges.h"

#include <algorithm>
#include <numeric>

namespace n2v {
namespace {

uint64_t packed(uint32_t first, uint32_t second, bool ordered) {
  if (!ordered && first > second) std::swap(first, second);
  return uint64_t{first} << 32 | second;
}

void sort_distinct(std::vector<uint64_t>& keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
}

}  // namespace

void NodePairs::add(NodeIndex source, NodeIndex target) {
  sources.push_back(source);
  targets.push_back(target);
}

void NodePairs::append(const NodePairs& more) {
  for (size_t i = 0; i < more.size(); ++i) add(more.sources[i], more.targets[i]);
}

NodePairs NodePairs::gather(std::span<const uint32_t> positions) const {
  NodePairs picked;
  for (const uint32_t i : positions) picked.add(sources[i], targets[i]);
  return picked;
}

NodePairs links_of(const Graph& graph) {
  NodePairs links;
  for (NodeIndex source = 0; source < graph.node_count(); ++source) {
    for (const NodeIndex target : graph.neighbors(source)) {
      if (graph.directed() ? source != target : source < target) links.add(source, target);
    }
  }
  return links;
}

NonEdges::NonEdges(const Graph& graph, std::span<const uint32_t> types) : graph_(graph), types_(types) {
  const NodePairs links = links_of(graph);
  std::vector<uint64_t> kinds(links.size());
  for (size_t i = 0; i < links.size(); ++i) kinds[i] = kind_of(links.sources[i], links.targets[i]);
  std::ranges::sort(kinds);
  for (const uint64_t kind : kinds) {
    if (kinds_.empty() || kinds_.back() != kind) {
      kinds_.push_back(kind);
      edge_counts_.push_back(0);
    }
    ++edge_counts_.back();
  }
}

uint64_t NonEdges::kind_of(NodeIndex source, NodeIndex target) const {
  return packed(type_of(source), type_of(target), graph_.directed());
}

bool NonEdges::joins_types(NodeIndex source, NodeIndex target) const {
  return std::ranges::binary_search(kinds_, kind_of(source, target));
}

bool NonEdges::contains(NodeIndex source, NodeIndex target) const {
  return source != target && joins_types(source, target) && !graph_.has_arc(source, target);
}

NodePairs NonEdges::sample(size_t count, std::span<const NodeIndex> nodes, Random random) const {
  std::vector<std::vector<NodeIndex>> members(types_.empty() ? 1 : std::ranges::max(types_) + 1);
  for (const NodeIndex node : nodes) members[type_of(node)].push_back(node);
  const uint64_t edges = std::accumulate(edge_counts_.begin(), edge_counts_.end(), uint64_t{0});

  std::vector<uint64_t> chosen;
  for (uint64_t kind = 0, edges_so_far = 0; kind < kinds_.size(); ++kind) {
    const std::vector<NodeIndex>& sources = members[kinds_[kind] >> 32];
    const std::vector<NodeIndex>& targets = members[kinds_[kind] & UINT32_MAX];
    const uint64_t share_so_far = count * edges_so_far / edges;
    edges_so_far += edge_counts_[kind];
    const uint64_t wanted = count * edges_so_far / edges - share_so_far;

    std::vector<uint64_t> found;
    const auto consider = [&](NodeIndex source, NodeIndex target) {
      if (contains(source, target)) found.push_back(packed(source, target, graph_.directed()));
    };
    // Where drawing would often miss, there are few enough pairs to list.
    if (uint64_t{sources.size()} * targets.size() <= 4 * (edge_counts_[kind] + wanted) + sources.size()) {
      for (const NodeIndex source : sources) {
        for (const NodeIndex target : targets) consider(source, target);
      }
      sort_distinct(found);
      random.shuffle(std::span(found));
      found.resize(std::min<uint64_t>(found.size(), wanted));
    } else {
      for (; found.size() < wanted; sort_distinct(found)) {
        while (found.size() < wanted) {
          const NodeIndex source = sources[random.below(sources.size())];
          consider(source, targets[random.below(targets.size())]);
        }
      }
    }
    for (const uint64_t pair : found) chosen.push_back(pair);
  }

  random.shuffle(std::span(chosen));
  NodePairs pairs;
  for (const uint64_t pair : chosen) pairs.add(pair >> 32, pair & UINT32_MAX);
  return pairs;
}

}  // namespace n2v
