import * as v from "valibot";
import type { Embedding } from "../../model/embedding.js";
import type { Graph } from "../../model/graph.js";
import { choice } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { embeddingEntries, trainerEntries } from "../options/training.js";
import { defineMethod, type GivenOptions } from "./method.js";
import { samplesEntries, withSamples } from "./pairs.js";
import { requireTwoDimensions, train } from "./training.js";

const { keepContext: _, ...pairEntries } = trainerEntries;

const schema = v.strictObject({
  order: v.optional(
    choice(["first", "second", "both"], {
      help: "line: nodes are near if joined (first) or if they share neighbours.",
    }),
    "both",
  ),
  ...samplesEntries,
  ...pairEntries,
  ...embeddingEntries,
});
export type LineOptions = v.InferInput<typeof schema>;
export type ResolvedLineOptions = v.InferOutput<typeof schema>;

/** With `coarsened`, it trains on HARP's levels. */
export async function embedEdges(
  method: string,
  graph: Graph,
  resolved: ResolvedLineOptions,
  given: GivenOptions,
  coarsened = false,
): Promise<Embedding> {
  const { options } = await withSamples(method, graph, resolved, given);
  const { order, dimensions, samplesPerNode, epochs, negativeSamples, negativeExponent, learningRate } = options;
  if (order === "both") requireTwoDimensions(method, dimensions, "both orders");
  const first = { first: dimensions, second: 0, both: Math.ceil(dimensions / 2) }[order];
  const samples = samplesPerNode * epochs;
  const training = { negativeSamples, negativeExponent, learningRate };
  return train(
    {
      method,
      nodes: graph,
      job: {
        name: "line",
        args: [edgeListOf(graph), first, dimensions - first, samples, coarsened, training],
        seconds: secondsFor.pairTraining(graph.ids.length * samples, dimensions),
      },
    },
    options,
  );
}

export const line = defineMethod({ schema, train: embedEdges });
