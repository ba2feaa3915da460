// The promises that all the methods share, here so that the sanitizers reach them. tests/node has what sets each apart.
#include <gtest/gtest.h>

#include "awkward_graphs.h"
#include "core/linear_algebra.h"
#include "methods/cleora.h"
#include "methods/factorization.h"
#include "methods/fastrp.h"
#include "methods/harp.h"
#include "methods/line.h"
#include "methods/metapath2vec.h"
#include "methods/struc2vec.h"
#include "methods/watch_your_step.h"
#include "methods/whole_graphs.h"
#include "update/update.h"

namespace n2v {
namespace {

constexpr TrainOptions kTraining{5, 0.75, 0.025};
constexpr WalkOptions kWalks{12, 8};

SkipGramOptions skip_gram(uint32_t dimensions) {
  return {dimensions, true, {3, 1, 0}, kTraining};
}

/// Even and odd nodes are of two types. Walks alternate between them, or keep to the first.
Metapaths alternating(uint32_t nodes) {
  Metapaths metapaths;
  std::vector<NodeIndex> even;
  for (NodeIndex node = 0; node < nodes; ++node) {
    metapaths.types.push_back(node % 2);
    if (node % 2 == 0) even.push_back(node);
  }
  for (const std::vector<uint32_t>& cycle : {std::vector<uint32_t>{0, 1}, {0}}) {
    metapaths.cycles.add(cycle);
    metapaths.starts.add(even);
  }
  return metapaths;
}

struct Method {
  const char* name;
  Matrix (*embed)(const EdgeList& edges, uint32_t dimensions, const Job& job);
};

void PrintTo(const Method& method, std::ostream* stream) {  // NOLINT(readability-identifier-naming): GoogleTest's name.
  *stream << method.name;
}

constexpr auto kMethods = std::to_array<Method>({
    {"line",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return embed_line(edges, {dimensions / 2, dimensions - dimensions / 2, 300, false, kTraining}, job).vectors;
     }},
    {"harp_over_line",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return embed_line(edges, {0, dimensions, 300, true, kTraining}, job).vectors;
     }},
    {"harp", [](const EdgeList& edges, uint32_t dimensions,
                const Job& job) { return embed_harp(edges, kWalks, {0.5, 2}, skip_gram(dimensions), job).vectors; }},
    {"metapath2vec",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return embed_metapaths(edges, alternating(edges.node_count), true, kWalks, skip_gram(dimensions), job).vectors;
     }},
    {"struc2vec",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return embed_struc2vec(edges, {4, 0.3}, kWalks, skip_gram(dimensions), job).vectors;
     }},
    {"watch_your_step",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return watch_your_step(edges, {dimensions, 2, 300, 0.1, {5, 0, 0.1}}, job).vectors;
     }},
    {"spectral", [](const EdgeList& edges, uint32_t dimensions,
                    const Job& job) { return embed_spectral(edges, dimensions, job).vectors; }},
    {"hope", [](const EdgeList& edges, uint32_t dimensions,
                const Job& job) { return embed_hope(edges, dimensions, 0.5, job).vectors; }},
    {"fastrp",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       Matrix degrees = Matrix::zeros(edges.node_count, 1);
       for (const NodeIndex node : edges.sources) ++degrees.values[node];
       return embed_fastrp(edges, degrees, {dimensions, {0, 1, 1}, -0.5, 1}, job);
     }},
    {"cleora",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       return embed_cleora(edges, {}, {}, {.dimensions = dimensions, .features = {}}, job).vectors;
     }},
    {"update",
     [](const EdgeList& edges, uint32_t dimensions, const Job& job) {
       Matrix old = embed_fastrp(edges, {}, {dimensions, {1, 1}, 0, 0}, job);
       for (size_t row = 1; row < old.rows(); row += 2) std::ranges::fill(old.row(row), 0);
       const UpdateInput input{old, {}, {}, std::vector<uint32_t>(edges.node_count)};
       return update_embedding(edges, input, false, {kWalks, {1, 1}, skip_gram(dimensions)}, job).vectors;
     }},
});

class EveryMethod : public testing::TestWithParam<Method> {};
INSTANTIATE_TEST_SUITE_P(, EveryMethod, testing::ValuesIn(kMethods), testing::PrintToStringParamName());

TEST_P(EveryMethod, GivesARowOfOrdinarySizeToEachNodeOfAnAwkwardGraph) {
  for (const auto& [name, edges] : awkward_graphs()) {
    SCOPED_TRACE(name);
    const Matrix vectors = GetParam().embed(edges, 5, TestJob());
    ASSERT_EQ(vectors.rows(), edges.node_count);
    const double length = norm(vectors.values) / std::sqrt(edges.node_count);
    EXPECT_LT(length, 20);
    EXPECT_GE(length, edges.sources.size() < 2 ? 0 : 0.05);
  }
}

TEST_P(EveryMethod, GivesTheSameBytesAtAnyThreadCount) {
  const EdgeList edges = random_edges(600, 1800, true, true);
  EXPECT_EQ(GetParam().embed(edges, 4, TestJob(1, 3)).values, GetParam().embed(edges, 4, TestJob()).values);
}

TEST_P(EveryMethod, PutsACliqueNearerItselfThanOneOfAnotherSize) {
  const EdgeList edges = edges_where(36, [](NodeIndex a, NodeIndex b) { return (a < 14) == (b < 14); });
  const Matrix vectors = GetParam().embed(edges, 4, TestJob());
  std::array<double, 2> sums{};
  for (NodeIndex node = 1; node < 14; ++node) {
    for (const NodeIndex shift : {0, 1})
      sums[shift] += squared_distance(vectors.row(node - 1), vectors.row(node + 14 * shift));
  }
  EXPECT_LT(sums[0], sums[1]);
}

TEST(Metapaths, WalksTakeTheTypesInTurn) {
  const MetapathWalks guided(cliques(1, 6), alternating(6), {5, 1}, TestJob());
  const Walks walks = collect_walks(guided.source(), 0, 6, TestJob());
  ASSERT_EQ(walks.nodes.size(), 30);
  for (size_t step = 0; step < 30; ++step) EXPECT_EQ(walks.nodes[step] % 2, step < 15 ? step % 5 % 2 : 0);
}

TEST(WholeGraphs, EqualGraphsGetEqualSumsAndEveryGraphIsTrainedOnAnyThreadCount) {
  // Two numberings of a path, a triangle, and a lone node.
  const Collection collection{
      edge_list(10, {{0, 1}, {1, 2}, {3, 5}, {5, 4}, {6, 7}, {7, 8}, {8, 6}}), {0, 3, 6, 9, 10}, {}};
  for (const Pooling pooling : {Pooling::kSum, Pooling::kMean, Pooling::kVirtualNode}) {
    const Matrix vectors = embed_graphs(collection, pooling, 2, kWalks, skip_gram(5), TestJob(1, 2)).vectors;
    EXPECT_EQ(vectors.values, embed_graphs(collection, pooling, 2, kWalks, skip_gram(5), TestJob()).vectors.values);
    EXPECT_EQ(std::ranges::equal(vectors.row(0), vectors.row(1)), pooling != Pooling::kVirtualNode);
    EXPECT_GT(squared_distance(vectors.row(0), vectors.row(2)), 0);
    EXPECT_GT(norm(vectors.row(3)), 0);
  }
}

}  // namespace
}  // namespace n2v
