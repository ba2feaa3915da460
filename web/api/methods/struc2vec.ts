import * as v from "valibot";
import { integer, number, withDefault } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { walkTrainingSchema, windowEntries } from "../options/training.js";
import { defineMethod } from "./method.js";
import { skipGramOptions, withSubsample } from "./skip-gram.js";
import { train } from "./training.js";

export const struc2vec = defineMethod({
  schema: v.strictObject({
    layers: v.optional(
      integer({
        min: 1,
        max: 100,
        help: `The number of layers, where layer k compares the degrees of the nodes up to k steps away. Raising it
          compares wider surroundings.`,
      }),
      6,
    ),
    stayProbability: v.optional(
      number({
        min: 0.01,
        max: 0.99,
        help: "The probability that a walk takes its next step in the current layer instead of changing layer.",
      }),
      0.3,
    ),
    ...walkTrainingSchema.entries,
    windowSize: withDefault(windowEntries.windowSize, 5),
  }),
  structural: true,
  train(method, graph, given) {
    const options = withSubsample(given, graph.ids.length);
    const { layers, stayProbability, walkLength, walksPerNode } = options;
    return train(
      {
        method,
        nodes: graph,
        job: {
          name: "struc2vec",
          args: [edgeListOf(graph), layers, stayProbability, { walkLength, walksPerNode }, skipGramOptions(options)],
          seconds: secondsFor.struc2vec(graph.ids.length * walksPerNode * walkLength, options),
        },
      },
      options,
    );
  },
});
