/** F1 by scikit-learn, through benchmarks/referee/score.py. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { embed, exportEmbedding, readGraph } from "node2vec-wasm";
import { range, sum } from "../node/analysis-support.js";
import { workspace } from "../node/cli-support.js";

const { DATA_DIR, PYTHON } = process.env;
export const FIGURES = ["micro", "macro", "unit_micro", "unit_macro"];

/** Each figure's mean over seeds 1 to `seeds`. */
export async function score(t, name, options, seeds) {
  const graph = await readGraph(join(DATA_DIR, name, "edges.tsv"));
  const { path } = workspace(t, {});
  const files = range(seeds).map((seed) => path(`${seed}.emb`));
  for (const [index, file] of files.entries()) {
    writeFileSync(file, await (await exportEmbedding(await embed(graph, { ...options, seed: index + 1 }))).text());
  }
  const args = ["benchmarks/referee/score.py", join(DATA_DIR, name, "labels.tsv"), ...files];
  const printed = execFileSync(PYTHON, args, { encoding: "utf8", env: { ...process.env, OPENBLAS_NUM_THREADS: "1" } });
  const runs = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const means = FIGURES.map((figure) => sum(runs.map((run) => run[figure])) / seeds);
  t.diagnostic(`${name}: ${means.map((mean) => mean.toFixed(3)).join(" ")}`);
  return means;
}
