#include "update/update.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "graph/transform.h"
#include "methods/rows.h"
#include "update/changes.h"
#include "update/crowding.h"
#include "update/predictor.h"

namespace n2v {
namespace {

using Mode = Predictor::Mode;

/// How many steps from the old nodes their vectors reach.
constexpr uint32_t kSweeps = 4;
constexpr uint32_t kDegreeClasses = 7;

Nodes members(const NodeSet& set, uint8_t value) {
  Nodes nodes;
  for (NodeIndex node = 0; node < set.size(); ++node) {
    if (set[node] == value) nodes.push_back(node);
  }
  return nodes;
}

class Updater {
 public:
  Updater(const EdgeList& edges, UpdateInput& input, const Matrix& features, const RegionOptions& options,
          const Job& job)
      : graph_(undirected_graph(limit_loops(edges, true))),
        input_(input),
        options_(options),
        layout_(graph_, input.vectors, input.groups),
        settled_(layout_.trained),
        placed_(settled_),
        changed_(settled_.size()),
        predictor_(graph_, features, layout_, settled_, job),
        result_{input.vectors, std::move(input.context), {}} {}

  Updated run(bool frozen, const Job& job) && {
    // A node that only fitted beside neighbours that have now moved, or that now has only new ones, shows up later.
    constexpr uint32_t kRounds = 3;
    job.report("placing", 0.1);
    if (!frozen && release(members(settled_, 1))) predictor_.refit();
    for (uint32_t round = 1;; ++round) {
      place(job.part(0.1 + 0.2 * (round - 1), 0.1 + 0.2 * round));
      if (frozen || round == kRounds || !release(touched())) break;
    }
    for (const NodeIndex node : moving_) changed_[node] = 1;
    const std::vector<float> shares = unpredicted_shares();
    sharpen(shares);
    individualize(shares, job.part(0.7, 0.95));
    if (!frozen) {
      shift(touched());
      for (const Pull& pull : pulls_of_new_edges(graph_, layout_.directions, settled_, job)) {
        turn(pull.node, pull.share, layout_.directions.row(pull.towards));
      }
    }
    if (result_.context.dimensions > 0) update_contexts(members(changed_, 1), job);
    job.offer_snapshot(1, [&] { return result_.vectors; });
    return std::move(result_);
  }

 private:
  /// The settled neighbours of the nodes that have been placed.
  [[nodiscard]] Nodes touched() const {
    NodeSet set(settled_.size());
    for (const NodeIndex node : moving_) {
      for (const NodeIndex other : graph_.neighbors(node)) set[other] = settled_[other];
    }
    return members(set, 1);
  }

  /// Nodes of one group and of about one degree fit about equally well.
  [[nodiscard]] uint32_t class_of(NodeIndex node) const {
    return layout_.group_of(node) * kDegreeClasses +
           std::min<uint32_t>(std::bit_width(graph_.degree(node) / 2), kDegreeClasses - 1);
  }

  void set_limits(std::span<const float> misfits) {
    constexpr size_t kLeastMembers = 50;
    std::vector<std::vector<double>> by_group(layout_.group_count());
    std::vector<std::vector<double>> by_class(by_group.size() * kDegreeClasses);
    for (const NodeIndex node : members(settled_, 1)) {
      if (misfits[node] < 0) continue;
      by_group[layout_.group_of(node)].push_back(misfits[node]);
      by_class[class_of(node)].push_back(misfits[node]);
    }
    for (size_t i = 0; i < by_class.size(); ++i) {
      limits_.push_back(misfit_limit(by_class[i].size() >= kLeastMembers ? by_class[i] : by_group[i / kDegreeClasses]));
    }
  }

  /// Unsettles those of `nodes` that fit badly, and worse than any neighbour, which may be the cause. The first call
  /// sets the limits. Returns whether there were any.
  bool release(const Nodes& nodes) {
    const std::vector<float> found = predictor_.misfits(nodes, placed_);
    std::vector<float> misfits(settled_.size());
    for (size_t i = 0; i < nodes.size(); ++i) misfits[nodes[i]] = graph_.degree(nodes[i]) > 0 ? found[i] : -1;
    if (limits_.empty()) set_limits(misfits);
    const size_t before = result_.moved.size();
    for (const NodeIndex node : nodes) {
      const auto is_worse = [&](NodeIndex other) {
        return std::pair(misfits[other], other) > std::pair(misfits[node], node);
      };
      if (misfits[node] <= limits_[class_of(node)] || std::ranges::any_of(graph_.neighbors(node), is_worse)) continue;
      settled_[node] = 0;
      result_.moved.push_back(node);
    }
    return result_.moved.size() > before;
  }

