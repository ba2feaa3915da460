/** The graphs that benchmarks run on. benchmarks/README.md has the layout of DATA_DIR. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readGraph, readLabels } from "node2vec-wasm";
import { writeRows } from "./scratch.js";

/** Each node starts `edges / nodes` edges, to uniformly random nodes. Self-contained, so that a page can run it. */
export function randomArrays(nodes: number, edges: number): { sources: Uint32Array; targets: Uint32Array } {
  let state = 1;
  const sources = new Uint32Array(edges).map((_, edge) => edge % nodes);
  const targets = sources.map(() => {
    state = (state * 48_271) % 2_147_483_647;
    return state % nodes;
  });
  return { sources, targets };
}

/** Whether the graph comes divided into train.tsv.gz and test.tsv.gz. */
export const isSplit = (data: string, name: string) => existsSync(join(data, name, "train.tsv.gz"));

/** The graph's edges, or its training edges if it comes split. "random" has 100,000 nodes and 500,000 edges. */
export function edgeFile(data: string, name: string): string {
  if (name !== "random") return join(data, name, isSplit(data, name) ? "train.tsv.gz" : "edges.tsv");
  const { sources, targets } = randomArrays(100_000, 500_000);
  return writeRows(
    "random.tsv",
    Array.from(sources, (source, edge) => [source, targets[edge]]),
  );
}

export const labelFile = (data: string, name: string) => join(data, name, "labels.tsv");
export const graphIn = (data: string, name: string) => readGraph(edgeFile(data, name));
export const labelsIn = (data: string, name: string) => readLabels(labelFile(data, name));

const PAPER_BIASES: Record<string, { p: number; q: number }> = {
  blogcatalog: { p: 0.25, q: 0.25 },
  ppi: { p: 4, q: 1 },
  wikipedia: { p: 4, q: 0.5 },
};

/** The p and q that the node2vec paper chose for the graph, or else 1 and 1. */
export const biasOf = (name: string) => PAPER_BIASES[name] ?? { p: 1, q: 1 };
