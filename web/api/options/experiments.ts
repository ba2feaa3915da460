/** `tune` and `evaluateRobustness`, which also take the options of `embed`. */

import * as v from "valibot";
import type { MethodName } from "../../model/embedding-data.js";
import type { Labels } from "../../model/labels.js";
import { type RunOptions, runEntries } from "../../options/run.js";
import { choice, custom, isListOf, list, type OptionsOf } from "../../options/schema.js";
import type { BaseName } from "../methods/harp.js";
import type { MethodOptions } from "../methods/registry.js";
import { type ClassifyOptions, protocolEntries } from "./classification.js";
import { type EvaluateSplitOptions, linkPredictionSchema, linkRankingSchema } from "./links.js";

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;

export const TUNING_OBJECTIVES = [
  "macroF1",
  "microF1",
  "auc",
  "averagePrecision",
  "recall",
  "precision",
  "ndcg",
] as const;
/** A score that `tune` can maximise. */
export type TuningObjective = (typeof TUNING_OBJECTIVES)[number];

/** The options of all the members of a union, as one type. */
type Merged<Union> = (Union extends unknown ? (options: Omit<Union, "method" | "base">) => void : never) extends (
  options: infer All,
) => void
  ? All
  : never;

/** Values for the options that `tune` can search: those of the methods and of the classifiers. */
export interface TunedOptions
  extends Omit<
    Merged<MethodOptions> & ClassifyOptions & EvaluateSplitOptions,
    keyof RunOptions | "onSnapshot" | "snapshots"
  > {
  /** The embedding method. */
  method?: MethodName;
  /** The method that HARP trains on each level. */
  base?: BaseName;
}

/** The values that `tune` tries for each option. */
export type TuningGrid = { readonly [Name in keyof TunedOptions]?: readonly TunedOptions[Name][] };

export const tuneSchema = v.strictObject({
  labels: v.optional(
    custom<Labels>(
      isObject,
      "a Map or object",
      `Node labels that the vectors should predict. By default there are none, and the vectors should predict
        held-out edges.`,
    ),
  ),
  grid: v.optional(
    custom<TuningGrid>(
      (value) => isObject(value) && Object.values(value).every(isFilled),
      "an object of arrays, such as { q: [0.5, 2] }",
      `The values to try for each option of the method or classifier, in at most 10,000 combinations. By default,
        node2vec tries p and q from 0.25 to 4, and cleora tries rounds and damping. HARP uses its base's grid, and
        the other methods have none.`,
    ),
  ),
  objective: v.optional(
    choice(TUNING_OBJECTIVES, {
      help: `The score to maximise. With labels it is macroF1 (the default) or microF1. Without labels it is auc (the
        default), averagePrecision, or the recall, precision or ndcg of each node's top k links.`,
    }),
  ),
  ...protocolEntries,
  ...linkPredictionSchema.entries,
  k: linkRankingSchema.entries.k,
});
export type TuneOwnOptions = OptionsOf<typeof tuneSchema>;

export const robustnessSchema = v.strictObject({
  change: v.optional(
    choice(["remove", "add"], { help: "Whether to remove random edges or to add random false ones." }),
    "remove",
  ),
  fractions: v.optional(
    list<readonly number[]>((value) => isListOf(value, (item) => typeof item === "number" && item >= 0 && item <= 1), {
      items: "number",
      expected: "an array of numbers from 0 to 1",
      help: "The fractions of the edges to remove or add. Each fraction costs one training run.",
    }),
    [0, 0.1, 0.2, 0.3, 0.4, 0.5],
  ),
  ...protocolEntries,
  ...runEntries,
});
export type RobustnessOwnOptions = OptionsOf<typeof robustnessSchema>;
