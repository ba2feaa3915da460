/** What the methods that multiply matrices, instead of sampling, have in common. */
import type { Graph } from "../../model/graph.js";
import { runEntries } from "../../options/run.js";
import { embeddingEntries } from "../../options/training.js";

/** The options of a method that has no snapshots. */
export const productEntries = { dimensions: embeddingEntries.dimensions, ...runEntries };

/** For one product of the graph with its vectors. */
export function productSeconds({ ids, sources }: Graph, dimensions: number): number {
  return (2 * sources.length + 20 * ids.length) * dimensions * 2e-10;
}
