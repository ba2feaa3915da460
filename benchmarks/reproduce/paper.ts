/** The tables of the node2vec paper (Grover and Leskovec 2016). */
import {
  type EmbedOptions,
  embed,
  evaluateClassification,
  evaluateSplit,
  type LinkOperator,
  node2vec,
  splitEdges,
  tune,
} from "node2vec-wasm";
import { biasOf, graphIn, labelsIn } from "../support/graphs.js";
import type { Report } from "../support/report.js";
import type { Section, Settings } from "../support/section.js";
import { beside } from "./comparison.js";

const TABLE_2: Record<string, { deepwalk: number; node2vec: number }> = {
  blogcatalog: { deepwalk: 0.211, node2vec: 0.2581 },
  ppi: { deepwalk: 0.1768, node2vec: 0.1791 },
  wikipedia: { deepwalk: 0.1274, node2vec: 0.1552 },
};
/** DeepWalk on BlogCatalog, in Table 2 of HARP (Chen et al. 2018). */
const DEEPWALK_IN_HARP = 0.249;

const TABLE_4: Record<string, Record<string, number>> = {
  "ego-facebook": { hadamard: 0.968, l1: 0.9602, l2: 0.9606, average: 0.7266 },
  "ca-astroph": { hadamard: 0.9366, l1: 0.8468, l2: 0.8477, average: 0.7221 },
};

const wordsFor = (options: object) =>
  Object.entries(options)
    .map(([name, value]) => `${name} ${value}`)
    .join(", ");

async function classifyNodes(report: Report, dataDir: string, name: string): Promise<void> {
  const [graph, labels] = [await graphIn(dataDir, name), await labelsIn(dataDir, name)];
  const published = TABLE_2[name];
  report.heading(name);
  const row = report.table("Method", "Published", "Ours", "Reached");
  // The searches run on seed 1, so these trainings and splits are ones that they did not choose among.
  const macroF1 = async (options: EmbedOptions) => {
    let total = 0;
    for (const seed of [2, 3]) {
      total += (await evaluateClassification(await embed(graph, { ...options, seed }), labels, { seed })).macroF1;
    }
    return total / 2;
  };

  row("cleora, defaults, beside tuned node2vec", ...beside(published.node2vec, await macroF1({ method: "cleora" })));
  const deepwalk = await macroF1({ method: "deepwalk" });
  row("DeepWalk", ...beside(published.deepwalk, deepwalk));
  if (name === "blogcatalog") row("DeepWalk, as rerun in HARP's paper", ...beside(DEEPWALK_IN_HARP, deepwalk));
  row(`node2vec, the paper's ${wordsFor(biasOf(name))}`, ...beside(published.node2vec, await macroF1(biasOf(name))));

  const { best: bias } = await tune(graph, { labels });
  row(`node2vec, tuned to ${wordsFor(bias)}`, ...beside(published.node2vec, await macroF1(bias)));
  const grid = { windowSize: [1, 5, 10], learningRate: [0.0125, 0.025, 0.05] };
  const { best: training } = await tune(graph, { labels, ...bias, grid });
  const { best: again } = await tune(graph, { labels, ...training, grid: { p: [0.25, 1, 4], q: [0.25, 1, 4] } });
  const best = { ...training, ...again };
  row(`node2vec, tuned to ${wordsFor(best)}`, ...beside(published.node2vec, await macroF1(best)));
}

export const classification: Section = {
  title: "Classifying nodes, beside the node2vec paper",
  method: `Table 2 of Grover and Leskovec 2016: macro-F1 of one-vs-rest logistic regression, with half the nodes labelled. Ours is the mean over two trainings of ten splits each, at the paper's settings unless the row says otherwise. HARP's paper is Chen et al. 2018, Table 2.

The first tuned row is \`tune\` over the paper's grid, p and q from 0.25 to 4. The second goes on to search the window and learning rate, and then p and q again, so it leaves the paper's settings. The searches see 80% of the labels. The figures come from new trainings and splits, but of all the labels.

[gensim](quality.md) also falls short of the published figure on wikipedia.`,
  defaults: { graphs: Object.keys(TABLE_2) },
  async run(report, { data, graphs }) {
    for (const name of graphs) await classifyNodes(report, data, name);
  },
};

async function predictHeldOut(report: Report, { data, graphs }: Settings): Promise<void> {
  for (const name of graphs) {
    report.heading(name);
    const row = report.table("Operator", "Published", "Ours", "Reached");
    const split = await splitEdges(await graphIn(data, name), { testFraction: 0.5 });
    const embedding = await node2vec(split.train);
    let baselines = {};
    for (const [operator, auc] of Object.entries(TABLE_4[name])) {
      const result = await evaluateSplit(split, embedding, { operator: operator as LinkOperator });
      row(operator, ...beside(auc, result.auc));
      baselines = Object.fromEntries(Object.entries(result.baselines).map(([key, { auc }]) => [key, auc.toFixed(4)]));
    }
    report.paragraph(`Baselines on the same pairs: ${wordsFor(baselines)}.`);
  }
}

export const linkPrediction: Section = {
  title: "Predicting links, beside the node2vec paper",
  method:
    "Table 4 of Grover and Leskovec 2016: AUC with half the edges held out and the rest kept connected. Ours is one split, with p = q = 1. The paper's third graph is not the PPI of its Table 2, and is not run.",
  defaults: { graphs: Object.keys(TABLE_4) },
  run: predictHeldOut,
};