  /// Gives a direction to each unsettled node that has an edge or features.
  void place(const Job& job) {
    NodeSet anchors = settled_;
    moving_.clear();
    for (const NodeIndex node : members(settled_, 0)) {
      anchors[node] = predictor_.has_features(node) ? 1 : 0;
      if (graph_.degree(node) > 0 || anchors[node] != 0) moving_.push_back(node);
    }
    const Regions regions = embed_new_regions(graph_, moving_, anchors, kSweeps, options_, job.part(0, 0.5),
                                              [&] { return result_.vectors; });
    trust_ = regions.trust;
    placed_ = settled_;
    for (uint32_t sweep = 1; sweep <= kSweeps; ++sweep) {
      Matrix rows = predictor_.predict(moving_, placed_, Mode::kPlain);
      for (size_t i = 0; i < moving_.size(); ++i) {
        if (sweep < kSweeps && dot(rows.row(i), rows.row(i)) == 0) continue;
        scale(rows.row(i), regions.trust[i]);
        add_scaled(rows.row(i), 1 - regions.trust[i], regions.directions.row(i));
        placed_[moving_[i]] = normalize(rows.row(i)) > 0 ? 1 : 0;
        std::ranges::copy(rows.row(i), layout_.directions.row(moving_[i]).begin());
      }
      job.report("placing", 0.5 + 0.5 * sweep / kSweeps);
    }
  }

  /// For each placed node, the share of a trained direction's square that goes unpredicted around it.
  std::vector<float> unpredicted_shares() {
    constexpr float kUnknown = 0.2F;
    const Nodes around = touched();
    const std::vector<float> found = predictor_.misfits(around, settled_);
    std::vector<float> misfits(settled_.size(), -1);
    for (size_t i = 0; i < around.size(); ++i) misfits[around[i]] = std::min(found[i], 1.0F);
    std::vector<float> shares;
    for (const NodeIndex node : moving_) {
      float sum = 0;
      float count = 0;
      for (const NodeIndex other : graph_.neighbors(node)) {
        if (misfits[other] < 0) continue;
        sum += misfits[other] * (2 - misfits[other]);
        ++count;
      }
      shares.push_back(count > 0 ? sum / count : kUnknown);
    }
    return shares;
  }

  /// Turns the placed nodes by the difference that sharpening makes, but no further than predictions around them err.
  void sharpen(std::span<const float> unpredicted) {
    constexpr float kReach = 1.5F;
    const Matrix plain = predictor_.predict(moving_, placed_, Mode::kPlain);
    Matrix sharp = predictor_.predict(moving_, placed_, Mode::kSharpened);
    for (size_t i = 0; i < moving_.size(); ++i) {
      add_scaled(sharp.row(i), -1, plain.row(i));
      const double share = std::sqrt(ratio(kReach * unpredicted[i], dot(sharp.row(i), sharp.row(i))));
      const std::span<float> direction = layout_.directions.row(moving_[i]);
      add_scaled(direction, trust_[i] * static_cast<float>(std::min(1.0, share)), sharp.row(i));
      normalize(direction);
    }
  }

  /// Writes the placed nodes' vectors. A trained vector has a part that is its own, which no prediction has. Each gets
  /// a random one (stochastic regression imputation), and a larger one while they crowd each other's nearest.
  void individualize(std::span<const float> shares, const Job& job) {
    constexpr float kLeastFactor = 0.3F;
    constexpr float kUsualShare = 0.06F;
    constexpr float kLargestShare = 0.3F;
    constexpr float kLargestFactor = 64;
    constexpr int kBisections = 6;

    const uint32_t dimensions = layout_.directions.dimensions;
    Matrix own = Matrix::zeros(moving_.size(), dimensions);
    for (size_t i = 0; i < moving_.size(); ++i) {
      // Rows are reused from one update to the next, so the stream depends on the place too.
      const auto direction = layout_.directions.row(moving_[i]);
      Random random = job.random("own part", uint64_t{std::bit_cast<uint32_t>(direction[0])} << 32 | moving_[i]);
      for (float& value : own.row(i)) value = static_cast<float>(random.uniform() - 0.5);
      add_scaled(own.row(i), -dot(own.row(i), direction), direction);
      normalize(own.row(i));
    }
    const auto write = [&](const std::function<float(NodeIndex)>& factor_of) {
      for (size_t i = 0; i < moving_.size(); ++i) {
        const NodeIndex node = moving_[i];
        const float share = std::min(factor_of(node) * std::min(kLeastFactor * shares[i], kUsualShare), kLargestShare);
        const std::span<float> vector = result_.vectors.row(node);
        std::ranges::copy(layout_.directions.row(node), vector.begin());
        scale(vector, std::sqrt(1 - share));
        add_scaled(vector, std::sqrt(share), own.row(i));
        layout_.write_vector(node, vector, layout_.usual_length(node), vector);
      }
    };
    write([](NodeIndex) { return 1.0F; });
    if (moving_.size() < 4) return;
    const Crowding crowding(graph_, result_.vectors, moving_, settled_, job);
    std::array<float, Crowding::kTiers> low{};
    std::array<float, Crowding::kTiers> high{};
    for (uint32_t tier = 0; tier < Crowding::kTiers; ++tier) {
      low[tier] = 1;
      high[tier] = crowding.is_crowded(result_.vectors, tier) ? kLargestFactor : 1;
    }
    const auto middle = [&](uint32_t tier) { return std::sqrt(low[tier] * high[tier]); };
    for (int step = 0; step < kBisections && low != high; ++step) {
      write([&](NodeIndex node) { return middle(crowding.tier_of(node)); });
      for (uint32_t tier = 0; tier < Crowding::kTiers; ++tier) {
        const float tried = middle(tier);
        (crowding.is_crowded(result_.vectors, tier) ? low : high)[tier] = tried;
      }
    }
    write([&](NodeIndex node) { return high[crowding.tier_of(node)]; });
  }

