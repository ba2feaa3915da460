/** Converts between the ids of a link query and the row numbers of its job. */

import type { NodeId } from "../base/ids.js";
import type { Graph } from "../model/graph.js";

/** A suggested edge. */
export interface PredictedLink {
  /** The node that the suggestion is for. */
  source: string;
  /** The suggested node. */
  target: string;
  /**
   * The estimated probability of the edge, assuming that a fifth of the graph's edges are missing. With an `operator`,
   * it assumes that edges and non-edges are equally common, and with "dot" it is the dot product.
   */
  score: number;
}

interface ScoredRows {
  pairs: { sources: Uint32Array; targets: Uint32Array };
  scores: Float64Array;
}

export function distinctRows(graph: Graph, ids: Iterable<NodeId>): Uint32Array {
  return Uint32Array.from(new Set(Array.from(ids, (id) => graph.rowOf(id))));
}

/** A flag for each node that `filter` accepts, or nothing without one. */
export function flagsOf({ ids, types }: Graph, filter?: (id: string, type: string | undefined) => boolean): Uint8Array {
  const flags = new Uint8Array(filter ? ids.length : 0);
  for (let row = 0; row < flags.length; row++) flags[row] = filter!(ids[row], types?.[row]) ? 1 : 0;
  return flags;
}

export function linksOf({ ids }: Graph, { pairs, scores }: ScoredRows): PredictedLink[] {
  return Array.from(scores, (score, i) => ({ source: ids[pairs.sources[i]], target: ids[pairs.targets[i]], score }));
}
