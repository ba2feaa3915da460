#include "jobs.h"
#include "sample/walker.h"

namespace n2v::bindings {
namespace {

/// Walks `first` to `first + count`. They are doubles because JavaScript's numbers are.
Walks random_walks(const Job& job, const EdgeList& edges, const WalkOptions& options, const WalkBias& bias,
                   std::vector<NodeIndex> starts, double first, double count) {
  const Graph graph(edges);
  const Walker walker(graph, options, bias, job.seed(), std::move(starts));
  return collect_walks(walker, static_cast<uint64_t>(first), static_cast<uint64_t>(count), job);
}

struct Transitions {
  std::vector<NodeIndex> nodes;
  std::vector<double> probabilities;
};

/// A negative `previous` asks for a walk's first step.
Transitions transitions(const Job& /*job*/, const EdgeList& edges, const WalkBias& bias, int32_t previous,
                        NodeIndex current) {
  const Graph graph(edges);
  const std::optional<NodeIndex> from = previous < 0 ? std::nullopt : std::optional<NodeIndex>(previous);
  if (from && !graph.has_arc(*from, current)) {
    throw Error("INVALID_OPTION", "No edge leads from previous to current, so no walk takes that step.");
  }
  const std::span<const NodeIndex> nodes = graph.neighbors(current);
  return {{nodes.begin(), nodes.end()}, TransitionModel(graph, bias).probabilities(from, current)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(walks) {
  using emscripten::value_object;
  value_object<WalkBias>("WalkBias")
      .field("p", &WalkBias::p)
      .field("q", &WalkBias::q)
      .field("extend", &WalkBias::extend)
      .field("gamma", &WalkBias::gamma);
  value_object<WalkOptions>("WalkOptions")
      .field("walkLength", &WalkOptions::walk_length)
      .field("walksPerNode", &WalkOptions::walks_per_node);
  value_object<Walks>("Walks").field("nodes", &Walks::nodes).field("offsets", &Walks::offsets);
  value_object<Transitions>("Transitions")
      .field("nodes", &Transitions::nodes)
      .field("probabilities", &Transitions::probabilities);

  job<&random_walks>("randomWalks");
  job<&transitions>("transitions");
}

}  // namespace n2v::bindings
