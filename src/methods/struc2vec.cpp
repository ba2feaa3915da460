#include "methods/struc2vec.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <limits>
#include <numbers>

#include "core/order.h"
#include "graph/degree_rings.h"
#include "graph/transform.h"

namespace n2v {
namespace {

using Rings = std::vector<std::vector<Ring>>;

/// Orders nodes by the edges that lie two steps away, and then by all their rings, nearest first.
double surroundings(const std::vector<Ring>& rings) {
  double total = 1;
  double weight = 1;
  for (const Ring& ring : rings) {
    for (const DegreeRun& run : ring) total += weight * run.count * std::log1p(run.degree);
    weight *= 0.01;
  }
  return (rings.size() > 2 ? edges_at(rings[2]) : 0) + 1 - 1 / total;
}

/// The second optimisation: a node is compared with the log n on each side of it in order of degree, with large ties
/// mixed at random. A second order, by surroundings, makes twins meet, and alike nodes of unlike degree.
Graph comparisons(const Graph& graph, const Rings& rings, const Job& job) {
  const size_t reach = std::bit_width(graph.node_count());
  EdgeList pairs{graph.node_count(), false, {}, {}, {}};
  Random random = job.random("ties");
  std::vector<double> keys(graph.node_count());
  for (const bool by_degree : {true, false}) {
    for (NodeIndex node = 0; node < keys.size(); ++node) {
      keys[node] = by_degree ? graph.degree(node) + random.uniform() : surroundings(rings[node]);
    }
    const std::vector<NodeIndex> order = ascending_order(keys);
    for (size_t i = 0; i < order.size(); ++i) {
      if (graph.degree(order[i]) == 0) continue;
      for (size_t j = i + 1; j <= i + reach && j < order.size(); ++j) {
        pairs.sources.push_back(order[i]);
        pairs.targets.push_back(order[j]);
      }
    }
  }
  return Graph(pairs);
}

struct Layer {
  explicit Layer(const EdgeList& edges) : graph(edges), steps(graph, {1, 1}) {}

  Graph graph;
  TransitionModel steps;
  /// By node: the chance that a change of layer goes up.
  std::vector<float> climb;
};

/// Adds layer `k`'s ring distance to each pair's `distances`, which become infinite where a node has no such ring.
void add_distances(const Graph& pairs, const Rings& rings, size_t k, std::vector<float>& distances, const Job& job) {
  job.parallel_for("measuring", pairs.node_count(), [&](size_t node, unsigned) {
    std::vector<ArcIndex> arcs;
    arcs.reserve(pairs.degree(node));
    for (const ArcIndex arc : pairs.arcs(node)) {
      if (k >= std::min(rings[node].size(), rings[pairs.target(arc)].size())) {
        distances[arc] = std::numeric_limits<float>::infinity();
      } else if (pairs.target(arc) > node) {
        arcs.push_back(arc);
      }
    }
    for (size_t first = 0; first < arcs.size(); first += 4) {
      const auto ring = [&](size_t i) { return &rings[pairs.target(arcs[std::min(first + i, arcs.size() - 1)])][k]; };
      const std::array<float, 4> found = ring_distances(rings[node][k], {ring(0), ring(1), ring(2), ring(3)});
      for (size_t i = first; i < std::min(first + 4, arcs.size()); ++i) {
        distances[arcs[i]] += found[i - first];
        if (const auto back = pairs.find_arc(pairs.target(arcs[i]), node)) distances[*back] = distances[arcs[i]];
      }
    }
  });
}

/// An edge weighs exp(-distance). A node with many edges above the layer's mean weight tends to climb.
void add_layer(const Graph& pairs, std::span<const float> distances, std::deque<Layer>& layers) {
  constexpr float kNegligible = 20;
  double total = 0;
  size_t count = 0;
  for (const float distance : distances) {
    total += std::exp(-double{distance});
    count += std::isfinite(distance) ? 1 : 0;
  }
  const double mean_distance = -std::log(ratio(total, count));

  EdgeList edges{pairs.node_count(), true, {}, {}, {}};
  std::vector<float> climb(pairs.node_count());
  for (NodeIndex node = 0; node < pairs.node_count(); ++node) {
    float nearest = std::numeric_limits<float>::max();
    for (const ArcIndex arc : pairs.arcs(node)) nearest = std::min(nearest, distances[arc]);
    double similar = 0;
    for (const ArcIndex arc : pairs.arcs(node)) {
      similar += distances[arc] < mean_distance ? 1 : 0;
      const double excess = distances[arc] - nearest;
      if (excess < kNegligible) edges.add(node, pairs.target(arc), std::exp(-excess));
    }
    climb[node] = static_cast<float>(1 - 1 / (1 + std::log(similar + std::numbers::e)));
  }
  layers.emplace_back(edges).climb = std::move(climb);
}

class LayeredWalks final : public WalkSource {
 public:
  LayeredWalks(const Graph& graph, const Struc2vecOptions& structure, const WalkOptions& options, const Job& job)
      : options_(options), stay_(structure.stay_probability), seed_(job.seed()) {
    const Rings rings = degree_rings(graph, structure.layers, job.part(0, 0.5));
    const Graph pairs = comparisons(graph, rings, job);
    std::vector<float> distances(pairs.arc_count());
    for (uint32_t k = 0; k < structure.layers; ++k) {
      add_distances(pairs, rings, k, distances,
                    job.part(0.5, 1).part(ratio(k, structure.layers), ratio(k + 1, structure.layers)));
      add_layer(pairs, distances, layers_);
      if (layers_.back().graph.arc_count() == 0) break;
    }
  }

