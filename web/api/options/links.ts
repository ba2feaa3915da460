import * as v from "valibot";
import type { NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { progressEntries, runEntries } from "../../options/run.js";
import {
  callback,
  choice,
  custom,
  integer,
  number,
  type OptionsOf,
  unlisted,
  withDefault,
} from "../../options/schema.js";
import { EDGE_OPERATORS } from "../../options/similarity.js";
import { classifierEntries } from "./classification.js";

export const LINK_OPERATORS = [...EDGE_OPERATORS, "dot"] as const;
/** An `EdgeOperator`, or "dot" to score an edge by the dot product. */
export type LinkOperator = (typeof LINK_OPERATORS)[number];

export const scoringEntries = {
  operator: v.optional(
    choice(LINK_OPERATORS, {
      help: `How two nodes' vectors are combined into the features of a link classifier. With dot there is no
        classifier, and the score is their dot product.`,
    }),
    "hadamard",
  ),
  penalty: classifierEntries.penalty,
};

const { seed, threads, signal } = runEntries;
const testFraction = v.optional(
  number({
    min: 0.0001,
    max: 0.99,
    help: `The fraction of the data that is held out for testing. A sparse graph may give fewer edges than this,
      because every component is kept connected.`,
  }),
  0.2,
);

export const splitEdgesSchema = v.strictObject({
  testFraction,
  seed,
  ...progressEntries,
  ...unlisted({ threads }),
});
export type SplitEdgesOptions = OptionsOf<typeof splitEdgesSchema>;

export const evaluateSplitSchema = v.strictObject({ ...scoringEntries, ...runEntries });
export type EvaluateSplitOptions = OptionsOf<typeof evaluateSplitSchema>;

/** `evaluateLinkPrediction` also takes the options of `embed`. */
export const linkPredictionSchema = v.strictObject({ testFraction, ...scoringEntries, ...runEntries });
export type LinkPredictionOwnOptions = OptionsOf<typeof linkPredictionSchema>;

const count = (help: string) => v.optional(integer({ min: 1, max: 2 ** 31, help }), 10);

export const linkRankingSchema = v.strictObject({
  k: withDefault(
    count("The length of each node's list of suggested links, at which recall, precision and NDCG are measured."),
    20,
  ),
  testFraction,
  ...runEntries,
});
export type LinkRankingOptions = OptionsOf<typeof linkRankingSchema>;

export const predictForSchema = v.strictObject({
  k: count("The number of suggestions to return."),
  filter: v.optional(
    callback<(id: string, type: string | undefined) => boolean>(
      "A test of each candidate target's id and type. It is applied before the top k are chosen.",
    ),
  ),
  signal,
});
export type PredictForOptions = OptionsOf<typeof predictForSchema>;

export const predictSchema = v.strictObject({
  k: count("The number of links to return: per node if nodes are given, and otherwise in total."),
  filter: predictForSchema.entries.filter,
  nodes: v.optional(
    custom<Iterable<NodeId>>(
      isIterable,
      "a list of ids",
      "The nodes to suggest links for. By default, the best links in the whole graph are returned.",
    ),
  ),
  threads,
  ...progressEntries,
});
export type PredictOptions = OptionsOf<typeof predictSchema>;

export const scoreSchema = v.strictObject({ threads, ...progressEntries });
export type ScoreOptions = OptionsOf<typeof scoreSchema>;

export const explainSchema = v.strictObject({
  k: withDefault(count("The largest number of neighbours to return."), 3),
  signal,
});
export type ExplainOptions = OptionsOf<typeof explainSchema>;

export const fitAndPredictSchema = v.strictObject({ ...predictSchema.entries, seed });
export type FitAndPredictOptions = OptionsOf<typeof fitAndPredictSchema>;

export const predictLinksSchema = v.strictObject({
  ...fitAndPredictSchema.entries,
  operator: v.optional(
    choice(LINK_OPERATORS, {
      help: `Rank links by the embedding alone, with a classifier on two nodes' vectors combined in this way. By
        default, links are ranked by the model of fitLinks, unless penalty is given, which implies hadamard.`,
    }),
  ),
  penalty: classifierEntries.penalty,
});
export type PredictLinksOptions = OptionsOf<typeof predictLinksSchema>;
