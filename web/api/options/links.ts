import * as v from "valibot";
import type { NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { runEntries } from "../../options/run.js";
import { callback, choice, custom, integer, number, withDefault } from "../../options/schema.js";
import { EDGE_OPERATORS } from "../../options/similarity.js";
import { classifierEntries } from "./classification.js";

export const LINK_OPERATORS = [...EDGE_OPERATORS, "dot"] as const;
export type LinkOperator = (typeof LINK_OPERATORS)[number];

export const scoringEntries = {
  operator: v.optional(
    choice(LINK_OPERATORS, { help: "The edge vector to learn from. dot learns nothing and multiplies the vectors." }),
    "hadamard",
  ),
  penalty: classifierEntries.penalty,
};

export const splitEdgesSchema = v.strictObject({
  testFraction: v.optional(number({ min: 0.0001, max: 0.99, help: "The share to hold out for the test." }), 0.2),
  ...runEntries,
});
export type SplitEdgesOptions = v.InferInput<typeof splitEdgesSchema>;

export const evaluateSplitSchema = v.strictObject({ ...scoringEntries, ...runEntries });
export type EvaluateSplitOptions = v.InferInput<typeof evaluateSplitSchema>;

/** `evaluateLinkPrediction` also takes the options of `embed`. */
export const linkPredictionSchema = v.strictObject({ ...splitEdgesSchema.entries, ...scoringEntries });

const count = (help: string) => v.optional(integer({ min: 1, max: 2 ** 31, help }), 10);

export const linkRankingSchema = v.strictObject({
  k: withDefault(count("How many links from each node count as its list."), 20),
  ...splitEdgesSchema.entries,
});
export type LinkRankingOptions = v.InferInput<typeof linkRankingSchema>;

export const predictForSchema = v.strictObject({
  k: count("How many links, overall or for each given node."),
  filter: v.optional(
    callback<(id: string, type: string | undefined) => boolean>("Only targets that it accepts compete for the top k."),
  ),
  ...runEntries,
});
export type PredictForOptions = v.InferInput<typeof predictForSchema>;

export const predictSchema = v.strictObject({
  ...predictForSchema.entries,
  nodes: v.optional(custom<Iterable<NodeId>>(isIterable, "a list of ids", "The nodes to find links from.")),
});
export type PredictOptions = v.InferInput<typeof predictSchema>;

export const explainSchema = v.strictObject({ k: withDefault(count("How many nodes to name."), 3), ...runEntries });
export type ExplainOptions = v.InferInput<typeof explainSchema>;

export const predictLinksSchema = v.strictObject({
  ...predictSchema.entries,
  operator: v.optional(
    choice(LINK_OPERATORS, { help: "Rank by the given vectors alone, with a classifier on this edge vector." }),
  ),
  penalty: classifierEntries.penalty,
});
export type PredictLinksOptions = v.InferInput<typeof predictLinksSchema>;
