#include "methods/skip_gram.h"

#include "graph/transform.h"
#include "jobs.h"
#include "sample/covering_walks.h"
#include "sample/visits.h"

namespace n2v::bindings {
namespace {

Embedding node2vec(const Job& job, EdgeList edges, const WalkOptions& walks, const WalkBias& bias,
                   const SkipGramOptions& options) {
  const bool directed = edges.directed;
  // In a directed graph, even a light loop turns a dead end into a trap.
  const Graph graph(limit_loops(std::move(edges), directed));
  const CoveringWalks walker(graph, walks, bias, options.window.window_size, options.extra_walks, job.seed());
  Embedding embedding = embed_walks(walker, options, job);
  embedding.short_walk_share = walker.short_walk_share();
  return embedding;
}

WalkMemory memory_of_walks(const Job& job, EdgeList edges) {
  return walk_memory(undirected_graph(limit_loops(std::move(edges))), job.seed());
}

Embedding train_on_walks(const Job& job, const Walks& walks, uint32_t node_count, const SkipGramOptions& options) {
  return embed_walks(StoredWalks(walks, node_count), options, job);
}

}  // namespace

EMSCRIPTEN_BINDINGS(skip_gram) {
  using emscripten::value_object;
  value_object<WindowOptions>("WindowOptions")
      .field("windowSize", &WindowOptions::window_size)
      .field("epochs", &WindowOptions::epochs)
      .field("subsample", &WindowOptions::subsample);
  value_object<TrainOptions>("TrainOptions")
      .field("negativeSamples", &TrainOptions::negative_samples)
      .field("negativeExponent", &TrainOptions::negative_exponent)
      .field("learningRate", &TrainOptions::learning_rate);
  value_object<SkipGramOptions>("SkipGramOptions")
      .field("dimensions", &SkipGramOptions::dimensions)
      .field("keepContext", &SkipGramOptions::keep_context)
      .field("window", &SkipGramOptions::window)
      .field("training", &SkipGramOptions::training)
      .field("extraWalks", &SkipGramOptions::extra_walks);
  value_object<Embedding>("Embedding")
      .field("vectors", &Embedding::vectors)
      .field("context", &Embedding::context)
      .field("loss", &Embedding::loss)
      .field("shortWalkShare", &Embedding::short_walk_share);

  value_object<WalkMemory>("WalkMemory")
      .field("value", &WalkMemory::value)
      .field("significant", &WalkMemory::significant);

  job<&node2vec>("node2vec");
  job<&memory_of_walks>("walkMemory");
  job<&train_on_walks>("trainOnWalks");
}

}  // namespace n2v::bindings
