/** The whole command beside the native programs' training alone. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { referee } from "../../scripts/toolchain.js";
import { timeCommand } from "../support/command.js";
import { scoreFiles } from "../support/f1.js";
import { biasOf, edgeFile, labelFile } from "../support/graphs.js";
import { nativeTrainer, type Trainer, trainingFlags } from "../support/native-trainers.js";
import { addPackages, newestNode, nodeName } from "../support/programs.js";
import { count, Report, runsInWords } from "../support/report.js";
import { SCRATCH } from "../support/scratch.js";
import type { Section, Settings } from "../support/section.js";
import { alternate, geometricMean, median } from "../support/statistics.js";
import { compareChromium } from "./speed-in-chromium.js";

interface Timing {
  graph: string;
  threads: number;
  trainer: Trainer;
  seconds: number;
}

const command = (name: string, node: string, dist?: string): Trainer => ({
  name,
  train: (training) =>
    timeCommand(["--input", training.input, "--output", training.output, ...trainingFlags(training)], node, dist),
});

/** The command under the newest Node and under this one, unless they are the same. */
function ourCommands(report: Report): Trainer[] {
  const nodes = new Map([newestNode(), process.execPath].map((node) => [nodeName(node), node]));
  for (const name of nodes.keys()) report.programs.add(name);
  return [...nodes].map(([name, node]) => command(`Ours, ${name.split(".")[0]}`, node));
}

/** For each thread count, the geometric mean over the graphs of each of `others`' times over each of `ours`. */
function reportRatios(report: Report, timings: Timing[], ours: Trainer[], others: Trainer[]): void {
  const row = report.table("Times as fast as", "Threads", ...ours.map(({ name }) => name));
  for (const other of others) {
    for (const threads of new Set(timings.map((timing) => timing.threads))) {
      const typical = (trainer: Trainer) =>
        geometricMean(timings.flatMap((at) => (at.trainer === trainer && at.threads === threads ? at.seconds : [])));
      row(other.name, count(threads), ...ours.map((trainer) => typical(other) / typical(trainer)));
    }
  }
}

async function compareCommand(report: Report, { data, graphs, threads: counts, runs, peers, baseline }: Settings) {
  const ours = ourCommands(report);
  const theirs = peers.map((peer) => nativeTrainer(report, peer));
  const others = baseline ? [command(baseline, newestNode(), baseline)] : [];
  const trainers = [...ours, ...theirs, ...others];
  const outputOf = (trainer: Trainer) =>
    join(SCRATCH, `${ours.includes(trainer) ? "ours" : trainers.indexOf(trainer)}.emb`);

  report.heading("The command");
  report.paragraph(runsInWords(runs));
  const row = report.table("Graph", "p, q", "Threads", "Program", "Seconds", "Peak MB", "Micro-F1", "Macro-F1");
  const timings: Timing[] = [];
  for (const graph of graphs) {
    const [input, labels, { p, q }] = [edgeFile(data, graph), labelFile(data, graph), biasOf(graph)];
    const scores = new Map<string, string[]>();
    const f1Of = (file: string) => {
      if (!existsSync(labels)) return ["", ""];
      if (!scores.has(file)) {
        addPackages(report, referee(), "scikit-learn");
        const [[micro, macro]] = scoreFiles(labels, [file]);
        scores.set(file, [micro.toFixed(3), macro.toFixed(3)]);
      }
      return scores.get(file)!;
    };
    for (const threads of counts) {
      const tasks = trainers.map((trainer) => () => trainer.train({ input, output: outputOf(trainer), p, q, threads }));
      for (const [at, costs] of (await alternate(runs, tasks)).entries()) {
        const trainer = trainers[at];
        const seconds = median(costs.map((cost) => cost.seconds));
        timings.push({ graph, threads, trainer, seconds });
        if (others.includes(trainer)) continue;
        const peak = median(costs.map((cost) => cost.peakMegabytes ?? 0));
        row(
          graph,
          `${p}, ${q}`,
          count(threads),
          trainer.name,
          seconds,
          peak ? count(peak) : "",
          ...f1Of(outputOf(trainer)),
        );
      }
    }
  }

  if (theirs.length > 0) {
    report.heading("Geometric means of the ratios");
    reportRatios(report, timings, ours, theirs);
  }
  if (baseline) reportBaseline(timings, ours[0], others[0]);
}

/** This is only printed: the page describes one build. */
function reportBaseline(timings: Timing[], ours: Trainer, baseline: Trainer): void {
  const report = new Report();
  report.heading("Beside the baseline, under the newest Node");
  const [before, after] = [baseline, ours].map((trainer) => timings.filter((timing) => timing.trainer === trainer));
  const row = report.table("Graph", "Threads", "Baseline, s", "Ours, s", "Times as fast");
  for (const [at, { graph, threads, seconds }] of before.entries()) {
    row(graph, count(threads), seconds, after[at].seconds, seconds / after[at].seconds);
  }
  reportRatios(report, timings, [ours], [baseline]);
}

const PROTOCOL = `Our time is the whole command's, from starting Node to writing the file. A peer's time is its training alone, on as many threads. All use the node2vec paper's settings, which are our defaults: 128 dimensions, 10 walks of 80 nodes per node, a window of 10, 5 negatives and one epoch. The programs take turns.

gensim trains from a file of ready walks. The reference node2vec and PecanPy train with gensim, so its time is a floor under theirs.`;

export const speed: Section = {
  title: "node2vec's speed beside native programs",
  method: `${PROTOCOL} GRAPE walks while it trains.

F1 is that of scikit-learn's one-vs-rest logistic regression with half the nodes labelled. Each program's vectors are scored once per graph, from the first thread count. GRAPE's F1 is after one epoch, where its own default is 30, so it is not GRAPE's best.

On virtual cores that share no cache, a second thread gains little for us or gensim, probably because rows must pass between the cores. So two-thread times vary more than one-thread times.`,
  async run(report, settings) {
    await compareCommand(report, settings);
    await compareChromium(report, settings);
  },
};

export const speedOnLargeGraph: Section = {
  title: "node2vec's speed on 100,000 nodes",
  method: `${PROTOCOL}\n\nThe graph has 100,000 nodes and 500,000 uniformly random edges.`,
  defaults: { graphs: ["random"], peers: ["gensim"], runs: 1 },
  run: compareCommand,
};
