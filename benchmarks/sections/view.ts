/** How soon `<graph-embedding>` shows a picture on a page with no special headers, and how long it stalls the page. */
import { readFileSync } from "node:fs";
import { open, serve } from "../../tests/browser/harness.js";
import { edgeFile } from "../support/graphs.js";
import { launchChromium } from "../support/programs.js";
import { count, type Report, runsInWords } from "../support/report.js";
import type { Section, Settings } from "../support/section.js";
import { median } from "../support/statistics.js";

/** Runs in the page. Times are in milliseconds from the start of loading it. */
function watch(): Promise<{ drawn: number; ready: number; pause: number }> {
  const view = document.querySelector("graph-embedding")!;
  let [drawn, pause] = [0, 0];
  new PerformanceObserver((list) => {
    pause = Math.max(pause, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  return new Promise(function poll(resolve) {
    const caption = view.shadowRoot?.querySelector("[part=embedding] .caption")?.textContent;
    if (caption) drawn ||= performance.now();
    const isReady = view.state === "ready";
    requestAnimationFrame(() => (isReady ? resolve({ drawn, ready: performance.now(), pause }) : poll(resolve)));
  });
}

async function run(report: Report, { data, graphs, runs }: Settings): Promise<void> {
  const browser = await launchChromium(report);
  report.paragraph(runsInWords(runs));
  const row = report.table("Graph", "First picture of the embedding, s", "Ready, s", "Longest task on the page, ms");
  for (const name of graphs) {
    const html = `<!doctype html><link rel="icon" href="data:,"><graph-embedding src="edges.tsv"></graph-embedding>
      <script>self.times = (${watch})()</script><script type="module" src="/dist/browser/view.js"></script>`;
    const server = await serve({
      pages: { "/": html, "/edges.tsv": readFileSync(edgeFile(data, name), "utf8") },
    });
    const results: Awaited<ReturnType<typeof watch>>[] = [];
    while (results.length < runs) {
      const { page } = await open(browser, server.url);
      results.push(await page.evaluate("times"));
      await page.close();
    }
    const [drawn, ready, pause] = (["drawn", "ready", "pause"] as const).map((figure) =>
      median(results.map((result) => result[figure])),
    );
    row(name, drawn / 1000, ready / 1000, pause ? count(pause) : "under 50");
    server.close();
  }
  await browser.close();
}

export const view: Section = {
  title: "The `<graph-embedding>` element",
  method:
    "The element reads an edge list on a page without isolation headers, so it trains on one thread. Times run from the start of loading, over loopback, in headless Chromium with software rendering. Neither default graph is large enough to start WebGL.",
  defaults: { graphs: ["karate", "blogcatalog"], runs: 5 },
  run,
};
