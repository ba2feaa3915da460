/** The command beside gensim, away from the default settings. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { referee } from "../../scripts/toolchain.js";
import { timeCommand } from "../support/command.js";
import { edgeFile } from "../support/graphs.js";
import { timeGensim } from "../support/native-trainers.js";
import { addPackages } from "../support/programs.js";
import { runsInWords } from "../support/report.js";
import { SCRATCH, writeRows } from "../support/scratch.js";
import type { Section } from "../support/section.js";
import { alternate, median } from "../support/statistics.js";

/** Flags for both programs, and what becomes of each edge of the graph. */
const CHANGES: Record<string, { flags?: string; edges?(ends: string[], edge: number): unknown[][] }> = {
  "32 dimensions": { flags: "--dimensions 32" },
  "64 dimensions": { flags: "--dimensions 64" },
  "256 dimensions": { flags: "--dimensions 256" },
  "A window of 5": { flags: "--window-size 5" },
  "p 0.25, q 4": { flags: "--p 0.25 --q 4" },
  "p 4, q 0.25": { flags: "--p 4 --q 0.25" },
  "Weights from 1 to 10": { edges: ([a, b], edge) => [[a, b, 1 + (edge % 10)]] },
  "Directed, a third one-way": {
    flags: "--directed",
    edges: ([a, b], edge) =>
      [
        [a, b],
        [b, a],
      ].filter((_, way) => way !== edge % 6),
  },
};

const readRows = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));

export const otherSettings: Section = {
  title: "node2vec's speed under other settings",
  method: `How many times as fast our whole command is as gensim's training alone, timed as in [Speed](speed.md). Each row changes one setting for both programs. \`random\` has 100,000 nodes and 500,000 uniformly random edges.

A window of 5 halves gensim's work but saves less of ours, since a batch moves nearly as many rows.`,
  defaults: { graphs: ["ppi", "blogcatalog", "ca-astroph", "random"], runs: 1 },
  async run(report, { data, graphs, threads: counts, runs }) {
    addPackages(report, referee(), "gensim");
    report.paragraph(`${runsInWords(runs)} Each cell has the ratios on ${counts.join(" / ")} threads.`);
    const row = report.table("Setting", ...graphs);
    for (const [name, { flags, edges }] of Object.entries(CHANGES)) {
      const cells = [];
      for (const graph of graphs) {
        const original = edgeFile(data, graph);
        const input = edges ? writeRows("changed.tsv", readRows(original).flatMap(edges)) : original;
        const ratios = [];
        for (const threads of counts) {
          const shared = [...(flags?.split(" ") ?? []), "--threads", `${threads}`, "--num-walks", "10"];
          const [gensim, ours] = await alternate(runs, [
            () => timeGensim([input, ...shared]).seconds,
            () => timeCommand(["--input", input, "--output", join(SCRATCH, "vectors.emb"), ...shared]).seconds,
          ]);
          ratios.push((median(gensim) / median(ours)).toFixed(1));
        }
        cells.push(ratios.join(" / "));
      }
      row(name, ...cells);
    }
  },
};