  void turn(NodeIndex node, float share, std::span<const float> change) {
    layout_.turn(node, share, change, result_.vectors.row(node));
    changed_[node] = 1;
  }

  /// Turns each of `nodes` by half the difference that its placed neighbours make to its prediction: they were placed
  /// by it, and have come the other half of the way.
  void shift(const Nodes& nodes) {
    constexpr size_t kNodesAtOnce = 1 << 14;
    for (size_t first = 0; first < nodes.size(); first += kNodesAtOnce) {
      const Nodes part(&nodes[first], &nodes[first] + std::min(kNodesAtOnce, nodes.size() - first));
      const Matrix before = predictor_.predict(part, settled_, Mode::kPlain);
      Matrix after = predictor_.predict(part, placed_, Mode::kPlain);
      for (size_t i = 0; i < part.size(); ++i) {
        // A node that is nearer to the new prediction was trained on those edges.
        const auto own = layout_.directions.row(part[i]);
        if (dot(before.row(i), before.row(i)) == 0 || dot(own, after.row(i)) > dot(own, before.row(i))) continue;
        add_scaled(after.row(i), -1, before.row(i));
        turn(part[i], 0.5F, after.row(i));
      }
    }
  }

  /// Contexts are nearly a linear function of the vectors, and exactly one for a factorisation.
  void update_contexts(const Nodes& changed, const Job& job) {
    const uint32_t dimensions = result_.vectors.dimensions;
    const auto unit = static_cast<float>(ratio(1, mean_row_norm(input_.vectors)));
    const auto inputs_of = [&](const Matrix& vectors, const Nodes& nodes) {
      Matrix inputs{dimensions + 1, std::vector<float>(nodes.size() * (dimensions + 1), 1)};
      Matrix rows = gather(vectors, nodes);
      scale(rows.values, unit);
      paste_columns(rows, 0, inputs);
      return inputs;
    };
    for (uint32_t group = 0; group < layout_.group_count(); ++group) {
      const auto in_group = [&](Nodes nodes) {
        std::erase_if(nodes, [&](NodeIndex node) { return layout_.group_of(node) != group; });
        return nodes;
      };
      const Nodes nodes = in_group(changed);
      if (nodes.empty()) continue;
      const Nodes sample = spaced_sample(in_group(members(settled_, 1)), size_t{16} * std::max(dimensions, 64U));
      Matrix targets = gather(result_.context, sample);
      scale(targets.values, unit);
      const Ridge ridge = fit_ridge(inputs_of(input_.vectors, sample), targets, job);
      const Matrix before = row_products(inputs_of(input_.vectors, nodes), ridge.weights, job);
      const Matrix after = row_products(inputs_of(result_.vectors, nodes), ridge.weights, job);
      for (size_t i = 0; i < nodes.size(); ++i) {
        const std::span<float> context = result_.context.row(nodes[i]);
        if (settled_[nodes[i]] == 0) {
          std::ranges::fill(context, 0);
        } else {
          add_scaled(context, -1 / unit, before.row(i));
        }
        if (unit > 0) add_scaled(context, 1 / unit, after.row(i));
      }
    }
  }

  const Graph graph_;
  const UpdateInput& input_;
  const RegionOptions& options_;
  Layout layout_;
  /// The old nodes that keep their places.
  NodeSet settled_;
  /// Those, and the others that have a direction by now.
  NodeSet placed_;
  /// The nodes whose vectors have been written.
  NodeSet changed_;
  /// The unsettled nodes that can be placed.
  Nodes moving_;
  /// For each of those, as in `Regions`.
  std::vector<float> trust_;
  /// By class.
  std::vector<float> limits_;
  Predictor predictor_;
  Updated result_;
};

}  // namespace

Updated update_embedding(const EdgeList& edges, UpdateInput input, bool frozen, const RegionOptions& options,
                         const Job& job) {
  constexpr double kBytesPerValue = 6 * sizeof(float);
  require_memory(kBytesPerValue * edges.node_count * input.vectors.dimensions, "Use fewer nodes or dimensions.");
  std::vector<bool> known(edges.node_count);
  const Matrix features =
      input.features.nodes.empty()
          ? Matrix{}
          : prepare_features(std::move(input.features), input.vectors.dimensions, known, job.part(0, 0.1));
  return Updater(edges, input, features, options, job).run(frozen, job);
}

}  // namespace n2v
