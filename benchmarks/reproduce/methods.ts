/** The other methods' figures, each beside what its paper, or a baseline, leads one to expect. */
import { join } from "node:path";
import {
  Embedding,
  type EmbedOptions,
  embed,
  embedGraphs,
  evaluateClassification,
  evaluateLinkPrediction,
  Graph,
  readGraph,
  readGraphCollection,
  updateEmbedding,
} from "node2vec-wasm";
import { graphIn, labelsIn } from "../support/graphs.js";
import type { Section } from "../support/section.js";
import { mean } from "../support/statistics.js";
import { beside } from "./comparison.js";

export interface Figure {
  name: string;
  /** A published figure, or that of the baseline that `name` gives. */
  reference: number;
  ours: number;
  /** How far under `reference` ours may be. Without it, the figure is only reported. */
  slack?: number;
}

type Figures = (dataDir: string) => AsyncGenerator<Figure>;

async function f1(dataDir: string, name: string, options: EmbedOptions, trainFraction = 0.5) {
  const embedding = await embed(await graphIn(dataDir, name), options);
  const repeats = embedding.ids.length > 2000 ? 10 : 50;
  return evaluateClassification(embedding, await labelsIn(dataDir, name), { trainFraction, repeats });
}

const line: Figures = async function* (dataDir) {
  const { macroF1 } = await f1(dataDir, "blogcatalog", { method: "line" });
  yield { name: "LINE, blogcatalog, macro-F1", reference: 0.224, ours: macroF1, slack: 0 };
  const { microF1 } = await f1(dataDir, "football", { method: "line", order: "first" });
  yield { name: "LINE, first order, football, micro-F1", reference: 0.877, ours: microF1, slack: 0.027 };
};

const metapath2vec: Figures = async function* (dataDir) {
  const graph = await readGraph(join(dataDir, "acm", "edges.tsv"), { nodes: join(dataDir, "acm", "types.tsv") });
  const labels = await labelsIn(dataDir, "acm");
  const microF1 = async (options: EmbedOptions) =>
    (await evaluateClassification(await embed(graph, options), labels)).microF1;
  const reference = await microF1({ method: "deepwalk" });
  for (const method of ["metapath2vec", "metapath2vec++"] as const) {
    const ours = await microF1({ method, metapaths: ["PAP", "PSP"] });
    yield { name: `${method}, acm, micro-F1, against DeepWalk`, reference, ours, slack: 0.01 };
  }
};

const struc2vec: Figures = async function* (dataDir) {
  for (const [country, reference] of Object.entries({ brazil: 0.705, europe: 0.561, usa: 0.596 })) {
    const accuracy = async (method: "struc2vec" | "node2vec") => {
      const runs = await Promise.all(
        [1, 2, 3].map((seed) => f1(dataDir, `airports-${country}`, { method, seed }, 0.8)),
      );
      return mean(runs.map(({ microF1 }) => microF1));
    };
    const ours = await accuracy("struc2vec");
    yield { name: `struc2vec, ${country} airports, accuracy`, reference, ours, slack: 0.02 };
    yield { name: "the same, against node2vec", reference: await accuracy("node2vec"), ours, slack: 0 };
  }
};

const harp: Figures = async function* (dataDir) {
  for (const name of ["blogcatalog", "cora"]) {
    for (const [base, published] of [
      ["deepwalk", 0.259],
      ["line", 0.235],
    ] as const) {
      const reference = (await f1(dataDir, name, { method: base })).macroF1;
      const ours = (await f1(dataDir, name, { method: "harp", base })).macroF1;
      yield { name: `HARP over ${base}, ${name}, macro-F1, against its base`, reference, ours, slack: 0.01 };
      if (name === "blogcatalog") yield { name: "the same, against its paper", reference: published, ours };
    }
  }
  for (const { settings, options, slack } of [
    { settings: "a window of 5 and 10 negatives", options: { windowSize: 5, negativeSamples: 10 } },
    { settings: "30 walks and p = q = 0.25", options: { p: 0.25, q: 0.25, walksPerNode: 30 }, slack: 0 },
  ]) {
    const reference = (await f1(dataDir, "blogcatalog", options)).macroF1;
    const ours = (await f1(dataDir, "blogcatalog", { method: "harp", ...options })).macroF1;
    yield { name: `HARP over node2vec with ${settings}, against its base`, reference, ours };
    yield { name: "the same, against its paper", reference: 0.259, ours, slack };
  }
};

