import * as v from "valibot";
import type { Embedding } from "../../model/embedding.js";
import { runEntries } from "../../options/run.js";
import { callback, flag, integer, number, type OptionsOf, withHelp } from "../../options/schema.js";
import { biasEntries, walkEntries } from "./walks.js";

/** The options of every method. */
export const embeddingEntries = {
  dimensions: v.optional(
    integer({
      min: 1,
      max: 1024,
      aliases: ["vector-size"],
      help: `The length of each vector. Raising it lets the vectors hold more detail, and costs time and memory in
        proportion.`,
    }),
    128,
  ),
  onSnapshot: v.optional(
    callback<(embedding: Embedding, progress: { fraction: number }) => void>(
      "It is called during training with the vectors so far, for example to animate them.",
    ),
  ),
  snapshots: v.optional(
    integer({ min: 1, max: 1000, help: "The largest number of times that onSnapshot is called in one run." }),
    30,
  ),
  ...runEntries,
};

/** The options of the methods that multiply matrices instead of sampling, and so have no snapshots. */
export const productEntries = { dimensions: embeddingEntries.dimensions, ...runEntries };

/** The options of every method that samples pairs. */
export const trainerEntries = {
  negativeSamples: v.optional(
    integer({
      min: 1,
      max: 1000,
      aliases: ["negative"],
      help: `The number of random nodes (negative samples) that each observed pair is contrasted with. Raising it
        pushes unrelated nodes further apart, and takes longer.`,
    }),
    5,
  ),
  negativeExponent: v.optional(
    number({
      min: -2,
      max: 2,
      aliases: ["ns-exponent"],
      help: `Negative samples are drawn in proportion to a node's frequency raised to this power. At 0 all nodes are
        equally likely, and raising it favours hubs.`,
    }),
    0.75,
  ),
  learningRate: v.optional(
    number({
      min: 1e-6,
      max: 1,
      aliases: ["alpha"],
      help: `The initial learning rate, which falls linearly to 0 during training. Raising it makes training converge
        sooner but adds noise.`,
    }),
    0.025,
  ),
  epochs: v.optional(
    integer({
      min: 1,
      max: 100_000,
      aliases: ["iter"],
      help: `The number of passes over the training data. Raising it trains for longer. If it is set, the amount of
        training is not adjusted to the graph.`,
    }),
    1,
  ),
  keepContext: v.optional(flag({ help: "Also return the context (output) vectors, in embedding.context." }), false),
};

export const windowEntries = {
  windowSize: v.optional(
    integer({
      min: 1,
      max: 100_000,
      aliases: ["window"],
      help: `The largest number of steps between two nodes of a walk that are trained as a pair. Raising it makes
        vectors reflect wider neighbourhoods. Most methods lower the default to 1 on a dense graph with even weights.`,
    }),
    10,
  ),
  subsample: v.optional(
    number({
      min: 0,
      max: 1,
      aliases: ["sample"],
      help: `The frequency above which a node is randomly skipped in walks, as in word2vec. Lowering it reduces the
        influence of hubs, and 0 turns it off. The default is 0.01, or 2 divided by the number of nodes if that is
        larger.`,
    }),
  ),
};

const skipGramEntries = { ...windowEntries, ...trainerEntries, ...embeddingEntries };

/** The options of every method that trains on walks of its own. */
export const walkTrainingSchema = v.strictObject({ ...walkEntries, ...skipGramEntries });

export const trainOnWalksSchema = v.strictObject({
  ...skipGramEntries,
  epochs: withHelp(
    trainerEntries.epochs,
    "The number of passes over the walks. The default is enough for 400 steps per node, and at most 100.",
  ),
});
export const deepwalkSchema = v.strictObject({
  ...walkEntries,
  extraWalks: v.optional(
    flag({
      help: `Start additional short walks at nodes that the usual walks seldom reach. It is on by default, unless
        walksPerNode or epochs is set.`,
    }),
  ),
  ...skipGramEntries,
});
export const node2vecSchema = v.strictObject({ ...biasEntries, ...deepwalkSchema.entries });

export type TrainOnWalksOptions = OptionsOf<typeof trainOnWalksSchema>;
export type DeepwalkOptions = OptionsOf<typeof deepwalkSchema>;
export type Node2vecOptions = OptionsOf<typeof node2vecSchema>;
export type ResolvedEmbeddingOptions = v.InferOutput<v.ObjectSchema<typeof embeddingEntries, undefined>>;
export type ResolvedSkipGramOptions = v.InferOutput<v.ObjectSchema<typeof skipGramEntries, undefined>>;
