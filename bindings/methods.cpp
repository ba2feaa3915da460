#include "jobs.h"
#include "methods/cleora.h"
#include "methods/factorization.h"
#include "methods/fastrp.h"
#include "methods/harp.h"
#include "methods/line.h"
#include "methods/metapath2vec.h"
#include "methods/struc2vec.h"
#include "methods/watch_your_step.h"
#include "methods/whole_graphs.h"

namespace n2v::bindings {

template <>
struct Names<Pooling> {
  static constexpr auto kAll = std::to_array<Name<Pooling>>(
      {{"sum", Pooling::kSum}, {"mean", Pooling::kMean}, {"virtual-node", Pooling::kVirtualNode}});
};

namespace {

Embedding line(const Job& job, const EdgeList& edges, uint32_t first_dimensions, uint32_t second_dimensions,
               double samples_per_node, bool coarsened, const TrainOptions& training) {
  return embed_line(edges, {first_dimensions, second_dimensions, samples_per_node, coarsened, training}, job);
}

Embedding harp(const Job& job, const EdgeList& edges, const WalkOptions& walks, const WalkBias& bias,
               const SkipGramOptions& options) {
  return embed_harp(edges, walks, bias, options, job);
}

Embedding struc2vec(const Job& job, const EdgeList& edges, uint32_t layers, double stay_probability,
                    const WalkOptions& walks, const SkipGramOptions& options) {
  return embed_struc2vec(edges, {layers, stay_probability}, walks, options, job);
}

Embedding whole_graphs(const Job& job, EdgeList edges, std::vector<uint32_t> offsets, std::vector<uint32_t> labels,
                       Pooling pooling, uint32_t depth, const WalkOptions& walks, const SkipGramOptions& options) {
  const Collection collection{std::move(edges), std::move(offsets), std::move(labels)};
  return embed_graphs(collection, pooling, depth, walks, options, job);
}

Embedding metapath2vec(const Job& job, const EdgeList& edges, const Metapaths& metapaths, bool typed_negatives,
                       const WalkOptions& walks, const SkipGramOptions& options) {
  return embed_metapaths(edges, metapaths, typed_negatives, walks, options, job);
}

/// Walks `first` to `first + count`.
Walks metapath_walks(const Job& job, const EdgeList& edges, const WalkOptions& options, const Metapaths& metapaths,
                     double first, double count) {
  const MetapathWalks walks(edges, metapaths, options, job);
  return collect_walks(walks.source(), static_cast<uint64_t>(first), static_cast<uint64_t>(count), job);
}

Attended attend(const Job& job, const EdgeList& edges, uint32_t dimensions, uint32_t window_size,
                double samples_per_node, double penalty, const TrainOptions& training) {
  return watch_your_step(edges, {dimensions, window_size, samples_per_node, penalty, training}, job);
}

Factorization spectral(const Job& job, const EdgeList& edges, uint32_t dimensions) {
  return embed_spectral(edges, dimensions, job);
}

Factorization hope(const Job& job, const EdgeList& edges, uint32_t dimensions, double decay) {
  return embed_hope(edges, dimensions, decay, job);
}

Embedding fastrp(const Job& job, const EdgeList& edges, const Matrix& attributes, const FastrpOptions& options) {
  return {embed_fastrp(edges, attributes, options, job), {}};
}

/// Takes the arguments apart, since copies of them would raise the peak memory.
Propagated cleora(const Job& job, EdgeList& edges, NodeRows& features, NodeRows& initial,
                  const CleoraOptions& options) {
  return embed_cleora(std::move(edges), std::move(features), std::move(initial), options, job);
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  using emscripten::value_object;
  register_enum<Pooling>();
  value_object<Metapaths>("Metapaths")
      .field("types", &Metapaths::types)
      .field("cycles", &Metapaths::cycles)
      .field("starts", &Metapaths::starts);
  value_object<FastrpOptions>("FastrpOptions")
      .field("dimensions", &FastrpOptions::dimensions)
      .field("stepWeights", &FastrpOptions::step_weights)
      .field("degreeExponent", &FastrpOptions::degree_exponent)
      .field("attributeDimensions", &FastrpOptions::attribute_dimensions);
  value_object<NodeRows>("NodeRows").field("vectors", &NodeRows::vectors).field("nodes", &NodeRows::nodes);
  value_object<FeatureOptions>("FeatureOptions")
      .field("smoothing", &FeatureOptions::smoothing)
      .field("share", &FeatureOptions::share);
  value_object<CleoraOptions>("CleoraOptions")
      .field("dimensions", &CleoraOptions::dimensions)
      .field("rounds", &CleoraOptions::rounds)
      .field("damping", &CleoraOptions::damping)
      .field("features", &CleoraOptions::features);
  value_object<Propagated>("Propagated")
      .field("vectors", &Propagated::vectors)
      .field("smoothing", &Propagated::smoothing);
  value_object<Attended>("Attended")
      .field("vectors", &Attended::vectors)
      .field("context", &Attended::context)
      .field("loss", &Attended::loss)
      .field("attention", &Attended::attention);
  value_object<Factorization>("Factorization")
      .field("vectors", &Factorization::vectors)
      .field("context", &Factorization::context)
      .field("converged", &Factorization::converged)
      .field("beta", &Factorization::beta);

  job<&metapath2vec>("metapath2vec");
  job<&metapath_walks>("metapathWalks");
  job<&attend>("watchYourStep");
  job<&spectral>("spectral");
  job<&hope>("hope");
  job<&fastrp>("fastrp");
  job<&cleora>("cleora");
  job<&line>("line");
  job<&harp>("harp");
  job<&struc2vec>("struc2vec");
  job<&whole_graphs>("embedGraphs");
}

}  // namespace n2v::bindings