const watchYourStep: Figures = async function* (dataDir) {
  for (const [name, reference] of Object.entries({ "ego-facebook": 0.995, "ca-astroph": 0.981 })) {
    const options = { method: "watch-your-step", operator: "dot", testFraction: 0.5 } as const;
    const { auc } = await evaluateLinkPrediction(await graphIn(dataDir, name), options);
    yield { name: `Watch Your Step, ${name}, AUC`, reference, ours: auc, slack: 0.01 };
  }
};

const fastrp: Figures = async function* (dataDir) {
  const reference = (await f1(dataDir, "blogcatalog", {})).macroF1;
  const ours = (await f1(dataDir, "blogcatalog", { method: "fastrp" })).macroF1;
  yield { name: "FastRP, blogcatalog, macro-F1, against node2vec", reference, ours };
};

const wholeGraphs: Figures = async function* (dataDir) {
  for (const name of ["MUTAG", "PROTEINS_full"]) {
    const { graphs, labels = [] } = await readGraphCollection(join(dataDir, name));
    const ids = graphs.map((_, index) => index);
    const splits = Array.from({ length: 10 }, (_, fold) => ids.filter((id) => id % 10 !== fold));
    const accuracy = async (embedding: Embedding) =>
      (await evaluateClassification(embedding, new Map(labels.entries()), { splits })).microF1;
    const ours = await accuracy(await embedGraphs(graphs));
    const counts = Embedding.from({ ids, vectors: graphs.map((graph) => [graph.ids.length]) });
    yield {
      name: `embedGraphs, ${name}, 10-fold accuracy, against the node count`,
      reference: await accuracy(counts),
      ours,
      slack: 0,
    };
    const untrained = await embedGraphs(graphs, { learningRate: 1e-6, walksPerNode: 1 });
    yield { name: "the same, against untrained vectors", reference: await accuracy(untrained), ours };
  }
};

const update: Figures = async function* (dataDir) {
  const [graph, labels] = [await graphIn(dataDir, "cora"), await labelsIn(dataDir, "cora")];
  const edges = Array.from(graph.sources, (source, edge) => [source, graph.targets[edge]]);
  const retrained = await embed(graph);
  const runs: Record<"retrained" | "frozen" | "free", number[]> = { retrained: [], frozen: [], free: [] };
  for (let tenth = 0; tenth < 10; tenth++) {
    const isOld = (row: number) => row % 10 !== tenth;
    const splits = [graph.ids.filter((_, row) => isOld(row))];
    const microF1 = async (embedding: Embedding) =>
      (await evaluateClassification(embedding, labels, { splits })).microF1;
    const old = await embed(
      Graph.fromEdges(edges.filter((ends) => ends.every(isOld)).map((ends) => ends.map((row) => graph.ids[row]))),
    );
    runs.retrained.push(await microF1(retrained));
    runs.frozen.push(await microF1(await updateEmbedding(old, graph)));
    runs.free.push(await microF1(await updateEmbedding(old, graph, { freeze: false })));
  }
  for (const rows of ["frozen", "free"] as const) {
    const name = `A new tenth of cora, old rows ${rows}, micro-F1, against retraining`;
    yield { name, reference: mean(runs.retrained), ours: mean(runs[rows]), slack: 0.03 };
  }
};

export const METHOD_FIGURES = { line, metapath2vec, struc2vec, harp, watchYourStep, fastrp, wholeGraphs, update };

export const otherMethods: Section = {
  title: "The other methods beside their papers",
  method: `Each method under its defaults, which were chosen on these same graphs. The reference is a published figure, unless the row names one of our own to compare against. F1 is with half the nodes labelled, accuracy on the airports with 80%, and AUC with half the edges held out.

LINE's figure on blogcatalog is from HARP's paper (Chen et al. 2018), and on football from [a talk](talk.md). struc2vec's are from a third party's rerun, since its paper has only a chart. HARP has the same budget of samples as its base.`,
  async run(report, { data }) {
    const row = report.table("Figure", "Reference", "Ours", "Reached");
    for (const figures of Object.values(METHOD_FIGURES)) {
      for await (const { name, reference, ours } of figures(data)) row(name, ...beside(reference, ours));
    }
  },
};
