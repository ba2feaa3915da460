/** How fast files are read. Outside the page, every reading is timed in a process of its own. */
import { execFileSync } from "node:child_process";
import { referee } from "../../scripts/toolchain.js";
import { open, serve } from "../../tests/browser/harness.js";
import { addPackages, launchChromium } from "../support/programs.js";
import { count, runsInWords } from "../support/report.js";
import type { Section } from "../support/section.js";
import { median } from "../support/statistics.js";
import {
  LAYOUTS,
  VECTOR_FORMATS,
  writeCollection,
  writeGraph,
  writeMatrix,
  writeNodes,
  writeVectors,
} from "./reading-inputs.js";

function measure(program: string, ...args: string[]): { seconds: number; megabytes: number } {
  const [seconds, kilobytes] = execFileSync(program, args, { encoding: "utf8" }).split(" ").map(Number);
  return { seconds, megabytes: Math.round(kilobytes / 1024) };
}

const OURS = `const start = performance.now();
require("node2vec-wasm")[process.argv[1]](process.argv[2]).then(() =>
  console.log(String((performance.now() - start) / 1000), String(process.resourceUsage().maxRSS)));`;
const NETWORKX = `import networkx, os, resource, sys, time
start = time.perf_counter()
graph = networkx.read_edgelist(sys.argv[1])
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
os._exit(0)`;
const read = (call: string, path: string) => measure(process.execPath, "-e", OURS, call, path);

export const largeEdgeList: Section = {
  title: "Reading ten million edges",
  method:
    "Single runs on an edge list of a random graph with ten edges per node. Memory is the peak of the whole process.",
  async run(report) {
    addPackages(report, referee(), "networkx");
    const path = await writeGraph("txt", 10_000_000);
    const row = report.table("Call", "Seconds", "Peak MB");
    const add = (name: string, { seconds, megabytes }: ReturnType<typeof measure>) =>
      row(name, seconds.toFixed(1), count(megabytes));
    add("`readGraph`", read("readGraph", path));
    add("`networkx.read_edgelist`", measure(referee(), "-c", NETWORKX, path));
  },
};

export const readingGrowth: Section = {
  title: "Reading each format",
  method:
    "Seconds to read a file in a new process, at two sizes. Graphs are random, with ten edges per node, and are named by their extensions. The CSV file has quotes and weights. Vectors have eight dimensions.",
  defaults: { runs: 1 },
  async run(report, { runs }) {
    report.paragraph(runsInWords(runs));
    const row = report.table("Format", "Counted in", "250,000", "1,000,000");
    const add = async (name: string, unit: string, call: string, write: (size: number) => string | Promise<string>) => {
      const time = (path: string) => median(Array.from({ length: runs }, () => read(call, path).seconds));
      row(name, unit, time(await write(250_000)), time(await write(1_000_000)));
    };
    for (const extension of Object.keys(LAYOUTS)) {
      await add(`Graph, .${extension}`, "Edges", "readGraph", (size) => writeGraph(extension, size));
    }
    await add("Matrix", "Cells", "readGraph", writeMatrix);
    await add("TU collection", "Rows of edges", "readGraphCollection", writeCollection);
    await add("Table of nodes", "Rows", "readGraph", writeNodes);
    await add("Table of labels", "Rows", "readLabels", writeNodes);
    for (const format of VECTOR_FORMATS) {
      await add(`Vectors, ${format}`, "Numbers", "readEmbedding", (size) => writeVectors(format, size / 8));
    }
  },
};

/** Runs in the page. Gives the longest task during `work`, in milliseconds: the longest gap in a stream of messages. */
const WATCH = `async function watch(work) {
  const { port1, port2 } = new MessageChannel();
  let [last, pause] = [performance.now(), 0];
  const tick = () => { pause = Math.max(pause, performance.now() - last); last = performance.now(); };
  port1.onmessage = () => { tick(); port2.postMessage(0); };
  port2.postMessage(0);
  await work(await import("node2vec-wasm"));
  tick();
  port1.close();
  return pause;
}`;
const MAKE_EMBEDDING = `import("node2vec-wasm").then(({ Embedding }) => {
  const ids = Array.from({ length: 50000 }, (_, row) => String(row));
  globalThis.embedding = Embedding.from({ ids, vectors: new Float32Array(50000 * 128).map((_, at) => Math.sin(at)) });
})`;

export const readingInPage: Section = {
  title: "Pauses of a page while it reads and exports",
  method:
    "Reading and exporting run on the page's main thread, in short tasks. These are the longest tasks in single runs, over all the formats of [Reading each format](reading-growth.md).",
  async run(report) {
    const [server, browser] = [await serve(), await launchChromium(report)];
    const { page } = await open(browser, server.url);
    const watch = (work: string) => page.evaluate<number>(`(${WATCH})(async (api) => ${work})`);
    const readGraph = async (extension: string, edges: number) => {
      await page.reload();
      await page.evaluate(`document.body.innerHTML = '<input type="file">'`);
      await page.setInputFiles("input", await writeGraph(extension, edges));
      return watch(`api.readGraph(document.querySelector("input").files[0])`);
    };
    const exportAndRead = async (format: string) => {
      await page.reload();
      await page.evaluate(MAKE_EMBEDDING);
      const exporting = await watch(`(self.file = await api.exportEmbedding(embedding, { format: "${format}" }))`);
      return Math.max(exporting, await watch("api.readEmbedding(file)"));
    };

    const row = report.table("Work", "Longest task, ms", "In the format");
    const add = async (work: string, formats: readonly string[], pauseIn: (format: string) => Promise<number>) => {
      const pauses: number[] = [];
      for (const format of formats) pauses.push(await pauseIn(format));
      row(work, count(Math.max(...pauses)), formats[pauses.indexOf(Math.max(...pauses))]);
    };
    const [edgeList, ...others] = Object.keys(LAYOUTS);
    await add("Reading an edge list of 10,000,000 edges", [edgeList], (format) => readGraph(format, 10_000_000));
    await add("Reading 500,000 edges in the other formats", others, (format) => readGraph(format, 500_000));
    await add("Exporting and reading 50,000 vectors of 128 dimensions", VECTOR_FORMATS, exportAndRead);
    await browser.close();
    server.close();
  },
};
