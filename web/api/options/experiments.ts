/** `tune` and `evaluateRobustness`, which also take the options of `embed`. */
import * as v from "valibot";
import type { Labels } from "../../model/labels.js";
import { runEntries } from "../../options/run.js";
import { choice, custom, isListOf, list } from "../../options/schema.js";
import { protocolEntries } from "./classification.js";
import { linkPredictionSchema, linkRankingSchema } from "./links.js";

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;

export const tuneSchema = v.strictObject({
  labels: v.optional(custom<Labels>(isObject, "a Map or object", "What to predict. By default, held-out edges.")),
  grid: v.optional(
    custom<Readonly<Record<string, readonly unknown[]>>>(
      (value) => isObject(value) && Object.values(value).every(isFilled),
      "an object of arrays, such as { q: [0.5, 2] }",
      "The values to try for each option. By default the method's own grid, such as p and q from 0.25 to 4.",
    ),
  ),
  objective: v.optional(
    choice(["macroF1", "microF1", "auc", "averagePrecision", "recall", "precision", "ndcg"], {
      help: "What to raise. By default macroF1, or auc. The last three are of each node's top k links.",
    }),
  ),
  ...protocolEntries,
  ...linkPredictionSchema.entries,
  k: linkRankingSchema.entries.k,
});

export const robustnessSchema = v.strictObject({
  change: v.optional(choice(["remove", "add"], { help: "Whether edges go missing or false ones appear." }), "remove"),
  fractions: v.optional(
    list<readonly number[]>((value) => isListOf(value, (item) => typeof item === "number" && item >= 0 && item <= 1), {
      items: "number",
      expected: "an array of numbers from 0 to 1",
      help: "The shares of the edges to remove or add.",
    }),
    [0, 0.1, 0.2, 0.3, 0.4, 0.5],
  ),
  ...protocolEntries,
  ...runEntries,
});
