/** Time and memory on graphs of up to a million nodes. */
import { readdirSync, readFileSync } from "node:fs";
import type { EmbedOptions } from "node2vec-wasm";
import { ISOLATED, open, serve } from "../../tests/browser/harness.js";
import { randomArrays } from "../support/graphs.js";
import { evaluateInNode, launchChromium } from "../support/programs.js";
import { count, type Report } from "../support/report.js";
import type { Section } from "../support/section.js";

/** Trains a random graph of ten edges per node. Its text runs in Node and in a page. */
const training = (nodes: number, options: EmbedOptions) => `(async () => {
  const { embed, Graph } = await import("node2vec-wasm");
  const graph = Graph.fromArrays((${randomArrays})(${nodes}, ${10 * nodes}));
  return (await embed(graph, ${JSON.stringify(options)})).training.seconds;
})()`;

/** The largest peak resident memory of any Chromium renderer, in MB. Linux only. */
function rendererPeak(): number {
  const peaks = readdirSync("/proc").flatMap((pid) => {
    try {
      if (!readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("--type=renderer")) return [];
      return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1000;
    } catch {
      return [];
    }
  });
  return Math.max(...peaks);
}

type Measured = [seconds: number, peakMegabytes: number];

const inNode = (code: string) =>
  evaluateInNode<Measured>(`${code}.then((seconds) => [seconds, process.resourceUsage().maxRSS / 1000])`);

async function inChromium(report: Report, code: string): Promise<Measured> {
  const [server, browser] = [await serve({ headers: ISOLATED }), await launchChromium(report)];
  const { page } = await open(browser, server.url);
  const measured: Measured = [await page.evaluate<number>(code), rendererPeak()];
  await browser.close();
  server.close();
  return measured;
}

const METHOD =
  "Single runs on every core, on random graphs with ten edges per node. Memory is the peak of the whole process.";

export const scale: Section = {
  title: "node2vec on up to a million nodes",
  method: `${METHOD} The node2vec paper trains such graphs in time linear in the nodes, the largest in under four hours.`,
  async run(report) {
    const row = report.table("Where", "Nodes", "Walks per node", "Seconds", "ns per step", "Peak MB");
    const add = (where: string, nodes: number, walks: number, [seconds, peak]: Measured) =>
      row(
        where,
        count(nodes),
        count(walks),
        seconds.toFixed(1),
        count((1e9 * seconds) / (nodes * walks * 80)),
        count(peak),
      );
    for (const nodes of [10_000, 100_000, 1_000_000]) add("Node", nodes, 10, inNode(training(nodes, {})));
    add("Chromium", 1_000_000, 1, await inChromium(report, training(1_000_000, { walksPerNode: 1 })));
  },
};

export const cleoraScale: Section = {
  title: "Cleora on a million nodes",
  method: METHOD,
  async run(report) {
    const row = report.table("Where", "Seconds", "Peak MB");
    const add = (where: string, [seconds, peak]: Measured) => row(where, count(seconds), count(peak));
    const code = training(1_000_000, { method: "cleora" });
    add("Node", inNode(code));
    add("Chromium", await inChromium(report, code));
  },
};
