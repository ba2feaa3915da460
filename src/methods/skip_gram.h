#pragma once

#include <cstdint>
#include <span>

#include "core/job.h"
#include "core/matrix.h"
#include "sample/walk_pairs.h"
#include "sample/walk_source.h"
#include "train/trainer.h"

namespace n2v {

struct SkipGramOptions {
  uint32_t dimensions;
  bool keep_context;
  WindowOptions window;
  TrainOptions training;
  /// For the methods that use `CoveringWalks`.
  bool extra_walks = false;
};

struct Embedding {
  Matrix vectors;
  /// Empty unless it was asked for.
  Matrix context;
  double loss = 0;
  /// See `CoveringWalks::short_walk_share`.
  double short_walk_share = 0;
};

/// A node's vector is its input vector plus this much of its context vector, which is worth about 0.01 of F1.
inline constexpr float kContextShare = 0.5F;

/// The share of a job's progress that goes to making its `WalkPairs`.
inline constexpr double kCountingShare = 0.02;

/// What a model stands for when training has ended.
Embedding embedding_of(const Model& model, bool keep_context, double loss);

/// Trains on any method's walks. With the nodes' `types`, a pair's negatives have the type of its context.
Embedding embed_walks(const WalkSource& walks, const SkipGramOptions& options, const Job& job,
                      std::span<const uint32_t> types = {});

}  // namespace n2v
