#include "update/update.h"

#include "jobs.h"

namespace n2v::bindings {
namespace {

Updated update(const Job& job, const EdgeList& edges, UpdateInput input, bool frozen, const RegionOptions& options) {
  return update_embedding(edges, std::move(input), frozen, options, job);
}

}  // namespace

EMSCRIPTEN_BINDINGS(update) {
  using emscripten::value_object;
  value_object<UpdateInput>("UpdateInput")
      .field("vectors", &UpdateInput::vectors)
      .field("context", &UpdateInput::context)
      .field("features", &UpdateInput::features)
      .field("groups", &UpdateInput::groups);
  value_object<RegionOptions>("RegionOptions")
      .field("walks", &RegionOptions::walks)
      .field("bias", &RegionOptions::bias)
      .field("skipGram", &RegionOptions::skip_gram);
  value_object<Updated>("Updated")
      .field("vectors", &Updated::vectors)
      .field("context", &Updated::context)
      .field("moved", &Updated::moved);
  job<&update>("updateEmbedding");
}

}  // namespace n2v::bindings
