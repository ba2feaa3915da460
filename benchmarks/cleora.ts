/** `cleora` beside node2vec, both under their defaults. */
import { join } from "node:path";
import {
  Embedding,
  embed,
  evaluateClassification,
  evaluateClustering,
  Graph,
  nearestNeighbors,
  readEmbedding,
  readGraph,
} from "node2vec-wasm";
import type { Settings } from "./main.js";
import { graphIn, labelsIn } from "./reproduce/report.js";
import { mean, median, randomArrays, table } from "./support.js";

export const LABELLED = [
  "blogcatalog",
  "ppi",
  "wikipedia",
  "cora",
  "acm",
  "wikispeedia",
  "football",
  "polbooks",
  "karate",
  "airports-brazil",
  "airports-europe",
  "airports-usa",
];
export const USES = ["Micro-F1, 5% labelled", "Ten nearest with its label", "k-means NMI"];

/** The figures that `USES` names. Clusters are compared on the nodes that have exactly one label. */
export async function scoreUses(embedding: Embedding, labels: Map<string, string[]>): Promise<number[]> {
  const { microF1 } = await evaluateClassification(embedding, labels, {
    trainFraction: Math.max(0.05, 2 / labels.size),
  });

  const labelled = rowsOf(embedding, [...labels.keys()]);
  const { ids } = labelled;
  const { neighbors, k } = await nearestNeighbors(labelled);
  const agrees = (row: number, at: number) =>
    labels.get(ids[row])!.some((label) => labels.get(ids[Math.floor(at / k)])!.includes(label));

  const single = new Map([...labels].filter(([, own]) => own.length === 1));
  const { nmi } = await evaluateClustering(embedding, single, { restarts: 3 });
  return [microF1, mean(Array.from(neighbors, (row, at) => Number(agrees(row, at)))), nmi];
}

function rowsOf(embedding: Embedding, wanted: string[]): Embedding {
  const untrained = new Set(embedding.untrained);
  const ids = wanted.filter((id) => embedding.has(id) && !untrained.has(id));
  return Embedding.from({ ids, vectors: ids.map((id) => embedding.get(id)) });
}

export async function cleoraUses({ data }: Settings): Promise<void> {
  const row = table("Graph", ...USES.map((use) => `${use}: cleora (node2vec)`));
  const report = (name: string, [ours, theirs]: number[][]) =>
    row(name, ...USES.map((_, i) => `${ours[i].toFixed(3)} (${theirs[i].toFixed(3)})`));
  const all: number[][][] = [];
  for (const name of LABELLED) {
    const [graph, labels] = [await graphIn(data, name), await labelsIn(data, name)];
    const scores = [];
    for (const method of ["cleora", "node2vec"] as const)
      scores.push(await scoreUses(await embed(graph, { method }), labels));
    report(name, scores);
    all.push(scores);
  }
  report(
    "Mean",
    [0, 1].map((side) => USES.map((_, i) => mean(all.map((scores) => scores[side][i])))),
  );
}

export async function cleoraFeatures({ data }: Settings): Promise<void> {
  const row = table("Graph", "Graph alone", "Features alone", "Both", "Smoothing");
  for (const name of ["cora-words", "wikispeedia"]) {
    const [graph, labels] = [await graphIn(data, name), await labelsIn(data, name)];
    const features = await readEmbedding(join(data, name, "features.tsv.gz"));
    const both = await embed(graph, { method: "cleora", features });
    const scores: string[] = [];
    for (const vectors of [await embed(graph, { method: "cleora" }), features, both]) {
      scores.push((await evaluateClassification(vectors, labels, { rescale: true, repeats: 5 })).microF1.toFixed(3));
    }
    row(name, ...scores, both.training!.smoothing!);
  }
}

/** `--graphs` also takes gowalla, and `random`, which has 100,000 nodes and a mean degree of 10. */
export async function cleoraSpeed({ data, graphs, threads, runs }: Settings): Promise<void> {
  const row = table("Graph", "Threads", "node2vec, s", "cleora, s", "Times as fast");
  for (const name of graphs) {
    const graph =
      name === "random"
        ? Graph.fromArrays(randomArrays(100_000, 500_000))
        : await readGraph(join(data, name, name === "gowalla" ? "train.tsv.gz" : "edges.tsv"));
    for (const count of threads) {
      const time = async (method: "node2vec" | "cleora") =>
        (await embed(graph, { method, threads: Number(count) })).training!.seconds;
      await time("cleora"); // This starts the worker, and the engine optimises the code.
      const pairs: number[][] = [];
      for (let run = 0; run < runs; run++) pairs.push([await time("node2vec"), await time("cleora")]);
      const [slow, fast] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
      row(name, count, slow, fast.toFixed(3), (slow / fast).toFixed(1));
    }
  }
}
