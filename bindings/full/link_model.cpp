#include "links/link_model.h"

#include <memory>

#include "edge_operator.h"
#include "jobs.h"
#include "links/recall.h"

namespace n2v::bindings {
namespace {

using Numbers = std::vector<uint32_t>;
using Flags = std::vector<uint8_t>;

/// The model that was last fitted or loaded. web/api/link-model.ts sends it again when the worker has another, or none.
std::unique_ptr<LinkModel> model;

LinkParameters fit(const Job& job, const EdgeList& edges, Numbers types) {
  model.reset();
  LinkParameters parameters = fit_links(LinkSpace(edges, types), job);
  model = std::make_unique<LinkModel>(edges, std::move(types), parameters);
  return parameters;
}

bool load(const Job& /*job*/, const EdgeList& edges, Numbers types, LinkParameters parameters) {
  model.reset();
  model = std::make_unique<LinkModel>(edges, std::move(types), std::move(parameters));
  return true;
}

PredictedLinks rank(const Job& job, Numbers sources, bool overall, uint32_t k, const Flags& filter) {
  return overall ? model->predict_overall(std::move(sources), k, filter, job) : model->predict(sources, k, filter, job);
}

PredictedLinks predict_for(const Job& /*job*/, const Numbers& basket, uint32_t k, const Flags& filter) {
  return model->predict_for(basket, k, filter);
}

std::vector<double> score(const Job& job, const NodePairs& pairs) {
  return model->score(pairs, job);
}

PredictedLinks explain(const Job& /*job*/, NodeIndex source, NodeIndex target, uint32_t k) {
  return model->explain(source, target, k);
}

RankingEvaluation evaluate(const Job& job, const NodePairs& held_out, uint32_t k) {
  return evaluate_ranking(*model, held_out_graph(model->space().graph(), held_out), k, job);
}

TopQuality evaluate_lists(const Job& job, const EdgeList& train, const Numbers& types, const NodePairs& held_out,
                          NodeVectors nodes, uint32_t k, EdgeOperator op, double penalty) {
  const LinkSpace space(train, types);
  const Graph wanted = held_out_graph(space.graph(), held_out);
  const Numbers sources = test_sources(wanted, space.shape(), job);
  const PredictedLinks links =
      predict_links(space.graph(), types, std::move(nodes), sources, k, {}, {op, penalty}, job);
  return top_quality(links.pairs, sources, wanted, k);
}

}  // namespace

EMSCRIPTEN_BINDINGS(link_model) {
  using emscripten::value_object;
  value_object<LinkParameters>("LinkParameters")
      .field("basis", &LinkParameters::basis)
      .field("vectors", &LinkParameters::vectors)
      .field("ranker", &LinkParameters::ranker);
  value_object<TopQuality>("TopQuality")
      .field("recall", &TopQuality::recall)
      .field("precision", &TopQuality::precision)
      .field("ndcg", &TopQuality::ndcg);
  value_object<RankingEvaluation>("RankingEvaluation")
      .field("model", &RankingEvaluation::model)
      .field("popular", &RankingEvaluation::popular)
      .field("resourceAllocation", &RankingEvaluation::resource_allocation)
      .field("threeStep", &RankingEvaluation::three_step)
      .field("sources", &RankingEvaluation::sources);

  job<&fit>("fitLinks");
  job<&load>("loadLinks");
  job<&rank>("rankLinks");
  job<&predict_for>("predictForBasket");
  job<&score>("scoreLinks");
  job<&explain>("explainLink");
  job<&evaluate_lists>("evaluateVectorLists");
  job<&evaluate>("evaluateRanking");
}

}  // namespace n2v::bindings
