#include "methods/skip_gram.h"

#include "sample/typed_pairs.h"

namespace n2v {

Embedding embedding_of(const Model& model, bool keep_context, double loss) {
  return {model.blend(1, kContextShare), keep_context ? model.blend(0, 1) : Matrix{}, loss};
}

Embedding embed_walks(const WalkSource& walks, const SkipGramOptions& options, const Job& job,
                      std::span<const uint32_t> types) {
  if (options.keep_context) {
    require_memory(12.0 * walks.node_count() * options.dimensions, "Lower dimensions, or turn keepContext off.");
  }
  Model model = Model::initial(walks.node_count(), options.dimensions, job);
  const WalkPairs pairs(walks, options.window, job.part(0, kCountingShare));
  const auto train_on = [&](const PairSource& source) {
    return train(model, source, options.training, job.part(kCountingShare, 1),
                 [&] { return model.blend(1, kContextShare); });
  };
  const double loss =
      types.empty() ? train_on(pairs) : train_on(TypedPairs(pairs, types, options.training.negative_exponent));
  return embedding_of(model, options.keep_context, loss);
}

}  // namespace n2v
