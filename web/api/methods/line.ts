import * as v from "valibot";
import type { TrainedEmbedding } from "../../model/embedding.js";
import type { MethodName } from "../../model/embedding-data.js";
import type { Graph } from "../../model/graph.js";
import { choice, type OptionsOf } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { embeddingEntries, trainerEntries } from "../options/training.js";
import { defineMethod, type GivenOptions } from "./method.js";
import { samplesEntries, withSamples } from "./pairs.js";
import { requireTwoDimensions, train } from "./training.js";

const { keepContext: _, ...pairEntries } = trainerEntries;

export const lineSchema = v.strictObject({
  order: v.optional(
    choice(["first", "second", "both"], {
      help: `The proximity that LINE preserves. First order puts adjacent nodes together, second order puts nodes
        with shared neighbours together, and both gives each order half of the dimensions.`,
    }),
    "both",
  ),
  ...samplesEntries,
  ...pairEntries,
  ...embeddingEntries,
});
export type LineOptions = OptionsOf<typeof lineSchema>;
export type ResolvedLineOptions = v.InferOutput<typeof lineSchema>;

/** With `coarsened`, it trains on HARP's levels. */
export async function embedEdges(
  method: MethodName,
  graph: Graph,
  resolved: ResolvedLineOptions,
  given: GivenOptions,
  coarsened = false,
): Promise<TrainedEmbedding> {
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

export const line = defineMethod({ schema: lineSchema, train: embedEdges });
