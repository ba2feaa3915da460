/** The methods that train skip-gram on walks. */
import type { InferOutput } from "valibot";
import type { Embedding } from "../model/embedding.js";
import type { Graph } from "../model/graph.js";
import type { NodeId } from "../model/ids.js";
import { pace } from "../model/steps.js";
import { numberWalks, type Walks } from "../model/walks.js";
import { parseOptions } from "../options/schema.js";
import {
  type deepwalkSchema,
  type ResolvedSkipGramOptions,
  type TrainOnWalksOptions,
  trainOnWalksSchema,
  type walkTrainingSchema,
} from "../options/training.js";
import { biasOf, type WalkBias } from "../options/walks.js";
import { edgeListOf } from "../runtime/inputs.js";
import { SHORT_MEMORY, walkMemory } from "./methods/dense.js";
import type { Given } from "./methods/method.js";
import { train } from "./training.js";

/** What `trainOnWalks` aims at by default: half of what node2vec's own walks give. */
const STEPS_PER_NODE = 400;
const MOST_EPOCHS = 100;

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

export function secondsFor(steps: number, { epochs, windowSize, dimensions }: ResolvedSkipGramOptions): number {
  return steps * epochs * (windowSize + 2) * (dimensions + 32) * 2e-10;
}

/** Whether the caller has left the amount of training to follow the graph. */
export const isAmountOpen = ({ walksPerNode, epochs }: Given) => walksPerNode === undefined && epochs === undefined;

/** Fills in the defaults that follow the graph. */
export async function fitToGraph<T extends InferOutput<typeof walkTrainingSchema>>(
  method: string,
  graph: Graph,
  resolved: T,
  given: Given,
) {
  const options = withSubsample(resolved, graph.ids.length);
  const memory = isAmountOpen(given) ? await walkMemory(method, graph, options) : 1;
  if (memory >= SHORT_MEMORY) return options;
  // Nodes that are more than one step apart are then as good as random.
  const windowSize = given.windowSize === undefined ? 1 : options.windowSize;
  return { ...options, windowSize, walksPerNode: Math.ceil(20 / memory) };
}

export async function embedWalks(
  method: string,
  job: "node2vec" | "harp",
  graph: Graph,
  resolved: InferOutput<typeof deepwalkSchema> & Partial<WalkBias>,
  given: Given,
) {
  const extraWalks = resolved.extraWalks ?? isAmountOpen(given);
  const options = await fitToGraph(method, graph, { ...resolved, extraWalks }, given);
  const { walkLength, walksPerNode } = options;
  return train(
    {
      method,
      nodes: graph,
      job: {
        name: job,
        args: [edgeListOf(graph), { walkLength, walksPerNode }, biasOf(options), skipGramOptions(options)],
        seconds: secondsFor(graph.ids.length * walksPerNode * walkLength, options),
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

/** Skip-gram on the caller's own sequences of ids, in rows by first appearance, or on what `randomWalks` returned. */
export async function trainOnWalks(
  walks: Iterable<Iterable<NodeId>> | Walks,
  options?: TrainOnWalksOptions,
): Promise<Embedding> {
  const given = parseOptions("trainOnWalks", trainOnWalksSchema, options);
  const { ids, nodes, offsets } = await pace(numberWalks(walks), given.signal);
  const enough = Math.min(MOST_EPOCHS, Math.ceil((STEPS_PER_NODE * ids.length) / nodes.length) || 1);
  const resolved = withSubsample({ ...given, epochs: given.epochs ?? enough }, ids.length);
  return train(
    {
      method: "skip-gram",
      nodes: { ids },
      job: {
        name: "trainOnWalks",
        args: [{ nodes, offsets }, ids.length, skipGramOptions(resolved)],
        seconds: secondsFor(nodes.length, resolved),
      },
    },
    resolved,
  );
}
