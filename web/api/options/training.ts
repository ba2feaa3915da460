import * as v from "valibot";
import type { Embedding } from "../../model/embedding.js";
import { runEntries } from "../../options/run.js";
import { callback, flag, integer, number, type OptionInfo } from "../../options/schema.js";
import { biasEntries, walkEntries } from "./walks.js";

/** The options of every method. */
export const embeddingEntries = {
  dimensions: v.optional(
    integer({ min: 1, max: 1024, aliases: ["vector-size"], help: "Numbers in each vector." }),
    128,
  ),
  onSnapshot: v.optional(
    callback<(embedding: Embedding, progress: { fraction: number }) => void>("Given the vectors as they are learned."),
  ),
  snapshots: v.optional(integer({ min: 1, max: 1000, help: "The most times that onSnapshot is called." }), 30),
  ...runEntries,
};

/** The options of the methods that multiply matrices instead of sampling, and so have no snapshots. */
export const productEntries = { dimensions: embeddingEntries.dimensions, ...runEntries };

/** The options of every method that samples pairs. */
export const trainerEntries = {
  negativeSamples: v.optional(
    integer({ min: 1, max: 1000, aliases: ["negative"], help: "Random nodes to contrast with each true pair." }),
    5,
  ),
  negativeExponent: v.optional(
    number({
      min: -2,
      max: 2,
      aliases: ["ns-exponent"],
      help: "Negatives are drawn by frequency to this power: 0 is uniform, 1 follows the walks.",
    }),
    0.75,
  ),
  learningRate: v.optional(
    number({ min: 1e-6, max: 1, aliases: ["alpha"], help: "The size of the first steps. It falls linearly to 0." }),
    0.025,
  ),
  epochs: v.optional(integer({ min: 1, max: 100_000, aliases: ["iter"], help: "Passes over the training data." }), 1),
  keepContext: v.optional(flag({ help: "Also return the context vectors." }), false),
};

export const windowEntries = {
  windowSize: v.optional(
    integer({ min: 1, max: 100_000, aliases: ["window"], help: "The most steps between the two nodes of a pair." }),
    10,
  ),
  subsample: v.optional(
    number({
      min: 0,
      max: 1,
      aliases: ["sample"],
      help: "Thins nodes whose share of all steps is well above this; 0 keeps all. By default 0.01, or 2 / nodes if more.",
    }),
  ),
};

const skipGramEntries = { ...windowEntries, ...trainerEntries, ...embeddingEntries };

/** The options of every method that trains on walks of its own. */
export const walkTrainingSchema = v.strictObject({ ...walkEntries, ...skipGramEntries });

export const trainOnWalksSchema = v.strictObject({
  ...skipGramEntries,
  epochs: v.optional(
    integer({
      ...(v.getMetadata(trainerEntries.epochs.wrapped) as OptionInfo),
      min: 1,
      max: 100_000,
      help: "Passes over the walks. By default, enough for 400 steps per node, and at most 100.",
    }),
  ),
});
export const deepwalkSchema = v.strictObject({
  ...walkEntries,
  extraWalks: v.optional(
    flag({
      help: "Start more, short walks at nodes that walks seldom reach. By default on, unless walksPerNode or epochs is set.",
    }),
  ),
  ...skipGramEntries,
});
export const node2vecSchema = v.strictObject({ ...biasEntries, ...deepwalkSchema.entries });

export type TrainOnWalksOptions = v.InferInput<typeof trainOnWalksSchema>;
export type DeepwalkOptions = v.InferInput<typeof deepwalkSchema>;
export type Node2vecOptions = v.InferInput<typeof node2vecSchema>;
export type ResolvedEmbeddingOptions = v.InferOutput<v.ObjectSchema<typeof embeddingEntries, undefined>>;
export type ResolvedSkipGramOptions = v.InferOutput<v.ObjectSchema<typeof skipGramEntries, undefined>>;
