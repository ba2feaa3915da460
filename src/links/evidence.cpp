#include "links/evidence.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <utility>

#include "links/likeness.h"
#include "links/low_rank.h"

namespace n2v {
namespace {

// A row of features is made of groups of four: the source's traits, the target's, two of the basis, one of likeness,
// one about the pair, then one or two for each signal.
constexpr size_t kSourceGroup = 0;
constexpr size_t kTargetGroup = 1;
constexpr size_t kBasisGroups = 2;
constexpr size_t kLikenessGroup = 4;
constexpr size_t kPairGroup = 5;
constexpr size_t kSignalGroups = 6;

void put(Matrix& features, size_t row, size_t group, Floats values) {
  std::memcpy(&features.row(row)[4 * group], &values, sizeof values);
}

/// Within 0.06 of the natural logarithm of positive numbers, and rising with them.
Floats rough_log(Floats values) {
  return (to_floats(to_bits(values)) - 0x7Fp23F) * (std::numbers::ln2_v<float> * 0x1p-23F);
}

Floats signed_root(Floats values) {
  return values / sqrt(max(values, -values) + 1e-4F);
}

Floats traits_of(const LinkGraph& graph, Source source) {
  const std::span<const NodeIndex> neighbors = source.neighbors(graph, Way::kAny);
  const auto degree = static_cast<float>(neighbors.size());
  float damping = 0;
  for (const NodeIndex neighbor : neighbors) damping += graph[Way::kAny].damping[neighbor];
  // The mean weight starts from one edge of the usual weight.
  double weight = 1;
  double count = 1;
  for (const Way way : {Way::kWeightedOut, Way::kWeightedIn}) {
    if (!graph.shape().weighted || source.node == Source::kNew) break;
    for (const double each : graph[way].weights(source.node)) weight += each;
    count += graph[way].degree(source.node);
  }
  return Floats{std::log(degree + 1), 1 / std::sqrt(degree + 1), damping / std::max(degree, 1.0F),
                static_cast<float>(weight / count)};
}

}  // namespace

LinkIndex::LinkIndex(LinkGraph graph, Matrix basis, const Matrix& vectors)
    : graph(std::move(graph)), similar(this->graph), basis(std::move(basis)), vectors(vectors), traits(vectors.rows()) {
  for (NodeIndex node = 0; node < traits.size(); ++node) traits[node] = traits_of(this->graph, {node});
}

LinkIndex::~LinkIndex() = default;

Evidence& LinkIndex::evidence(unsigned thread) {
  const std::scoped_lock lock(mutex_);
  if (thread >= evidence_.size()) evidence_.resize(thread + 1);
  if (!evidence_[thread]) evidence_[thread] = std::make_unique<Evidence>(*this);
  return *evidence_[thread];
}

Evidence::Evidence(LinkIndex& index)
    : index_(index), sums_(index.graph.node_count()), slots_(index.graph.node_count()) {}

[[gnu::noinline]] void Evidence::gather(Source source) {
  source_ = source;
  for (const NodeIndex node : known_) slots_[node] = kFree;
  const std::span<const NodeIndex> targets = source.neighbors(index_.graph, Way::kOut);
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

[[gnu::noinline]] std::vector<NodeIndex> Evidence::candidates(const Targets& targets, size_t least) {
  const std::span<const uint8_t> allowed = targets.flags;
  constexpr size_t kPopular = 10;
  constexpr size_t kMostReturned = 200;
  std::vector<NodeIndex> chosen;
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
  const std::span<const NodeIndex> followers = source_.neighbors(index_.graph, Way::kIn);
  for (const NodeIndex node : followers.first(std::min(followers.size(), kMostReturned))) choose(node);

  least = std::max(least, chosen.size() + kPopular);
  for (const NodeIndex node : targets.by_popularity) {
    if (chosen.size() >= least) break;
    choose(node);
  }
  for (const NodeIndex node : chosen) slots_[node] = kFree;
  return chosen;
}

[[gnu::noinline]] void Evidence::describe_signals(Matrix& features) const {
  size_t group = kSignalGroups;
  for (size_t s = 0; s < signals_.size(); ++s) {
    const auto& [scores, candidates, sized] = signals_[s];
    const Floats floor = best_[s] * 1e-3F + 1e-7F;
    const Floats scale = 1 / best_[s];
    for (size_t row = 0; sized && row < features.rows(); ++row) put(features, row, group + 1, rough_log(floor));
    for (size_t i = 0; i < scores.nodes.size(); ++i) {
      const uint32_t row = slots_[scores.nodes[i]] - 1;
      if (row >= kKnown - 1) continue;
      put(features, row, group, signed_root(scores.values[i] * scale));
      if (sized) put(features, row, group + 1, rough_log(max(scores.values[i], Floats{}) + floor));
    }
    group += sized ? 2 : 1;
  }
}

[[gnu::noinline]] void Evidence::describe_nodes(std::span<const NodeIndex> targets, Matrix& features) const {
  const LinkGraph& graph = index_.graph;
  const Profile profile(graph, index_.basis, source_);
  const Floats traits = traits_of(graph, source_);
  const std::vector<Floats> alike = likeness(index_.vectors, source_.neighbors(graph, Way::kAny), targets);
  const auto out_degree = static_cast<float>(source_.neighbors(graph, Way::kOut).size());
  for (size_t row = 0; row < targets.size(); ++row) {
    const NodeIndex target = targets[row];
    put(features, row, kSourceGroup, traits);
    put(features, row, kTargetGroup, index_.traits[target]);
    const auto [entry, cosine] = profile.match(target);
    put(features, row, kBasisGroups, signed_root(entry));
    put(features, row, kBasisGroups + 1, cosine);
    put(features, row, kLikenessGroup, alike[row]);
    const bool returned = graph.shape().directed && graph[Way::kOut].has_arc(target, source_.node);
    const Floats pair{out_degree, static_cast<float>(graph[Way::kIn].degree(target)),
                      static_cast<float>(graph.shape().side(target)), returned ? 1.0F : 0.0F};
    put(features, row, kPairGroup, rough_log(pair + 1));
  }
}

Matrix Evidence::features(std::span<const NodeIndex> targets) {
  uint32_t groups = kSignalGroups;
  for (const Signal& signal : signals_) groups += signal.sized ? 2 : 1;
  Matrix features = Matrix::zeros(targets.size(), 4 * groups);
  for (uint32_t row = 0; row < targets.size(); ++row) slots_[targets[row]] = row + 1;
  describe_signals(features);
  for (const NodeIndex target : targets) slots_[target] = kFree;
  describe_nodes(targets, features);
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
