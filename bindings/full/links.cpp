#include "edge_operator.h"
#include "evaluate/edge_split.h"
#include "evaluate/link_prediction.h"
#include "jobs.h"

namespace n2v::bindings {

namespace {

using Numbers = std::vector<uint32_t>;

HeldOut hold_out(const Job& job, const EdgeList& edges, double fraction) {
  return hold_out_edges(edges, fraction, job);
}

NodePairs non_edges(const Job& job, const EdgeList& edges, const Numbers& types, uint32_t count) {
  return sample_non_edges(edges, types, count, job);
}

LinkEvaluation evaluate(const Job& job, const EdgeList& train, const LinkExamples& examples, NodeVectors nodes,
                        EdgeOperator op, double penalty) {
  return evaluate_links(train, examples, std::move(nodes), {op, penalty}, job);
}

PredictedLinks predict(const Job& job, const EdgeList& edges, const Numbers& types, NodeVectors nodes, Numbers sources,
                       uint32_t k, const std::vector<uint8_t>& filter, EdgeOperator op, double penalty) {
  const LinkOptions options{op, penalty};
  return predict_links(Graph(edges), types, std::move(nodes), std::move(sources), k, filter, options, job);
}

}  // namespace

EMSCRIPTEN_BINDINGS(links) {
  using emscripten::value_object;
  register_enum<EdgeOperator>();
  value_object<NodePairs>("NodePairs").field("sources", &NodePairs::sources).field("targets", &NodePairs::targets);
  value_object<HeldOut>("HeldOut").field("mask", &HeldOut::mask).field("limit", &HeldOut::limit);
  value_object<NodeVectors>("NodeVectors")
      .field("vectors", &NodeVectors::vectors)
      .field("context", &NodeVectors::context);
  value_object<LinkExamples>("LinkExamples")
      .field("trainNonEdges", &LinkExamples::train_non_edges)
      .field("testEdges", &LinkExamples::test_edges)
      .field("testNonEdges", &LinkExamples::test_non_edges);
  value_object<RankingQuality>("RankingQuality")
      .field("auc", &RankingQuality::auc)
      .field("averagePrecision", &RankingQuality::average_precision);
  value_object<LinkEvaluation>("LinkEvaluation")
      .field("vectors", &LinkEvaluation::vectors)
      .field("commonNeighbors", &LinkEvaluation::common_neighbors)
      .field("jaccard", &LinkEvaluation::jaccard)
      .field("adamicAdar", &LinkEvaluation::adamic_adar)
      .field("preferentialAttachment", &LinkEvaluation::preferential_attachment)
      .field("testEdges", &LinkEvaluation::test_edges)
      .field("testNonEdges", &LinkEvaluation::test_non_edges);
  value_object<PredictedLinks>("PredictedLinks")
      .field("pairs", &PredictedLinks::pairs)
      .field("scores", &PredictedLinks::scores);

  job<&hold_out>("holdOutEdges");
  job<&non_edges>("sampleNonEdges");
  job<&evaluate>("evaluateLinks");
  job<&predict>("predictLinks");
}

}  // namespace n2v::bindings
