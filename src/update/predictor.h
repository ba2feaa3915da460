// What a node's neighbours and features say of its direction, learned from the nodes that have one.
#pragma once

#include <optional>
#include <vector>

#include "methods/ridge.h"
#include "update/layout.h"

namespace n2v {

/// A linear map from the mean of a node's neighbours, and its features, to its own direction. It starts from the mean
/// itself, and the regression learns how the method that made the vectors departs from that. There is one map for each
/// group and each choice of inputs, fitted when it is first needed.
class Predictor {
 public:
  /// `features` has rows about 1 long, zeros for nodes without any, or no columns. The maps are fitted on the `settled`
  /// nodes, as they then are. The references must outlive this.
  Predictor(const Graph& graph, const Matrix& features, const Layout& layout, const NodeSet& settled, const Job& job);

  enum class Mode : uint8_t {
    kPlain,
    /// For nodes that the maps were fitted on: as if each had been left out of the fit.
    kLeftOut,
    /// For nodes that took no part in training. A trained node has drawn its neighbours towards itself, so their mean
    /// holds more of what is particular to it. The map's stretch is applied twice to make up for that.
    kSharpened,
  };

  /// A unit row for each of `nodes`, from its neighbours among `sources`. It is zeros if there is nothing to go by.
  Matrix predict(const Nodes& nodes, const NodeSet& sources, Mode mode);

  /// 1 minus the cosine of each node's direction and its prediction, or -1 if it has none.
  std::vector<float> misfits(const Nodes& nodes, const NodeSet& sources);

  /// Forgets the maps, so that they are fitted on the nodes that are settled now.
  void refit();

  [[nodiscard]] bool has_features(NodeIndex node) const { return has_features_[node] != 0; }

 private:
  struct Map {
    Ridge ridge;
    /// `ridge.weights`, with the neighbours' part stretched again. Empty until it is needed.
    Matrix sharpened;
    /// Whether it was fitted on so few nodes that each has a marked effect on its own prediction.
    bool is_small;
  };

  [[nodiscard]] uint32_t inputs_of(NodeIndex node, const NodeSet& sources) const;
  [[nodiscard]] Matrix gather_inputs(const Nodes& nodes, const NodeSet& sources, uint32_t inputs) const;
  Map& map_for(uint32_t kind);
  Matrix apply(uint32_t kind, const Nodes& nodes, const NodeSet& sources, Mode mode);

  const Graph& graph_;
  const Matrix& features_;
  const Layout& layout_;
  const NodeSet& settled_;
  Job job_;
  NodeSet has_features_;
  /// By kind: 4 × group + inputs.
  std::vector<std::optional<Map>> maps_;
};

}  // namespace n2v
