/** What a user waits for: start-up, aborts and pauses of the page. */
import { readFileSync } from "node:fs";
import { ISOLATED, open, serve } from "../../tests/browser/harness.js";
import { edgeFile } from "../support/graphs.js";
import { evaluateInNode, launchChromium } from "../support/programs.js";
import { count, runsInWords } from "../support/report.js";
import type { Section } from "../support/section.js";
import { alternate, median } from "../support/statistics.js";

/** Each runs in a fresh page or process, so it must be self-contained. It gives milliseconds. */
const MEASURES = {
  async "From a cold import to karate's vectors"() {
    const started = performance.now();
    const [{ node2vec }, { karate }] = await Promise.all([import("node2vec-wasm"), import("node2vec-wasm/datasets")]);
    await node2vec(karate);
    return performance.now() - started;
  },

  async "From an abort to its rejection"(edges: string) {
    const { node2vec, parseGraph } = await import("node2vec-wasm");
    const controller = new AbortController();
    let aborted = 0;
    const onProgress = ({ fraction }: { fraction: number }) => {
      if (fraction < 0.05) return;
      aborted = performance.now();
      controller.abort();
    };
    await node2vec(await parseGraph(edges), { signal: controller.signal, onProgress }).catch(() => {});
    return performance.now() - aborted;
  },

  async "The main thread's longest pause while blogcatalog is read and trained"(edges: string) {
    const { node2vec, parseGraph } = await import("node2vec-wasm");
    let [tick, pause] = [performance.now(), 0];
    const timer = setInterval(() => {
      pause = Math.max(pause, performance.now() - tick);
      tick = performance.now();
    }, 1);
    await node2vec(await parseGraph(edges), { p: 0.25, q: 0.25 });
    clearInterval(timer);
    return pause;
  },
};

export const responsiveness: Section = {
  title: "Start-up, aborts and pauses",
  method: "Each run is a new process or page. The pause is the longest of all the runs. Figures are in milliseconds.",
  async run(report, { data, runs }) {
    const edges = readFileSync(edgeFile(data, "blogcatalog"), "utf8");
    const browser = await launchChromium(report);
    const servers = [await serve({ headers: ISOLATED }), await serve()];
    report.paragraph(runsInWords(runs));
    const row = report.table(
      "Measure",
      "Node, threaded",
      "Chromium, threaded",
      "Node, single-threaded",
      "Chromium, single-threaded",
    );

    for (const [name, measure] of Object.entries(MEASURES)) {
      const source = `Object.values({ ${measure} })[0]`;
      const places = servers.flatMap(({ url }, at) => [
        () =>
          evaluateInNode<number>(`${source}(require("fs").readFileSync(0, "utf8"))`, {
            input: edges,
            threaded: at === 0,
          }),
        async () => {
          const { page } = await open(browser, url);
          await page.evaluate((text: string) => Object.assign(self, { edges: text }) && null, edges);
          return page.evaluate<number>(`${source}(edges)`).finally(() => page.close());
        },
      ]);
      const results = await alternate(runs, places);
      row(name, ...results.map((times) => count(name.includes("longest") ? Math.max(...times) : median(times))));
    }
    for (const server of servers) server.close();
    await browser.close();
  },
};
