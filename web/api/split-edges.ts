/** Holding edges out, and drawing pairs that are not edges. */

import { invalidGraph } from "../base/errors.js";
import { inSlices, runAsync } from "../base/scheduler.js";
import { Graph, requireGraph } from "../model/graph.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { edgeListOf, typeNumbersOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import { type SplitEdgesOptions, splitEdgesSchema } from "./options/links.js";
import { progressRange } from "./progress.js";

/** Two nodes, by their ids. */
export type IdPair = [source: string, target: string];

/** The result of `splitEdges`. */
export interface EdgeSplit<Pairs = IdPair[]> {
  /** The graph without the held-out edges. It has all the nodes, in the same order. */
  train: Graph;
  /** The held-out edges. */
  testEdges: Pairs;
  /**
   * Pairs that are not edges of the original graph. There are as many as `testEdges`, unless the graph is too dense.
   */
  testNonEdges: Pairs;
  /** Other such pairs, as many as there are training edges, to train a classifier on. */
  trainNonEdges: Pairs;
}

/** Pairs of nodes by their rows. */
export type RowPairs = { sources: Uint32Array; targets: Uint32Array };

/** The edges whose entry of `mask` is `value`. */
function* edgesWhere(graph: Graph, mask: Uint8Array, value: number) {
  let count = 0;
  yield* inSlices(mask.length, (start, end) => {
    for (let edge = start; edge < end; edge++) if (mask[edge] === value) count++;
  });
  const [sources, targets] = [new Uint32Array(count), new Uint32Array(count)];
  const weights = graph.weights && new Float64Array(count);
  let at = 0;
  yield* inSlices(mask.length, (start, end) => {
    for (let edge = start; edge < end; edge++) {
      if (mask[edge] !== value) continue;
      if (weights) weights[at] = graph.weights![edge];
      sources[at] = graph.sources[edge];
      targets[at++] = graph.targets[edge];
    }
  });
  return { sources, targets, weights };
}

/** Holds out up to `fraction` of the edges. `limit` is the most that can go while each component stays connected. */
export async function holdOutEdges(graph: Graph, fraction: number, run: ResolvedRunOptions) {
  const { result } = await runJob(
    { name: "holdOutEdges", full: true, args: [edgeListOf(graph), fraction], seconds: 0 },
    run,
  );
  const { mask, limit } = result;
  const held = await runAsync(edgesWhere(graph, mask, 1), run.signal);
  return { kept: new Graph({ ...graph, ...(await runAsync(edgesWhere(graph, mask, 0), run.signal)) }), held, limit };
}

export async function sampleNonEdges(graph: Graph, count: number, run: ResolvedRunOptions): Promise<RowPairs> {
  const { result } = await runJob(
    { name: "sampleNonEdges", full: true, args: [edgeListOf(graph), typeNumbersOf(graph), count], seconds: 0 },
    run,
  );
  return result;
}

/** As `holdOutEdges`, for a test, which needs some. `call` names the public function in errors. */
export async function holdOutTest(call: string, graph: Graph, fraction: number, run: ResolvedRunOptions) {
  const split = await holdOutEdges(graph, fraction, run);
  if (split.limit > 0) return split;
  const problem = "no edge can be held out and leave its nodes connected: the graph is a tree or forest";
  throw invalidGraph(call, problem);
}

export async function splitRows(
  call: string,
  graph: Graph,
  testFraction: number,
  run: ResolvedRunOptions,
): Promise<EdgeSplit<RowPairs>> {
  const { kept, held } = await holdOutTest(call, graph, testFraction, progressRange(run, 0, 0.5));
  const { sources, targets } = await sampleNonEdges(graph, graph.sources.length, progressRange(run, 0.5, 1));
  if (sources.length === 0)
    throw invalidGraph(call, "the graph is complete, so it has no non-edges to tell its edges from");
  const boundary = Math.ceil((sources.length * held.sources.length) / graph.sources.length);
  const part = (start: number, end?: number) => ({
    sources: sources.subarray(start, end),
    targets: targets.subarray(start, end),
  });
  return {
    train: kept,
    testEdges: { sources: held.sources, targets: held.targets },
    testNonEdges: part(0, boundary),
    trainNonEdges: part(boundary),
  };
}

/**
 * Splits a graph's edges into a training graph and a test set, and samples non-edges for both. With the same seed, it
 * is the split that `evaluateLinkPrediction` makes. Every component stays connected, so a sparse graph may give fewer
 * test edges than were asked for.
 */
export async function splitEdges(graph: Graph, options?: SplitEdgesOptions): Promise<EdgeSplit> {
  const { ids } = requireGraph("splitEdges", graph);
  const { testFraction, ...run } = parseOptions("splitEdges", splitEdgesSchema, options);
  const split = await splitRows("splitEdges", graph, testFraction, run);
  return mapPairs(split, ({ sources, targets }) =>
    Array.from(sources, (row, i): IdPair => [ids[row], ids[targets[i]]]),
  );
}

export function mapPairs<From, To>(split: EdgeSplit<From>, convert: (pairs: From) => To): EdgeSplit<To> {
  const [testEdges, testNonEdges, trainNonEdges] = [split.testEdges, split.testNonEdges, split.trainNonEdges].map(
    convert,
  );
  return { train: split.train, testEdges, testNonEdges, trainNonEdges };
}
