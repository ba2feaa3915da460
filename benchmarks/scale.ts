/** How time and memory grow with the graph, and what threads beyond the cores cost. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { EmbedOptions } from "node2vec-wasm";
import { findChromium } from "../scripts/browsers.js";
import { ISOLATED, launch, open, serve } from "../tests/browser/harness.js";
import { timeCommand } from "./command.js";
import type { Settings } from "./main.js";
import { median, randomArrays, SCRATCH, table } from "./support.js";

/** Trains a random graph of ten edges a node. Its text runs in Node and in a page. */
const training = (nodes: number, options: EmbedOptions) => `(async () => {
  const __name = (value) => value;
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

function inNode(code: string): [seconds: number, peak: number] {
  const script = `${code}.then((seconds) => console.log(JSON.stringify([seconds, process.resourceUsage().maxRSS / 1000])))`;
  return JSON.parse(execFileSync(process.execPath, ["-e", script], { encoding: "utf8" }));
}

async function inChromium(code: string): Promise<[seconds: number, peak: number]> {
  process.env.CHROMIUM = findChromium();
  const [server, browser] = [await serve({ headers: ISOLATED }), await launch()];
  const { page } = await open(browser, server.url);
  const measured: [number, number] = [await page.evaluate<number>(code), rendererPeak()];
  await browser.close();
  server.close();
  return measured;
}

export async function scale(): Promise<void> {
  const row = table("where", "nodes", "walks a node", "seconds", "ns a step", "peak MB");
  const report = (where: string, nodes: number, walks: number, seconds: number, peak: number) =>
    row(where, `${nodes}`, `${walks}`, seconds, ((1e9 * seconds) / (nodes * walks * 80)).toFixed(0), peak.toFixed(0));

  for (const nodes of [10_000, 100_000, 1_000_000]) {
    report("Node", nodes, 10, ...inNode(training(nodes, {})));
  }
  report("Chromium", 1_000_000, 1, ...(await inChromium(training(1_000_000, { walksPerNode: 1 }))));
}

export async function cleoraScale(): Promise<void> {
  const row = table("A million nodes in", "seconds", "peak MB");
  const code = training(1_000_000, { method: "cleora" });
  row("Node", ...inNode(code));
  row("Chromium", ...(await inChromium(code)));
}

export function threads({ data, graphs, runs }: Settings): void {
  const cores = availableParallelism();
  const row = table("graph", `${cores} threads (s)`, `${4 * cores} threads (s)`, "ratio");
  for (const graph of graphs) {
    const args = ["--input", join(data, graph, "edges.tsv"), "--output", join(SCRATCH, "vectors.emb"), "--threads"];
    const pairs = Array.from({ length: runs }, () =>
      [cores, 4 * cores].map((n) => timeCommand([...args, `${n}`]).seconds),
    );
    const [few, many] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
    row(graph, few, many, many / few);
  }
}