  [[nodiscard]] uint32_t node_count() const override { return layers_[0].graph.node_count(); }
  [[nodiscard]] uint64_t walk_count() const override { return uint64_t{options_.walks_per_node} * node_count(); }
  [[nodiscard]] uint32_t usual_length() const override { return options_.walk_length; }

  [[nodiscard]] Walks walks(std::span<const uint64_t> numbers) const override {
    Walks walks;
    for (const uint64_t number : numbers) walks.add(walk(number));
    return walks;
  }

 private:
  [[nodiscard]] std::vector<NodeIndex> walk(uint64_t number) const {
    Random random(seed_, "walk", number);
    std::vector<NodeIndex> nodes{static_cast<NodeIndex>(number % node_count())};
    if (layers_[0].graph.degree(nodes[0]) == 0) return nodes;
    nodes.reserve(options_.walk_length);
    for (size_t k = 0; nodes.size() < options_.walk_length;) {
      const NodeIndex node = nodes.back();
      if (random.uniform() < stay_) {
        nodes.push_back(layers_[k].steps.first_step(node, random));
      } else if (random.uniform() >= layers_[k].climb[node]) {
        k -= k > 0 ? 1 : 0;
      } else if (k + 1 < layers_.size() && layers_[k + 1].graph.degree(node) > 0) {
        ++k;
      }
    }
    return nodes;
  }

  WalkOptions options_;
  double stay_;
  uint64_t seed_;
  std::deque<Layer> layers_;
};

}  // namespace

Embedding embed_struc2vec(const EdgeList& edges, const Struc2vecOptions& structure, const WalkOptions& walks,
                          const SkipGramOptions& options, const Job& job) {
  constexpr double kMeasuringShare = 0.25;
  const double pairs = 4.0 * edges.node_count * std::bit_width(edges.node_count);
  require_memory(pairs * (40 + 20.0 * structure.layers) + 8.0 * edges.node_count * options.dimensions,
                 "Lower layers, or use fewer nodes.");
  const LayeredWalks layered(undirected_graph(edges), structure, walks, job.part(0, kMeasuringShare));
  return embed_walks(layered, options, job.part(kMeasuringShare, 1));
}

}  // namespace n2v
