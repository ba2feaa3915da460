#include "methods/skip_gram.h"

#include <gtest/gtest.h>

#include <numeric>

#include "core/linear_algebra.h"
#include "sample/walker.h"
#include "support.h"

namespace n2v {
namespace {

constexpr SkipGramOptions kOptions{24, true, {5, 1, 0}, {5, 0.75, 0.025}};

Embedding embed(const EdgeList& edges, const Job& job, WalkOptions walks = {20, 3}) {
  const Graph graph(edges);
  return embed_walks(Walker(graph, walks, {0.5, 2}, job.seed()), kOptions, job);
}

TEST(SkipGram, GivesTheSameBytesAtAnyThreadCount) {
  const EdgeList edges = random_edges(3000, 12'000, false, true);
  const Embedding expected = embed(edges, TestJob(7, 1));
  for (const unsigned threads : {2, 3, 8}) {
    const Embedding embedding = embed(edges, TestJob(7, threads));
    EXPECT_EQ(embedding.vectors.values, expected.vectors.values);
    EXPECT_EQ(embedding.context.values, expected.context.values);
    EXPECT_EQ(embedding.loss, expected.loss);
  }
  EXPECT_NE(embed(edges, TestJob(8, 1)).vectors.values, expected.vectors.values);
}

// At the optimum, u·v = log(P(context | input) / (negatives * P(noise))) (Levy and Goldberg 2014).
TEST(SkipGram, ConvergesToShiftedMutualInformation) {
  const std::vector<std::vector<double>> pairs{{0, 8, 2, 1}, {8, 0, 1, 3}, {2, 1, 0, 6}, {1, 3, 6, 0}};
  Walks walks;
  std::vector<double> visits(4);
  for (NodeIndex a = 0; a < 4; ++a) {
    for (NodeIndex b = 0; b < 4; ++b) {
      visits[a] += pairs[a][b];
      for (int copy = 0; copy < 200 * pairs[a][b]; ++copy) walks.add(std::vector{a, b});
    }
  }
  // The trainer sees rows rounded to 7 and 8 bits, which leaves noise in one run's scores, but no bias.
  constexpr int kSeeds = 8;
  std::vector scores(4, std::vector<double>(4));
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Embedding embedding = embed_walks(StoredWalks(walks, 4), {24, true, {1, 20, 0}, {2, 1, 0.01}}, TestJob(seed));
    for (NodeIndex a = 0; a < 4; ++a) {
      for (NodeIndex b = 0; b < 4; ++b) {
        const std::span<const float> context = embedding.context.row(b);
        const double score =
            dot(embedding.vectors.row(a), context) - kContextShare * dot(embedding.context.row(a), context);
        scores[a][b] += score / kSeeds;
      }
    }
  }
  const double total = std::reduce(visits.begin(), visits.end());
  for (NodeIndex a = 0; a < 4; ++a) {
    for (NodeIndex b = 0; b < 4; ++b) {
      if (a == b) {
        EXPECT_LT(scores[a][b], -4);
      } else {
        EXPECT_NEAR(scores[a][b], std::log(pairs[a][b] / visits[a] / (2 * visits[b] / total)), 0.15) << a << " " << b;
      }
    }
  }
}

TEST(WalkPairs, MakesEveryStepAnInputOnceWithItsWholeWindow) {
  Walks walks;
  NodeIndex next = 0;
  for (const size_t length : {1, 2, 700, 3, 1, 81, 99, 101, 5000, 2}) {
    std::vector<NodeIndex> walk(length);
    std::iota(walk.begin(), walk.end(), next);
    next += length;
    walks.add(walk);
  }
  const StoredWalks source(walks, next);
  const WalkPairs pairs(source, {4, 1, 0}, TestJob());
  std::vector<int> partners(next);
  for (uint64_t number = 0; number < pairs.piece_count(); ++number) {
    Piece piece;
    pairs.fill(number, piece);
    for (const Batch& batch : piece.batches) {
      for (const Token& input : batch.inputs) {
        partners[input.node] += std::ranges::count_if(batch.contexts, [&](const Token& context) {
          return context.place != input.place && std::abs(context.place - input.place) <= 4;
        });
      }
    }
  }
  for (size_t index = 0; index < walks.size(); ++index) {
    const std::span<const NodeIndex> walk = walks[index];
    for (size_t step = 0; step < walk.size(); ++step) {
      ASSERT_EQ(partners[walk[step]], std::min<size_t>(step, 4) + std::min<size_t>(walk.size() - 1 - step, 4));
    }
  }
}

TEST(SkipGram, ThreadsStopWhenTheObserverSaysSo) {
  struct Stopper : Observer {
    bool progress(const char*, double fraction, std::optional<double>) override { return (reached = fraction) < 0.3; }
    double reached = 0;
  } stopper;
  ThreadPool pool(2);
  EXPECT_THROW(embed(random_edges(3000, 12'000, false, false), Job(1, pool, stopper)), Error);
  EXPECT_LT(stopper.reached, 0.35);
}

}  // namespace
}  // namespace n2v
