#include "train/gradient.h"

#include <benchmark/benchmark.h>

namespace n2v {
namespace {

constexpr uint32_t kNodes = 1000;

/// Counts multiply-adds.
template <class Bytes>
void score_two_tiles(benchmark::State& state) {
  const size_t lines = Kernels<Bytes>::lines(FixedMatrix(0, state.range()));
  const std::vector<Line> blocks(3 * lines);
  const v128_t offsets = wasm_i32x4_splat(0);
  std::array<Line, 2> scores{};
  while (state.KeepRunning()) {
    Kernels<Bytes>::score(blocks.data(), &blocks[lines], &blocks[2 * lines], offsets, offsets, lines, scores.data());
  }
  state.SetItemsProcessed(state.iterations() * 32 * state.range());
}

/// Counts multiply-adds.
template <class Bytes>
void sum_six_tiles(benchmark::State& state) {
  const FixedMatrix matrix(0, state.range());
  const std::vector<Line> source(Kernels<Bytes>::lines(matrix));
  const std::vector<Term> terms(6 * Bytes::kParts, {wasm_i32x4_splat(1), &source[0][0]});
  std::vector<Line> steps(matrix.chunks());
  while (state.KeepRunning())
    Kernels<Bytes>::sum_terms(terms.data(), terms.data() + terms.size(), {}, matrix.chunks(), &steps[0][0]);
  state.SetItemsProcessed(state.iterations() * 6 * 16 * state.range());
}

/// Counts the steps of a walk, from its tokens to its rows' steps.
template <class Bytes>
void whole_batch(benchmark::State& state) {
  const auto dimensions = static_cast<uint32_t>(state.range());
  const Model model{{kNodes, dimensions}, {kNodes, dimensions}, {}, false, {}, {}};
  const Objective objective{10, 5, AliasTable(std::vector<double>(kNodes, 1)), std::vector<float>(kNodes + 1, 1), 0};
  Random random(1, "benchmark");
  std::vector<Token> walk(Batch::kUsualSize);
  for (int32_t place = 0; Token& token : walk) token = {random.below(kNodes), place++};

  BatchPlan plan(objective);
  Gradient<Bytes> gradient;
  RowSteps inputs;
  RowSteps contexts;
  while (state.KeepRunning()) {
    plan.lay_out({walk, walk}, 0.025F, random);
    gradient.score(model, plan);
    gradient.steps(plan, 0.025F, random, inputs, contexts);
  }
  state.SetItemsProcessed(state.iterations() * Batch::kUsualSize);
}

BENCHMARK(score_two_tiles<PortableBytes>)->Arg(128)->UseRealTime();
BENCHMARK(score_two_tiles<RelaxedBytes>)->Arg(128)->UseRealTime();
BENCHMARK(score_two_tiles<PairedBytes>)->Arg(128)->UseRealTime();
BENCHMARK(sum_six_tiles<PortableBytes>)->Arg(128)->UseRealTime();
BENCHMARK(sum_six_tiles<RelaxedBytes>)->Arg(128)->UseRealTime();
BENCHMARK(sum_six_tiles<PairedBytes>)->Arg(128)->UseRealTime();
BENCHMARK(whole_batch<PortableBytes>)->Arg(32)->Arg(128)->Arg(256)->UseRealTime();
BENCHMARK(whole_batch<RelaxedBytes>)->Arg(32)->Arg(128)->Arg(256)->UseRealTime();
BENCHMARK(whole_batch<PairedBytes>)->Arg(32)->Arg(128)->Arg(256)->UseRealTime();

}  // namespace
}  // namespace n2v
