import { readTables } from "./tables.js";

/** Reads and trains a small graph with `library`, and gives the result as one line of text. */
export async function train({ parseGraph, readGraph, node2vec }) {
  await readTables({ readGraph });
  const edges = Array.from({ length: 3000 }, (_, i) => `${i % 600} ${(i * i + 7 * i) % 599}`);
  const graph = await parseGraph(edges.join("\n"));
  const { vectors, training } = await node2vec(graph, { dimensions: 12, walksPerNode: 1, q: 0.5, threads: 2 });
  const hash = new Int32Array(vectors.buffer).reduce((sum, bits) => Math.imul(sum ^ bits, 16777619), 1);
  return `${training.build} ${hash}`;
}

/** As `train`, and shows the result or the error as the page's title. */
export async function trainInPage(library) {
  document.title = await train(library).catch((error) => `failed: ${error.message}`);
}
