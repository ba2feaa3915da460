#include "analysis/clustering.h"
#include "analysis/neighbors.h"
#include "analysis/pca.h"
#include "analysis/umap.h"
#include "evaluate/classification.h"
#include "evaluate/metrics.h"
#include "jobs.h"

namespace n2v::bindings {

template <>
struct Names<Metric> {
  static constexpr auto kAll = std::to_array<Name<Metric>>(
      {{"cosine", Metric::kCosine}, {"dot", Metric::kDot}, {"euclidean", Metric::kEuclidean}});
};

namespace {

/// The rows of an embedding that take part.
struct Selection {
  Matrix vectors;
  std::vector<uint32_t> rows;
  /// Whether only their directions count.
  bool unit_length = false;
};

Matrix points_of(Selection selection) {
  const bool whole = selection.rows == indices(selection.vectors.rows());
  Matrix points = whole ? std::move(selection.vectors) : gather(selection.vectors, selection.rows);
  if (selection.unit_length) set_norms(points, 1);
  require_moderate(points);
  return points;
}

/// Exposes a function whose first argument is the selected rows, and whose last is the job.
template <auto Function, class... Arguments>
auto on_selection(const Job& job, Selection selection, Arguments... arguments) {
  Matrix points = points_of(std::move(selection));
  return Function(std::move(points), arguments..., job);
}

Agreement agreement(const Job& /*job*/, const std::vector<uint32_t>& a, const std::vector<uint32_t>& b) {
  return partition_agreement(a, b);
}

double graph_modularity(const Job& /*job*/, const EdgeList& edges, const std::vector<uint32_t>& groups) {
  return modularity(Graph(edges), groups);
}

std::vector<uint32_t> shuffled(const Job& job, uint32_t count) {
  return sample_indices(count, count, job.random("shuffled"));
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  using emscripten::value_object;
  value_object<Selection>("Selection")
      .field("vectors", &Selection::vectors)
      .field("rows", &Selection::rows)
      .field("unitLength", &Selection::unit_length);

  register_enum<Metric>();
  value_object<Neighbors>("Neighbors")
      .field("k", &Neighbors::k)
      .field("rows", &Neighbors::rows)
      .field("scores", &Neighbors::scores);
  job<&on_selection<&nearest_neighbors, uint32_t, Metric, bool>>("nearestNeighbors");
  job<&on_selection<&outlier_scores, uint32_t>>("outlierScores");

  value_object<Projection>("Projection")
      .field("coordinates", &Projection::coordinates)
      .field("explainedVariance", &Projection::explained_variance);
  value_object<UmapOptions>("UmapOptions")
      .field("dimensions", &UmapOptions::dimensions)
      .field("neighbors", &UmapOptions::neighbors)
      .field("minDistance", &UmapOptions::min_distance)
      .field("epochs", &UmapOptions::epochs);
  job<&on_selection<&principal_components, uint32_t>>("pca");
  job<&on_selection<&umap, const UmapOptions&>>("umap");

  value_object<ClusterOptions>("ClusterOptions")
      .field("k", &ClusterOptions::k)
      .field("maxK", &ClusterOptions::max_k)
      .field("restarts", &ClusterOptions::restarts);
  value_object<Partition>("Partition")
      .field("assignments", &Partition::assignments)
      .field("centers", &Partition::centers)
      .field("inertia", &Partition::inertia);
  value_object<Clustering>("Clustering")
      .field("partition", &Clustering::partition)
      .field("silhouette", &Clustering::silhouette);
  value_object<Agreement>("Agreement").field("nmi", &Agreement::nmi).field("ari", &Agreement::ari);
  job<&on_selection<&cluster, const ClusterOptions&>>("cluster");
  job<&agreement>("agreement");
  job<&graph_modularity>("modularity");

  value_object<LabelSets>("LabelSets")
      .field("classCount", &LabelSets::class_count)
      .field("multiLabel", &LabelSets::multi_label)
      .field("offsets", &LabelSets::offsets)
      .field("classes", &LabelSets::classes);
  value_object<ClassifierOptions>("ClassifierOptions")
      .field("hiddenUnits", &ClassifierOptions::hidden_units)
      .field("penalty", &ClassifierOptions::penalty)
      .field("rescale", &ClassifierOptions::rescale);
  value_object<Splits>("Splits").field("trainCounts", &Splits::train_counts).field("orders", &Splits::orders);
  value_object<F1Scores>("F1Scores")
      .field("micro", &F1Scores::micro)
      .field("macro", &F1Scores::macro)
      .field("predictedMicro", &F1Scores::predicted_micro)
      .field("predictedMacro", &F1Scores::predicted_macro);
  value_object<Predictions>("Predictions")
      .field("probabilities", &Predictions::probabilities)
      .field("labels", &Predictions::labels);
  job<&on_selection<&classify, const LabelSets&, const ClassifierOptions&>>("classify");
  job<&on_selection<&evaluate_classification, const LabelSets&, const Splits&, const ClassifierOptions&>>(
      "evaluateClassification");
  job<&shuffled>("shuffled");
}

}  // namespace n2v::bindings
