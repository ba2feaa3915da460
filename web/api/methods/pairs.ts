/** What the methods that sample pairs of nodes, and not walks, have in common. */
import * as v from "valibot";
import type { Graph } from "../../model/graph.js";
import { integer } from "../../options/schema.js";

export const samplesEntries = {
  samplesPerNode: v.optional(
    integer({
      min: 1,
      max: 1e7,
      help: "line, watch-your-step: pairs drawn in an epoch, for each node. The default grows with the mean degree.",
    }),
  ),
};

/** A dense graph needs more samples per node, and a sparse one is overfitted by them. */
export function withSamples<T extends { samplesPerNode?: number }>(options: T, { ids, sources }: Graph) {
  const usual = Math.min(8000, Math.round(500 + (120 * sources.length) / ids.length));
  return { ...options, samplesPerNode: options.samplesPerNode ?? usual };
}

export function pairSeconds({ ids }: Graph, samplesPerNode: number, dimensions: number): number {
  return ids.length * samplesPerNode * (dimensions + 64) * 5e-10;
}
