import { invalidOption } from "../base/errors.js";
import { type Graph, requireGraph } from "../model/graph.js";
import type { Walks } from "../model/walks.js";
import type { Progress } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import {
  parseShard,
  type RandomWalksOptions,
  randomWalksSchema,
  type TransitionOptions,
  transitionSchema,
} from "./options/walks.js";

/** The walks of `randomWalks` in order, in parts of about `stepsAtOnce` steps. There is always one part. */
export async function* walksInParts(
  graph: Graph,
  options: RandomWalksOptions | undefined,
  stepsAtOnce: number,
): AsyncGenerator<Walks> {
  const { ids } = requireGraph("randomWalks", graph);
  const {
    p,
    q,
    extend,
    gamma,
    walkLength,
    walksPerNode,
    metapaths,
    startNodes,
    shard = "1/1",
    ...run
  } = parseOptions("randomWalks", randomWalksSchema, options);
  const starts = Uint32Array.from(startNodes ?? [], (id) => graph.rowOf(id));
  if (metapaths && (p !== 1 || q !== 1)) {
    throw invalidOption("randomWalks", "p and q do not steer walks on metapaths. Leave them out");
  }
  const plan =
    metapaths === undefined
      ? undefined
      : await (await import("./methods/metapaths.js")).planMetapaths(
          "randomWalks",
          graph,
          metapaths,
          run.signal,
          startNodes && starts,
        );
  const all = walksPerNode * (plan ? plan.starts.nodes.length : startNodes ? starts.length : ids.length);
  const [edges, sizes, bias] = [edgeListOf(graph), { walkLength, walksPerNode }, { p, q, extend, gamma }];
  const { index, count: shards } = parseShard(shard)!;
  const [start, end] = [index - 1, index].map((part) => Math.floor(all * (part / shards)));
  const total = end - start;

  let done = 0;
  do {
    const count = Math.min(total - done, Math.ceil(stepsAtOnce / walkLength));
    const seconds = secondsFor.walks(total * walkLength);
    const onProgress = ({ phase, fraction }: Progress) =>
      run.onProgress?.({ phase, fraction: (done + fraction * count) / total });
    const part = { ...run, onProgress };
    const { result } = plan
      ? await runJob({ name: "metapathWalks", args: [edges, sizes, plan, start + done, count], seconds }, part)
      : await runJob({ name: "randomWalks", args: [edges, sizes, bias, starts, start + done, count], seconds }, part);
    yield { ids, ...result };
    done += count;
  } while (done < total);
}

/**
 * Generates biased random walks as node2vec does: one from each start node in turn, repeated `walksPerNode` times. A
 * walk ends early at a node with no outgoing edge. All the walks are held in memory, so use `shard` to make a large set
 * in parts.
 */
export async function randomWalks(graph: Graph, options?: RandomWalksOptions): Promise<Walks> {
  return (await walksInParts(graph, options, Infinity).next()).value;
}

/** One possible next step of a walk. */
export interface Transition {
  /** The node that the step leads to. */
  id: string;
  /** The probability of the step. */
  probability: number;
}

/**
 * Computes the exact probability of each next step of a node2vec walk that has come from `previous` to `current`. The
 * result is in row order, and is empty if `current` has no outgoing edge.
 */
export async function transitionProbabilities(graph: Graph, options: TransitionOptions): Promise<Transition[]> {
  const { ids } = requireGraph("transitionProbabilities", graph);
  const { previous, current, p, q, extend, gamma, ...run } = parseOptions(
    "transitionProbabilities",
    transitionSchema,
    options,
  );
  const from = previous === undefined ? -1 : graph.rowOf(previous);
  const { result } = await runJob(
    { name: "transitions", args: [edgeListOf(graph), { p, q, extend, gamma }, from, graph.rowOf(current)], seconds: 0 },
    run,
  );
  return Array.from(result.nodes, (node, i) => ({ id: ids[node], probability: result.probabilities[i] }));
}
