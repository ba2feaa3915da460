#include "update/changes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linear_algebra.h"
#include "core/order.h"
#include "graph/transform.h"

namespace n2v {

namespace {

/// The `lower`-th and `upper`-th percentiles, or 1 for no values.
std::pair<double, double> percentiles(std::span<const double> values, uint64_t lower, uint64_t upper) {
  if (values.empty()) return {1, 1};
  const std::vector<uint32_t> order = ascending_order(values);
  return {values[order[(order.size() - 1) * lower / 100]], values[order[(order.size() - 1) * upper / 100]]};
}

}  // namespace

float misfit_limit(std::span<const double> misfits) {
  constexpr double kDeviations = 2.5;
  constexpr double kLeastMargin = 0.17;
  // For a normal distribution, these are one standard deviation apart.
  const auto [median, high] = percentiles(misfits, 50, 84);
  const double deviation = high - median;
  return static_cast<float>(median + std::max(std::min(kDeviations * deviation, (1 - median) / 2), kLeastMargin));
}

std::vector<Pull> pulls_of_new_edges(const Graph& graph, const Matrix& directions, const NodeSet& settled,
                                     const Job& job) {
  // An edge that has shares a and b of its ends' weights accounts for a cosine of about 2 √(a b).
  constexpr double kLeastCosine = 0.15;
  constexpr size_t kSampledEdges = 4096;
  constexpr double kSlack = 0.15;
  const std::vector<double> strengths = out_strengths(graph);
  std::vector<Pull> edges;
  std::vector<float> accounted;
  for (NodeIndex node = 0; node < graph.node_count(); ++node) {
    for (const ArcIndex arc : graph.arcs(node)) {
      const NodeIndex other = graph.target(arc);
      const double own = graph.weight(arc) / strengths[node];
      const double cosine = 2 * std::sqrt(own * (graph.weight(arc) / strengths[other]));
      if (settled[node] == 0 || settled[other] == 0 || cosine < kLeastCosine) continue;
      edges.push_back({node, other, static_cast<float>(own)});
      accounted.push_back(static_cast<float>(cosine));
    }
  }
  const auto cosine_of = [&](const Pull& edge) { return dot(directions.row(edge.node), directions.row(edge.towards)); };
  std::vector<double> misfits;
  for (size_t i = 0; i < std::min(kSampledEdges, edges.size()); ++i) {
    misfits.push_back(1 - cosine_of(edges[job.random("edge", i).below(edges.size())]));
  }
  // Where many trained edges join unrelated vectors, the tail is long and no edge stands out.
  const auto [high, higher] = percentiles(misfits, 84, 96);
  const double lowest = 1 - higher - (higher - high) / 2;

  std::vector<Pull> pulls;
  for (size_t i = 0; i < edges.size(); ++i) {
    const double shares = accounted[i];
    const double gap = std::min(lowest, shares) - cosine_of(edges[i]);
    if (gap <= kSlack) continue;
    pulls.push_back(
        {edges[i].node, edges[i].towards, static_cast<float>(edges[i].share * std::min(1.0, (gap + kSlack) / shares))});
  }
  return pulls;
}

}  // namespace n2v
