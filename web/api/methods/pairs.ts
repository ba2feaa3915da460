/** What the methods that sample pairs of nodes, and not walks, have in common. */
import * as v from "valibot";
import type { Graph } from "../../model/graph.js";
import type { ResolvedRunOptions } from "../../options/run.js";
import { integer } from "../../options/schema.js";
import { SHORT_MEMORY, walkMemory } from "./dense.js";
import type { GivenOptions } from "./method.js";

export const samplesEntries = {
  samplesPerNode: v.optional(
    integer({
      min: 1,
      max: 1e7,
      help: `The number of node pairs that are sampled per node in each epoch. Raising it trains for longer. The
        default is 500 plus 60 times the mean degree, up to 8,000, and more on a dense graph with even weights.`,
    }),
  ),
};

/** A dense graph needs more samples per node, and a sparse one is overfitted by them. Also gives `walkMemory`. */
export async function withSamples<T extends ResolvedRunOptions & { samplesPerNode?: number }>(
  method: string,
  graph: Graph,
  options: T,
  given: GivenOptions,
) {
  const isOpen = given.samplesPerNode === undefined && given.epochs === undefined;
  const memory = isOpen ? await walkMemory(method, graph, options) : 1;
  const byDegree = Math.min(8000, Math.round(500 + (120 * graph.sources.length) / graph.ids.length));
  const usual = memory < SHORT_MEMORY ? Math.ceil(1800 / memory) : byDegree;
  return { options: { ...options, samplesPerNode: options.samplesPerNode ?? usual }, memory };
}
