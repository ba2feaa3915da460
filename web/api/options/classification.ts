import * as v from "valibot";
import type { NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { runEntries } from "../../options/run.js";
import { choice, custom, flag, integer, number } from "../../options/schema.js";

export const classifierEntries = {
  classifier: v.optional(
    choice(["logistic", "mlp"], { help: "One-vs-rest logistic regression, or a network with one hidden layer." }),
    "logistic",
  ),
  hiddenUnits: v.optional(integer({ min: 1, max: 4096, help: "The width of the network's hidden layer." }), 100),
  penalty: v.optional(number({ min: 1e-6, max: 1e6, help: "Shrinks the classifier: scikit-learn's 1 / C." }), 1),
  rescale: v.optional(flag({ help: "First centre the vectors and give them one length." }), false),
};

export const classifySchema = v.strictObject({ ...classifierEntries, ...runEntries });
export type ClassifyOptions = v.InferInput<typeof classifySchema>;

export const protocolEntries = {
  trainFraction: v.optional(number({ min: 0.001, max: 0.999, help: "The share of labels to learn from." }), 0.5),
  repeats: v.optional(integer({ min: 1, max: 10_000, help: "Random splits to average over." }), 10),
  ...classifierEntries,
};

export const evaluateClassificationSchema = v.strictObject({
  ...protocolEntries,
  countUntrained: v.optional(
    flag({ help: "Count the labels of untrained nodes as missed, so that methods are scored on the same nodes." }),
    false,
  ),
  splits: v.optional(
    custom<readonly Iterable<NodeId>[]>(
      (value) => Array.isArray(value) && value.length > 0 && value.every(isIterable),
      "an array of lists of ids",
      "Your own splits, each as the nodes to learn from.",
    ),
  ),
  ...runEntries,
});
export type EvaluateClassificationOptions = v.InferInput<typeof evaluateClassificationSchema>;
