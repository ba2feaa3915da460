/** The part of the section `speed` that sets a page beside Node. */
import { readFileSync } from "node:fs";
import { BLANK_PAGE, ISOLATED, open, serve } from "../../tests/browser/harness.js";
import { biasOf, edgeFile } from "../support/graphs.js";
import { evaluateInNode, launchChromium, newestNode } from "../support/programs.js";
import { count, type Report } from "../support/report.js";
import type { Settings } from "../support/section.js";
import { alternate, geometricMean, median } from "../support/statistics.js";

/** Seconds from a cold import to the exported vectors. Its text runs in Node and in a page. */
async function work(input: string, options: object): Promise<number> {
  const started = performance.now();
  const { exportEmbedding, node2vec, readGraph } = await import("node2vec-wasm");
  await exportEmbedding(await node2vec(await readGraph(input), options));
  return (performance.now() - started) / 1000;
}

export async function compareChromium(report: Report, { data, graphs, threads: counts, runs }: Settings) {
  const browser = await launchChromium(report);
  report.heading("Chromium beside the newest Node");
  report.paragraph(
    "Each run is a new page or process that imports the library, reads the edge list, trains, and exports the vectors as text. The page loads everything over loopback. A page without isolation headers gets the single-threaded build.",
  );
  const row = report.table("Graph", "Threads", "Chromium's build", "Node, s", "Chromium, s", "Chromium / Node");
  const ratios: { threads: number; build: string; ratio: number }[] = [];

  for (const graph of graphs) {
    const input = edgeFile(data, graph);
    const pages = { "/": BLANK_PAGE, "/edges.tsv": readFileSync(input, "utf8") };
    const servers = { threaded: await serve({ headers: ISOLATED, pages }), "single-threaded": await serve({ pages }) };
    for (const threads of counts) {
      const call = (path: string) => `(${work})(...${JSON.stringify([path, { ...biasOf(graph), threads }])})`;
      const builds = Object.entries(servers).filter(([build]) => build === "threaded" || threads === 1);
      const inNode = () => evaluateInNode<number>(call(input), { node: newestNode() });
      const inPages = builds.map(([, { url }]) => async () => {
        const { page } = await open(browser, url);
        return page.evaluate<number>(call(`${url}/edges.tsv`)).finally(() => page.close());
      });
      const [node, ...chromium] = (await alternate(runs, [inNode, ...inPages])).map(median);
      for (const [at, [build]] of builds.entries()) {
        row(graph, count(threads), build, node, chromium[at], chromium[at] / node);
        ratios.push({ threads, build, ratio: chromium[at] / node });
      }
    }
    for (const server of Object.values(servers)) server.close();
  }
  await browser.close();

  for (const { threads, build } of ratios.slice(0, ratios.length / graphs.length)) {
    const alike = ratios.filter((other) => other.threads === threads && other.build === build);
    row("Geometric mean", count(threads), build, "", "", geometricMean(alike.map(({ ratio }) => ratio)));
  }
}
