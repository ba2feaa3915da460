import * as v from "valibot";
import { integer, number, withDefault } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { embeddingEntries, trainerEntries } from "../options/training.js";
import { SHORT_MEMORY } from "./dense.js";
import { defineMethod } from "./method.js";
import { samplesEntries, withSamples } from "./pairs.js";
import { requireTwoDimensions, train } from "./training.js";

export const watchYourStep = defineMethod({
  schema: v.strictObject({
    attentionPenalty: v.optional(
      number({
        min: 1e-6,
        max: 1e6,
        help: `The strength of the regularisation of the learned attention. Raising it pulls the weights of the
          different distances towards being equal.`,
      }),
      0.1,
    ),
    windowSize: v.optional(
      integer({
        min: 1,
        max: 100,
        aliases: ["window"],
        help: `The largest number of steps between two nodes that are trained as a pair. A weight is learned for each
          distance up to this. The default is lowered to 1 on a dense graph with even weights.`,
      }),
      10,
    ),
    ...samplesEntries,
    negativeSamples: trainerEntries.negativeSamples,
    learningRate: withDefault(trainerEntries.learningRate, 0.1),
    epochs: trainerEntries.epochs,
    ...embeddingEntries,
  }),
  async train(method, graph, resolved, given) {
    const { options, memory } = await withSamples(method, graph, resolved, given);
    // When walks mix fast, longer distances add only noise, which stops the vectors and the attention from learning.
    if (memory < 2 * SHORT_MEMORY && given.windowSize === undefined) options.windowSize = 1;
    const { dimensions, windowSize, samplesPerNode, epochs, attentionPenalty, negativeSamples, learningRate } = options;
    requireTwoDimensions(method, dimensions, "left and right vectors");
    const samples = samplesPerNode * epochs;
    const training = { negativeSamples, negativeExponent: 0, learningRate };
    return train(
      {
        method,
        nodes: graph,
        job: {
          name: "watchYourStep",
          args: [edgeListOf(graph), dimensions, windowSize, samples, attentionPenalty, training],
          seconds: secondsFor.pairTraining(graph.ids.length * samples, dimensions),
        },
        findings: ({ attention }) => ({ attention: [...attention] }),
      },
      options,
    );
  },
});
