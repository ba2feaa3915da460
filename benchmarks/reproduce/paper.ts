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
import { beside, graphIn, labelsIn, titledTable } from "./report.js";

const TABLE_2 = {
  blogcatalog: { deepwalk: 0.211, node2vec: 0.2581, bias: { p: 0.25, q: 0.25 } },
  ppi: { deepwalk: 0.1768, node2vec: 0.1791, bias: { p: 4, q: 1 } },
  wikipedia: { deepwalk: 0.1274, node2vec: 0.1552, bias: { p: 4, q: 0.5 } },
};
/** DeepWalk on BlogCatalog, in Table 2 of HARP (Chen et al. 2018). */
const DEEPWALK_IN_HARP = 0.249;

const TABLE_4 = {
  "ego-facebook": { hadamard: 0.968, l1: 0.9602, l2: 0.9606, average: 0.7266 },
  "ca-astroph": { hadamard: 0.9366, l1: 0.8468, l2: 0.8477, average: 0.7221 },
};

const wordsFor = (options: object) =>
  Object.entries(options)
    .map(([name, value]) => `${name} ${value}`)
    .join(", ");

export async function classification(dataDir: string, name: keyof typeof TABLE_2): Promise<void> {
  const [graph, labels] = [await graphIn(dataDir, name), await labelsIn(dataDir, name)];
  const published = TABLE_2[name];
  const row = titledTable(`Macro-F1 on ${name}, half the nodes labelled`, "Method", "Published", "Ours", "Reached");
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
  row(
    `node2vec, the paper's ${wordsFor(published.bias)}`,
    ...beside(published.node2vec, await macroF1(published.bias)),
  );

  const { best: bias } = await tune(graph, { labels });
  row(`node2vec, tuned to ${wordsFor(bias)}`, ...beside(published.node2vec, await macroF1(bias)));
  const grid = { windowSize: [1, 5, 10], learningRate: [0.0125, 0.025, 0.05] };
  const { best: pace } = await tune(graph, { labels, ...bias, grid });
  const { best: again } = await tune(graph, { labels, ...pace, grid: { p: [0.25, 1, 4], q: [0.25, 1, 4] } });
  const best = { ...pace, ...again };
  row(`node2vec, tuned to ${wordsFor(best)}`, ...beside(published.node2vec, await macroF1(best)));
}

export async function links(dataDir: string): Promise<void> {
  for (const [name, published] of Object.entries(TABLE_4)) {
    const row = titledTable(`Link AUC on ${name}, half the edges held out`, "Operator", "Published", "Ours", "Reached");
    const split = await splitEdges(await graphIn(dataDir, name), { testFraction: 0.5 });
    const embedding = await node2vec(split.train);
    let baselines = {};
    for (const [operator, auc] of Object.entries(published)) {
      const result = await evaluateSplit(split, embedding, { operator: operator as LinkOperator });
      row(operator, ...beside(auc, result.auc));
      baselines = Object.fromEntries(Object.entries(result.baselines).map(([key, { auc }]) => [key, auc.toFixed(4)]));
    }
    console.log(`\nBaselines on the same pairs: ${wordsFor(baselines)}.`);
  }
}
