import * as v from "valibot";
import type { NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { runEntries } from "../../options/run.js";
import { choice, custom, flag, integer, number, type OptionsOf } from "../../options/schema.js";

export const classifierEntries = {
  classifier: v.optional(
    choice(["logistic", "mlp"], {
      help: "The classifier: one-vs-rest logistic regression, or a multilayer perceptron (mlp) with one hidden layer.",
    }),
    "logistic",
  ),
  hiddenUnits: v.optional(
    integer({
      min: 1,
      max: 4096,
      requires: { classifier: "mlp" },
      help: `The number of units in the perceptron's hidden layer. Raising it lets the classifier fit more complex
        boundaries, and takes longer.`,
    }),
    100,
  ),
  penalty: v.optional(
    number({
      min: 1e-6,
      max: 1e6,
      help: `The strength of the classifier's L2 regularisation, which is 1 / C in scikit-learn. Raising it makes the
        weights smaller and overfitting less likely.`,
    }),
    1,
  ),
  rescale: v.optional(
    flag({
      help: `Centre the vectors and scale them all to the same length before fitting. Use it to compare methods whose
        vectors differ in length.`,
    }),
    false,
  ),
};

export const classifySchema = v.strictObject({ ...classifierEntries, ...runEntries });
export type ClassifyOptions = OptionsOf<typeof classifySchema>;

export const protocolEntries = {
  trainFraction: v.optional(
    number({
      min: 0.001,
      max: 0.999,
      help: "The fraction of the labelled nodes that the classifier is trained on. The others are the test set.",
    }),
    0.5,
  ),
  repeats: v.optional(
    integer({ min: 1, max: 10_000, help: "The number of random train/test splits whose scores are averaged." }),
    10,
  ),
  ...classifierEntries,
};

export const evaluateClassificationSchema = v.strictObject({
  ...protocolEntries,
  countUntrained: v.optional(
    flag({
      help: `Count the labels of untrained nodes as wrong predictions instead of leaving those nodes out, so that
        different methods are scored on the same nodes.`,
    }),
    false,
  ),
  splits: v.optional(
    custom<readonly Iterable<NodeId>[]>(
      (value) => Array.isArray(value) && value.length > 0 && value.every(isIterable),
      "an array of lists of ids",
      `Your own train/test splits, each given as the ids of its training nodes. They take the place of trainFraction
        and repeats. By default, the splits are random.`,
    ),
  ),
  ...runEntries,
});
export type EvaluateClassificationOptions = OptionsOf<typeof evaluateClassificationSchema>;
