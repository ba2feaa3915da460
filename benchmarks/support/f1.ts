/** F1 by scikit-learn, through benchmarks/referee/score.py. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type EmbedOptions, embed, exportEmbedding } from "node2vec-wasm";
import { referee } from "../../scripts/toolchain.js";
import { graphIn, labelFile } from "./graphs.js";
import { SCRATCH } from "./scratch.js";
import { mean } from "./statistics.js";

export const F1_MEASURES = ["micro", "macro", "unit_micro", "unit_macro"];

/** The figures that `F1_MEASURES` names, for each file of word2vec text. */
export function scoreFiles(labels: string, files: string[]): number[][] {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: "1" };
  const printed = execFileSync(referee(), ["benchmarks/referee/score.py", labels, ...files], { encoding: "utf8", env });
  return printed
    .trim()
    .split("\n")
    .map((line) => F1_MEASURES.map((measure) => JSON.parse(line)[measure]));
}

/** Each measure's mean over trainings with the seeds 1 to `seeds`. */
export async function meanF1(data: string, name: string, options: EmbedOptions, seeds: number): Promise<number[]> {
  const graph = await graphIn(data, name);
  const files = Array.from({ length: seeds }, (_, at) => join(SCRATCH, `seed-${at + 1}.emb`));
  for (const [at, file] of files.entries()) {
    writeFileSync(file, await (await exportEmbedding(await embed(graph, { ...options, seed: at + 1 }))).text());
  }
  const scores = scoreFiles(labelFile(data, name), files);
  return F1_MEASURES.map((_, at) => mean(scores.map((figures) => figures[at])));
}
