#include "methods/metapath2vec.h"

#include "graph/transform.h"

namespace n2v {

MetapathWalks::MetapathWalks(const EdgeList& edges, const Metapaths& metapaths, const WalkOptions& options,
                             const Job& job)
    : states_(connect_states(undirected_graph(edges), metapaths, job)),
      walker_(states_, options, {1, 1}, job.seed(), starts_),
      walks_(walker_, nodes_, edges.node_count, job.seed()) {}

EdgeList MetapathWalks::connect_states(const Graph& graph, const Metapaths& metapaths, const Job& job) {
  EdgeList steps{0, true, {}, {}, {}};
  // Makes a state for each node of a type, and returns them by node.
  const auto add_states = [&](uint32_t type) {
    std::vector<NodeIndex> states(graph.node_count());
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
      if (metapaths.types[node] != type) continue;
      states[node] = steps.node_count++;
      nodes_.push_back(node);
    }
    return states;
  };
  for (size_t path = 0; path < metapaths.cycles.size(); ++path) {
    const std::span<const uint32_t> cycle = metapaths.cycles[path];
    const std::vector<NodeIndex> first = add_states(cycle[0]);
    for (const NodeIndex start : metapaths.starts[path]) starts_.push_back(first[start]);

    std::vector<NodeIndex> here = first;
    for (size_t place = 0; place < cycle.size(); ++place) {
      job.report("walking", 0);
      const size_t following = (place + 1) % cycle.size();
      std::vector<NodeIndex> next = following == 0 ? first : add_states(cycle[following]);
      for (NodeIndex node = 0; node < graph.node_count(); ++node) {
        if (metapaths.types[node] != cycle[place]) continue;
        for (const ArcIndex arc : graph.arcs(node)) {
          const NodeIndex target = graph.target(arc);
          if (metapaths.types[target] == cycle[following]) steps.add(here[node], next[target], graph.weight(arc));
        }
      }
      here = std::move(next);
    }
  }
  if (!graph.weighted()) steps.weights.clear();
  return steps;
}

Embedding embed_metapaths(const EdgeList& edges, const Metapaths& metapaths, bool typed_negatives,
                          const WalkOptions& walks, const SkipGramOptions& options, const Job& job) {
  const MetapathWalks guided(limit_loops(edges), metapaths, walks, job);
  return embed_walks(guided.source(), options, job, typed_negatives ? metapaths.types : std::span<const uint32_t>());
}

}  // namespace n2v
