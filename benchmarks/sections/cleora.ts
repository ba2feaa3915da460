/** `cleora` beside node2vec, both under their defaults. */
import { join } from "node:path";
import {
  Embedding,
  embed,
  evaluateClassification,
  evaluateClustering,
  nearestNeighbors,
  readEmbedding,
} from "node2vec-wasm";
import { graphIn, labelsIn } from "../support/graphs.js";
import { count, runsInWords } from "../support/report.js";
import type { Section } from "../support/section.js";
import { alternate, mean, median } from "../support/statistics.js";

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

export const cleoraUses: Section = {
  title: "Cleora with few labels, nearest nodes and clusters",
  method:
    "`cleora`'s figure, with node2vec's in brackets, both under their defaults. The middle column is the share of a node's ten nearest that have one of its labels. Clusters are compared on the nodes that have exactly one label.",
  defaults: { graphs: LABELLED },
  async run(report, { data, graphs }) {
    const row = report.table("Graph", ...USES);
    const add = (name: string, [ours, theirs]: number[][]) =>
      row(name, ...USES.map((_, i) => `${ours[i].toFixed(3)} (${theirs[i].toFixed(3)})`));
    const all: number[][][] = [];
    for (const name of graphs) {
      const [graph, labels] = [await graphIn(data, name), await labelsIn(data, name)];
      const scores = [];
      for (const method of ["cleora", "node2vec"] as const)
        scores.push(await scoreUses(await embed(graph, { method }), labels));
      add(name, scores);
      all.push(scores);
    }
    add(
      "Mean",
      [0, 1].map((side) => USES.map((_, i) => mean(all.map((scores) => scores[side][i])))),
    );
  },
};

export const cleoraFeatures: Section = {
  title: "Cleora with node features",
  method:
    "Micro-F1 with half the nodes labelled, under the defaults. Cora has 1,433 word indicators per paper, and Wikispeedia 128 dimensions of latent semantic analysis per article. The last column is the `smoothing` that `cleora` chose.",
  defaults: { graphs: ["cora-words", "wikispeedia"] },
  async run(report, { data, graphs }) {
    const row = report.table("Graph", "Graph alone", "Features alone", "Both", "Smoothing");
    for (const name of graphs) {
      const [graph, labels] = [await graphIn(data, name), await labelsIn(data, name)];
      const features = await readEmbedding(join(data, name, "features.tsv.gz"));
      const both = await embed(graph, { method: "cleora", features });
      const scores: string[] = [];
      for (const vectors of [await embed(graph, { method: "cleora" }), features, both]) {
        scores.push((await evaluateClassification(vectors, labels, { rescale: true, repeats: 5 })).microF1.toFixed(3));
      }
      row(name, ...scores, both.training!.smoothing!);
    }
  },
};

export const cleoraSpeed: Section = {
  title: "Cleora's speed beside node2vec's",
  method:
    "How many times as fast as our node2vec `cleora` trains, both under their defaults, with the worker already running. The two take turns. Cleora's time grows with the edges and node2vec's with the nodes, so its lead is least on dense graphs.",
  defaults: { graphs: ["ppi", "blogcatalog", "ca-astroph", "gowalla", "random"] },
  async run(report, { data, graphs, threads: counts, runs }) {
    report.paragraph(runsInWords(runs));
    const row = report.table("Graph", "Nodes", "Edges", ...counts.map((threads) => `Threads: ${threads}`));
    for (const name of graphs) {
      const graph = await graphIn(data, name);
      const ratios = [];
      for (const threads of counts) {
        const tasks = (["node2vec", "cleora"] as const).map(
          (method) => async () => (await embed(graph, { method, threads })).training!.seconds,
        );
        await tasks[1](); // This starts the worker, and the engine optimises the code.
        const [slow, fast] = (await alternate(runs, tasks)).map(median);
        ratios.push(count(slow / fast));
      }
      row(name, count(graph.ids.length), count(graph.sources.length), ...ratios);
    }
  },
};
