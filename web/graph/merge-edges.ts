import { type Coroutine, inSlices } from "../base/scheduler.js";
import { copyArray } from "../base/typed-arrays.js";
import type { Duplicates } from "../options/files.js";
import type { EdgeArrays } from "./data.js";
import type { MergeCounts } from "./origin.js";

const NONE = 0xffffffff;

/** Edge numbers grouped by `keyOf`, in their original order within a group. */
function* groupEdges(edgeCount: number, nodeCount: number, keyOf: (edge: number) => number): Coroutine<Uint32Array> {
  const next = new Uint32Array(nodeCount + 1);
  const grouped = new Uint32Array(edgeCount);
  yield* inSlices(edgeCount, (start, end) => {
    for (let edge = start; edge < end; edge++) next[keyOf(edge) + 1]++;
  });
  for (let node = 0; node < nodeCount; node++) next[node + 1] += next[node];
  yield* inSlices(edgeCount, (start, end) => {
    for (let edge = start; edge < end; edge++) grouped[next[keyOf(edge)]++] = edge;
  });
  return grouped;
}

/**
 * Keeps the first record of each edge, in linear time, overwriting `edges`. Repeats in one direction add their
 * weights. The two directions of an undirected edge do not, because many files list every edge both ways.
 * With `how`, repeats in either direction are weighed that way. To be counted, each must weigh 1.
 */
export function* mergeEdges(
  edges: EdgeArrays,
  nodeCount: number,
  directed: boolean,
  how?: Duplicates,
): Coroutine<EdgeArrays & MergeCounts> {
  const { sources, targets, weights } = edges;
  const count = sources.length;
  const lowEnd = (edge: number) => (directed ? sources[edge] : Math.min(sources[edge], targets[edge]));
  const grouped = yield* groupEdges(count, nodeCount, lowEnd);

  let [repeats, mergedSelfLoops] = [0, 0];
  const firstEdgeTo = new Uint32Array(nodeCount).fill(NONE);
  const reverseWeights = weights && !directed && !how ? new Float64Array(count) : undefined;
  yield* inSlices(count, (start, end) => {
    for (let at = start; at < end; at++) {
      const edge = grouped[at];
      const low = lowEnd(edge);
      const high = sources[edge] + targets[edge] - low;
      const first = firstEdgeTo[high];
      if (first === NONE || lowEnd(first) !== low) {
        firstEdgeTo[high] = edge;
        continue;
      }
      if (weights && how === "max") weights[first] = Math.max(weights[first], weights[edge]);
      else if (weights && how === "last") weights[first] = weights[edge];
      else if (weights) (how || sources[first] === sources[edge] ? weights : reverseWeights!)[first] += weights[edge];
      sources[edge] = NONE;
      repeats++;
      if (low === high) mergedSelfLoops++;
    }
  });
  if (repeats === 0) return { ...edges, mergedRepeats: 0, mergedSelfLoops, unequalDirections: 0 };

  let kept = 0;
  let unequalDirections = 0;
  yield* inSlices(count, (start, end) => {
    for (let edge = start; edge < end; edge++) {
      if (sources[edge] === NONE) continue;
      sources[kept] = sources[edge];
      targets[kept] = targets[edge];
      if (weights) {
        const reverse = reverseWeights?.[edge] ?? 0;
        if (reverse > 0 && reverse !== weights[edge]) unequalDirections++;
        weights[kept] = Math.min(Math.max(weights[edge], reverse), Number.MAX_VALUE);
      }
      kept++;
    }
  });
  return {
    sources: yield* copyArray(sources, kept),
    targets: yield* copyArray(targets, kept),
    weights: weights && (yield* copyArray(weights, kept)),
    mergedRepeats: repeats,
    mergedSelfLoops,
    unequalDirections,
  };
}
