/** The methods that train skip-gram on walks. */

import type { InferOutput } from "valibot";
import type { MethodName } from "../../model/embedding-data.js";
import type { Graph } from "../../model/graph.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import type { deepwalkSchema, ResolvedSkipGramOptions, walkTrainingSchema } from "../options/training.js";
import { biasOf, type WalkBias } from "../options/walks.js";
import { SHORT_MEMORY, walkMemory } from "./dense.js";
import type { GivenOptions } from "./method.js";
import { train } from "./training.js";

/** The default threshold is raised on small graphs, where every node would count as frequent. */
export function withSubsample<T extends ResolvedSkipGramOptions>(options: T, nodeCount: number) {
  return { ...options, subsample: options.subsample ?? Math.min(1, Math.max(0.01, 2 / nodeCount)) };
}

export function skipGramOptions(options: ResolvedSkipGramOptions & { subsample: number; extraWalks?: boolean }) {
  const { dimensions, keepContext, windowSize, epochs, subsample, negativeSamples, negativeExponent, learningRate } =
    options;
  return {
    dimensions,
    keepContext,
    window: { windowSize, epochs, subsample },
    training: { negativeSamples, negativeExponent, learningRate },
    extraWalks: options.extraWalks ?? false,
  };
}

/** Whether the caller has set neither `walksPerNode` nor `epochs`, so the amount of training may adapt to the graph. */
export const isTrainingAmountUnset = ({ walksPerNode, epochs }: GivenOptions) =>
  walksPerNode === undefined && epochs === undefined;

/** Fills in the defaults that depend on the graph. */
export async function withGraphDefaults<T extends InferOutput<typeof walkTrainingSchema>>(
  method: string,
  graph: Graph,
  resolved: T,
  given: GivenOptions,
) {
  const options = withSubsample(resolved, graph.ids.length);
  const memory = isTrainingAmountUnset(given) ? await walkMemory(method, graph, options) : 1;
  if (memory >= SHORT_MEMORY) return options;
  // Walks mix so fast here that nodes more than one step apart are nearly independent, so only adjacent pairs are used.
  const windowSize = given.windowSize === undefined ? 1 : options.windowSize;
  return { ...options, windowSize, walksPerNode: Math.ceil(20 / memory) };
}

export async function embedWalks(
  method: MethodName,
  job: "node2vec" | "harp",
  graph: Graph,
  resolved: InferOutput<typeof deepwalkSchema> & Partial<WalkBias>,
  given: GivenOptions,
) {
  const extraWalks = resolved.extraWalks ?? isTrainingAmountUnset(given);
  const options = await withGraphDefaults(method, graph, { ...resolved, extraWalks }, given);
  const { walkLength, walksPerNode } = options;
  return train(
    {
      method,
      nodes: graph,
      job: {
        name: job,
        args: [edgeListOf(graph), { walkLength, walksPerNode }, biasOf(options), skipGramOptions(options)],
        seconds: secondsFor.skipGram(graph.ids.length * walksPerNode * walkLength, options),
      },
      warnings({ shortWalkShare }) {
        if (!graph.directed || shortWalkShare <= 0.5) return [];
        const share = `${Math.round(100 * shortWalkShare)}% of walks ended early`;
        const fixes = `${extraWalks ? "Reading" : "Turning extraWalks on or reading"} the graph as undirected`;
        return [`${share}, at nodes with no outgoing edge. ${fixes} may give better vectors.`];
      },
    },
    options,
  );
}
