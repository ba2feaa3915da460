/** The exports for analysing vectors and ranking links. */
export type { Label, Labels, LeftOut } from "../model/labels.js";
export type { LinkModelData } from "../model/link-model-data.js";
export type {
  EdgeOperator,
  EdgeVectorOptions,
  Metric,
  MostSimilarOptions,
  PoolOptions,
  SimilarityOptions,
} from "../options/similarity.js";
export {
  type Classification,
  type ClassificationEvaluation,
  classify,
  evaluateClassification,
  type F1,
  type Prediction,
} from "./classify.js";
export { type Clustering, type ClusteringEvaluation, cluster, evaluateClustering } from "./cluster.js";
export { exportLinkModel, readLinkModel } from "./link-files.js";
export type { PredictedLink } from "./link-lists.js";
export { fitLinks, LinkModel, type ScoredNode } from "./link-model.js";
export { evaluateLinkRanking, type LinkRanking, type TopQuality } from "./link-ranking.js";
export {
  evaluateLinkPrediction,
  evaluateSplit,
  type LinkEvaluation,
  type LinkPredictionOptions,
  type RankingQuality,
} from "./links.js";
export { type NearestNeighbors, nearestNeighbors, type OutlierScores, outlierScores } from "./neighbors.js";
export type {
  ClusterOptions,
  EvaluateClusteringOptions,
  NearestNeighborsOptions,
  OutlierOptions,
  PcaOptions,
  ProjectOptions,
} from "./options/analysis.js";
export type { ClassifyOptions, EvaluateClassificationOptions } from "./options/classification.js";
export type { TunedOptions, TuningGrid, TuningObjective } from "./options/experiments.js";
export type {
  EvaluateSplitOptions,
  ExplainOptions,
  FitAndPredictOptions,
  LinkOperator,
  LinkRankingOptions,
  PredictForOptions,
  PredictLinksOptions,
  PredictOptions,
  ScoreOptions,
  SplitEdgesOptions,
} from "./options/links.js";
export { predictLinks } from "./predict-links.js";
export { type Projection, project } from "./project.js";
export { evaluateRobustness, type Robustness, type RobustnessOptions, type RobustnessPoint } from "./robustness.js";
export { type EdgeSplit, type IdPair, splitEdges } from "./split-edges.js";
export { type Trial, type TuneOptions, type Tuning, tune } from "./tune.js";
