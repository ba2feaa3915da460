#include "links/features.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <utility>

#include "links/vector_similarity.h"

namespace n2v {
namespace {

// A row of features is made of groups of four numbers: one group each for the source and the target, two from the
// low-rank basis, one from the propagated vectors, one for the pair, then one or two for each signal.
constexpr size_t kSourceGroup = 0;
constexpr size_t kTargetGroup = 1;
constexpr size_t kBasisGroups = 2;
constexpr size_t kSimilarityGroup = 4;
constexpr size_t kPairGroup = 5;
constexpr size_t kSignalGroups = 6;

void put(Matrix& features, size_t row, size_t group, Floats values) {
  std::memcpy(&features.row(row)[4 * group], &values, sizeof values);
}

/// Within 0.06 of the natural logarithm of positive numbers, and rising with them.
Floats approximate_log(Floats values) {
  return (to_floats(to_bits(values)) - 0x7Fp23F) * (std::numbers::ln2_v<float> * 0x1p-23F);
}

Floats signed_sqrt(Floats values) {
  return values / sqrt(max(values, -values) + 1e-4F);
}

Floats node_features_of(const LinkGraph& graph, Source source) {
  const std::span<const NodeIndex> neighbors = source.neighbors(graph, Traversal::kAny);
  const auto degree = static_cast<float>(neighbors.size());
  float total = 0;
  for (const NodeIndex neighbor : neighbors) total += graph[Traversal::kAny].inv_sqrt_degree[neighbor];
  // The mean weight is smoothed by one extra edge of weight 1.
  double weight = 1;
  double count = 1;
  for (const Traversal traversal : {Traversal::kWeightedOut, Traversal::kWeightedIn}) {
    if (!graph.shape().weighted || source.node == Source::kNew) break;
    for (const double each : graph[traversal].weights(source.node)) weight += each;
    count += graph[traversal].degree(source.node);
  }
  return Floats{std::log(degree + 1), 1 / std::sqrt(degree + 1), total / std::max(degree, 1.0F),
                static_cast<float>(weight / count)};
}

}  // namespace

LinkIndex::LinkIndex(LinkGraph graph, Matrix basis, const Matrix& vectors)
    : graph(std::move(graph)),
      similar(this->graph),
      basis(this->graph, std::move(basis)),
      vectors(vectors),
      node_features(vectors.rows()) {
  for (NodeIndex node = 0; node < node_features.size(); ++node)
    node_features[node] = node_features_of(this->graph, {node});
}

LinkIndex::~LinkIndex() = default;

FeatureExtractor& LinkIndex::extractor(unsigned thread) {
  const std::scoped_lock lock(mutex_);
  if (thread >= extractors_.size()) extractors_.resize(thread + 1);
  if (!extractors_[thread]) extractors_[thread] = std::make_unique<FeatureExtractor>(*this);
  return *extractors_[thread];
}

FeatureExtractor::FeatureExtractor(LinkIndex& index)
    : index_(index), sums_(index.graph.node_count()), slots_(index.graph.node_count()) {}

[[gnu::noinline]] void FeatureExtractor::set_source(Source source) {
  source_ = source;
  for (const NodeIndex node : known_) slots_[node] = kFree;
  const std::span<const NodeIndex> targets = source.neighbors(index_.graph, Traversal::kOut);
  known_.assign(targets.begin(), targets.end());
  if (source.node != Source::kNew) known_.push_back(source.node);
  for (const NodeIndex node : known_) slots_[node] = kKnown;

  signals_ = signals_of(index_.graph, index_.similar, source, sums_);
  best_.clear();
  for (const Signal& signal : signals_) {
    Floats best = splat(1e-12F);
    for (size_t i = 0; i < signal.scores.nodes.size(); ++i) {
      const Floats values = signal.scores.values[i];
      if (is_new(signal.scores.nodes[i])) best = max(best, max(values, -values));
    }
    best_.push_back(best);
  }
}

[[gnu::noinline]] std::vector<NodeIndex> FeatureExtractor::candidates(const Targets& targets, size_t least) {
  const std::span<const uint8_t> allowed = targets.flags;
  constexpr size_t kPopular = 10;
  constexpr size_t kMostReciprocal = 200;
  std::vector<NodeIndex> chosen;
  chosen.reserve(512);
  const auto choose = [&](NodeIndex node) {
    if (slots_[node] != kFree || allowed[node] == 0) return;
    chosen.push_back(node);
    slots_[node] = chosen.size();
  };

  std::vector<Scored> best;
  for (const Signal& signal : signals_) {
    best.resize(signal.scores.nodes.size());
    size_t count = 0;
    for (size_t i = 0; i < best.size(); ++i) {
      const NodeIndex node = signal.scores.nodes[i];
      best[count] = {max(Floats{}, signal.scores.values[i])[1], node};
      count += allowed[node] & static_cast<uint8_t>(is_new(node));
    }
    best.resize(count);
    keep_highest(best, std::max(signal.candidates, least));
    for (const Scored& item : best) choose(item.index);
  }
  const std::span<const NodeIndex> followers = source_.neighbors(index_.graph, Traversal::kIn);
  for (const NodeIndex node : followers.first(std::min(followers.size(), kMostReciprocal))) choose(node);

  least = std::max(least, chosen.size() + kPopular);
  for (const NodeIndex node : targets.by_popularity) {
    if (chosen.size() >= least) break;
    choose(node);
  }
  for (const NodeIndex node : chosen) slots_[node] = kFree;
  return chosen;
}

[[gnu::noinline]] void FeatureExtractor::write_signal_features(Matrix& features) const {
  struct Match {
    uint32_t position;
    uint32_t row;
  };
  std::vector<Match> matches(features.rows() + 1);
  size_t group = kSignalGroups;
  for (size_t s = 0; s < signals_.size(); ++s) {
    const auto& [scores, candidates, has_magnitudes] = signals_[s];
    const Floats floor = best_[s] * 1e-3F + 1e-7F;
    const Floats scale = 1 / best_[s];
    const Floats unreached = approximate_log(floor);
    for (size_t row = 0; has_magnitudes && row < features.rows(); ++row) put(features, row, group + 1, unreached);

    // Most reached nodes have no row. Listing the others without a branch saves a misprediction for each.
    Match* end = matches.data();
    const uint32_t* const slots = slots_.data();
    for (uint32_t i = 0; const NodeIndex node : scores.nodes) {
      const uint32_t row = slots[node] - 1;
      *end = {i++, row};
      end += row < kKnown - 1 ? 1 : 0;
    }
    for (const auto [i, row] : std::span(matches.data(), end)) {
      put(features, row, group, signed_sqrt(scores.values[i] * scale));
      if (has_magnitudes) put(features, row, group + 1, approximate_log(max(scores.values[i], Floats{}) + floor));
    }
    group += has_magnitudes ? 2 : 1;
  }
}

[[gnu::noinline]] void FeatureExtractor::write_node_features(std::span<const NodeIndex> targets,
                                                             Matrix& features) const {
  const LinkGraph& graph = index_.graph;
  const Floats node_features = node_features_of(graph, source_);
  const auto out_degree = static_cast<float>(source_.neighbors(graph, Traversal::kOut).size());
  for (size_t row = 0; row < targets.size(); ++row) {
    const NodeIndex target = targets[row];
    put(features, row, kSourceGroup, node_features);
    put(features, row, kTargetGroup, index_.node_features[target]);
    const bool reciprocal = graph.shape().directed && graph[Traversal::kOut].has_arc(target, source_.node);
    const Floats pair{out_degree, static_cast<float>(graph[Traversal::kIn].degree(target)),
                      static_cast<float>(graph.shape().side(target)), reciprocal ? 1.0F : 0.0F};
    put(features, row, kPairGroup, approximate_log(pair + 1));
  }
}

Matrix FeatureExtractor::graph_features(std::span<const NodeIndex> targets) {
  uint32_t groups = kSignalGroups;
  for (const Signal& signal : signals_) groups += signal.has_magnitudes ? 2 : 1;
  Matrix features = Matrix::zeros(targets.size(), 4 * groups);
  for (uint32_t row = 0; row < targets.size(); ++row) slots_[targets[row]] = row + 1;
  write_signal_features(features);
  for (const NodeIndex target : targets) slots_[target] = kFree;
  write_node_features(targets, features);
  return features;
}

[[gnu::noinline]] void FeatureExtractor::add_vector_features(std::span<const NodeIndex> targets,
                                                             Matrix& features) const {
  const LowRankProjection projection(index_.basis, source_.neighbors(index_.graph, Traversal::kOut));
  for (size_t row = 0; row < targets.size(); ++row) {
    const auto [entry, cosine] = projection.match(targets[row]);
    put(features, row, kBasisGroups, signed_sqrt(entry));
    put(features, row, kBasisGroups + 1, cosine);
  }
  const std::vector<Floats> similarities =
      vector_similarities(index_.vectors, source_.neighbors(index_.graph, Traversal::kAny), targets);
  for (size_t row = 0; row < targets.size(); ++row) put(features, row, kSimilarityGroup, similarities[row]);
}

Matrix FeatureExtractor::features(std::span<const NodeIndex> targets) {
  Matrix features = graph_features(targets);
  add_vector_features(targets, features);
  return features;
}

float prior_log_odds(std::span<const float> features, const GraphShape& shape) {
  const auto at = [&](size_t group, size_t lane) { return features[4 * group + lane]; };
  const float three_steps = at(kSignalGroups + 1, 2);
  const float popularity = at(kPairGroup, 1);
  if (shape.two_mode()) return 0.7F * three_steps + 0.1F * popularity - 2.5F;
  const float allocation = at(kSignalGroups + 3, 1);
  return 0.4F * allocation + 0.4F * three_steps + 0.1F * popularity - 2.5F;
}

}  // namespace n2v
