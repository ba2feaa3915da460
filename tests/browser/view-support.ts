/** Pages that hold `<graph-embedding>`, and what their tests ask of them. */
import { createRequire } from "node:module";
import { after } from "node:test";
import { launch, open, serve } from "./harness.js";

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

export const csvOf = ({ ids, sources, targets }) =>
  ["source,target", ...Array.from(sources, (row, edge) => `${ids[row]},${ids[targets[edge]]}`)].join("\n");

/** As `open`, for the length of test `t`, and by default on a wide screen without animation. */
export async function visit(t, browser, url, options = {}) {
  const visited = await open(browser, url, {
    viewport: { width: 1200, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  t.after(() => visited.page.close());
  return visited;
}

/** Waits until no element is working, and gives the state of each. */
export async function settled(page) {
  const states = await page.waitForFunction(
    () => {
      const all = [...document.querySelectorAll("graph-embedding")].map(({ state }) => state);
      return all.length > 0 && all.every((state) => state && state !== "working") && all;
    },
    null,
    { polling: 50, timeout: 90_000 },
  );
  return states.jsonValue();
}

/** What each visible canvas shows: a checksum, and how many pixels have ink. */
export function pictures(page) {
  return page.locator("graph-embedding canvas:visible").evaluateAll(async (canvases) => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return canvases.map((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return { sum: pixels.reduce((sum, pixel) => (31 * sum + pixel) | 0, 0), inked: pixels.filter(Boolean).length };
    });
  });
}

/** What axe-core finds serious or critical. */
export async function accessibilityFaults(page) {
  await page.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

export const tag = (attributes) => `<graph-embedding id="view" ${attributes}></graph-embedding>`;

/** A browser, and a site with `files` on which `show` opens a page with any body. */
export async function serveElements(files) {
  // The package is served from another origin than the pages, as by a CDN.
  const cdn = await serve({ headers: { "Access-Control-Allow-Origin": "*" } });
  const site = await serve({
    pages: {
      ...files,
      "/": (request, response) =>
        response.setHeader("Content-Type", "text/html").end(`<!doctype html><html lang="en"><title>Test</title>
        <link rel="icon" href="data:,"><script type="module" src="${cdn.url}/dist/browser/view.js"></script>
        <main>${new URL(request.url, site.url).searchParams.get("body")}</main>`),
    },
  });
  const browser = await launch(["--enable-unsafe-swiftshader"]);
  after(async () => {
    await browser.close();
    for (const server of [cdn, site]) server.close();
  });

  const show = (t, body, options?) => visit(t, browser, `${site.url}/?${new URLSearchParams({ body })}`, options);
  return { browser, cdn, site, show };
}

/** Shows saved vectors of `count` nodes, in four blobs. */
export function showBlobs(page, count) {
  return page.evaluate((count) => {
    const ids = Array.from({ length: count }, (_, row) => `n${row}`);
    view.embedding = {
      ids,
      vectors: ids.map((_, row) => [3 * (row & 1) + Math.sin(row), 2 * (row & 2) + Math.sin(row * row)]),
    };
  }, count);
}
