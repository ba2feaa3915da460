/** The playground and every lesson in each engine, with and without threads. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { LESSONS } from "../../examples/demo/pages.js";
import { BLANK_PAGE, ISOLATED, launch, open, serve } from "../browser/harness.js";
import { inFirefox } from "../package/firefox.js";
import { launchWebKit } from "../webkit/driver.js";

const FOLDER = "build/smoke-site";
execFileSync(process.execPath, ["--import", "tsx", "scripts/demo.ts", "build", FOLDER]);

/** Runs in a page, and uses the site through a frame, since Firefox has no driver here. */
async function useSite(_, folder, lessons) {
  const frame = document.body.appendChild(
    Object.assign(document.createElement("iframe"), { width: 1200, height: 800 }),
  );
  const faults = [];
  async function until(what, read) {
    for (const end = Date.now() + 60_000; !read(); await new Promise((resolve) => setTimeout(resolve, 50))) {
      const fault = frame.contentDocument.querySelector(".error:not(:empty)")?.textContent.trim();
      if (fault || Date.now() > end) throw new Error(`No ${what} in ${frame.src}. ${fault ?? ""}`);
    }
    return read();
  }
  async function load(path) {
    await new Promise((onload) => Object.assign(frame, { onload, src: `/${folder}/${path}` }));
    for (const name of ["error", "unhandledrejection"])
      frame.contentWindow.addEventListener(name, (event) => faults.push(`${path}: ${event.message ?? event.reason}`));
    return frame.contentDocument;
  }
  const textsOf = (root, selector) => [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
  const noteFaults = (page) => faults.push(...textsOf(page, ".error").filter(Boolean));

  // Four rings with chords, too many nodes for springs, so that the worker lays them out.
  const rows = Array.from({ length: 440 }, (_, row) => row);
  const edges = rows.flatMap((row) => [4, 8, 28].map((step) => `${row},${(row + step) % 440}`));
  const page = await load("index.html?data=files&dimensions=16&walksPerNode=3&list=links");
  const { DataTransfer, File } = frame.contentWindow;
  const transfer = new DataTransfer();
  transfer.items.add(new File([["source,target", ...edges].join("\n")], "edges.csv"));
  transfer.items.add(new File([["id,ring", ...rows.map((row) => `${row},r${row % 4}`)].join("\n")], "labels.csv"));
  const picker = await until("picker", () => page.querySelector("input[type=file]"));
  Object.assign(picker, { files: transfer.files }).dispatchEvent(new Event("change"));
  const view = await until("element", () => page.querySelector("graph-embedding"));
  await until("picture", () => view.state === "ready");
  const picture = await (await view.toImage({ format: "svg" })).text();
  view.selected = "0";
  await until("suggestions", () => view.shadowRoot.querySelector(".reason"));
  await until("F1", () => /\d/.test(textsOf(page, "dd")[0]));
  const canvases = [...view.shadowRoot.querySelectorAll("canvas")];
  const isInked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await until("ink", () => canvases.every(isInked));
  const shown = {
    legend: textsOf(view.shadowRoot, ".legend span"),
    suggested: textsOf(view.shadowRoot, ".inspector li"),
    f1: textsOf(page, "dd")[0],
  };
  // The graph's nodes come first. Panes differ in size, so places are shares of the picture's width.
  const xs = [...picture.matchAll(/d="M([\d.]+),[\d.]+A[^>]*><title>/g)].slice(0, 440).map(([, x]) => Number(x));
  const places = xs.map((x) => (x - Math.min(...xs)) / (Math.max(...xs) - Math.min(...xs)));
  const { build } = view.embedding.training;
  noteFaults(page);

  for (const file of lessons) {
    const lesson = await load(file);
    await until("result", () => lesson.querySelector("#lab[aria-busy=false]")?.textContent.trim());
    noteFaults(lesson);
  }
  return { build, faults, shown, places };
}

const BROWSERS = {
  async Chromium(t, headers, args) {
    const [server, browser] = [await serve({ headers }), await launch()];
    t.after(() => browser.close().then(server.close));
    return (await open(browser, server.url)).page.evaluate(`(${useSite})(0, ...${JSON.stringify(args)})`);
  },
  async Firefox(t, headers, args) {
    const script = `const __name = (value) => value;
      (${useSite})(0, ...${JSON.stringify(args)})
        .catch((error) => ({ faults: [error.message] }))
        .then((result) => fetch("/report", { method: "POST", body: JSON.stringify(result) }));`;
    const pages = { "/": `${BLANK_PAGE}<body><script>${script}</script>` };
    const report = new Promise((resolve) => {
      pages["/report"] = (request, response) => resolve(json(request).finally(() => response.end()));
    });
    const server = await serve({ headers, pages });
    t.after(server.close);
    return inFirefox(t, server.url, report);
  },
  async WebKit(t, headers, args) {
    const [server, webkit] = [await serve({ headers }), await launchWebKit()];
    t.after(() => webkit.close().finally(server.close));
    return webkit.evaluate(server.url, useSite, ...args);
  },
};

/** Each engine runs the lessons once. Those of Chromium without threads are in tests/browser. */
const RUNS = [
  ["Chromium", "threaded", LESSONS],
  ["Firefox", "single-threaded", LESSONS],
  ["Firefox", "threaded", []],
  ["WebKit", "single-threaded", []],
  ["WebKit", "threaded", LESSONS],
];

describe("the site shows the same results and pictures", () => {
  let first: { shown: object; places: number[] } | undefined;
  for (const [browser, expectedBuild, lessons] of RUNS) {
    test(`in ${browser}, ${expectedBuild}`, { timeout: 300_000 }, async (t) => {
      const args = [FOLDER, lessons.map(({ file }) => file)];
      const { build, faults, shown, places } = await BROWSERS[browser](
        t,
        expectedBuild === "threaded" ? ISOLATED : {},
        args,
      );
      assert.deepEqual([faults, build], [[], expectedBuild]);
      assert.deepEqual([shown.legend, shown.suggested.length], [["r0", "r1", "r2", "r3"], 10]);
      first ??= { shown, places };
      assert.deepEqual([shown, places.length], [first.shown, 440]);
      assert.ok(places.every((place, row) => Math.abs(place - first.places[row]) < 0.005));
    });
  }
});
