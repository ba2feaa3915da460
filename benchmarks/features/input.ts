/** What a timed call starts from. This file runs in Node and in the page. */
import {
  cleora,
  Graph,
  readEmbedding,
  readGraph,
  readGraphCollection,
  readLabels,
  readLinkModel,
  splitEdges,
} from "node2vec-wasm";

export const CLASSES = 10;
/** Short walks leave more of the time to what is particular to each call. */
export const SHORT = { walksPerNode: 1, walkLength: 20 };
export const VECTOR_FILES = {
  "vectors.emb": "word2vec",
  "vectors.bin": "word2vec-binary",
  "vectors.n2v": "n2v",
} as const;

export interface Files {
  /** A path in Node, and a `File` in the page. */
  file(name: string): string | File;
  text(name: string): Promise<string>;
}

export async function loadInput({ file, text }: Files) {
  const rowsOf = (table: string, separator: string) =>
    table
      .trim()
      .split("\n")
      .map((line) => line.split(separator));
  const edgeText = await text("edges.tsv");
  const edges = rowsOf(edgeText, "\t");
  const graph = Graph.fromEdges(edges);
  const split = await splitEdges(graph);
  const collectionFiles = ["TU_A.txt", "TU_graph_indicator.txt"].map(file);
  return {
    file,
    edgeText,
    edges,
    rows: edges.map(([source, target]) => ({ source, target })),
    graph,
    collectionFiles,
    /** A thousand edges, spread over the graph. */
    pairs: Array.from({ length: 1000 }, (_, at) => edges[Math.floor((at * edges.length) / 1000)]),
    /** A thousand pairs, of which few are edges. */
    nonEdges: rowsOf(await text("non-edges.tsv"), "\t"),
    nodesAndLinks: JSON.parse(await text("graph.json")) as object,
    walks: rowsOf(await text("walks.txt"), " "),
    typed: await readGraph(file("edges.tsv"), { nodes: file("nodes.tsv") }),
    collection: (await readGraphCollection(collectionFiles)).graphs,
    split,
    trainedOnSplit: await cleora(split.train),
    labels: await readLabels(file("labels.tsv")),
    known: await readLabels(file("known.tsv")),
    embedding: await readEmbedding(file("vectors.n2v")),
    /** These two lack a tenth of the nodes. */
    older: await readEmbedding(file("older.n2v")),
    olderCleora: await readEmbedding(file("older-cleora.n2v")),
    model: await readLinkModel(file("model.n2l")),
  };
}
export type Input = Awaited<ReturnType<typeof loadInput>>;
