/** The element shows only what belongs to its inputs, leaves no dead end, and lets a reader find things. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fitLinks, parseGraph } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { workspace } from "../node/cli-support.js";
import { serve } from "./harness.js";
import { accessibilityFaults, csvOf, pictures, serveElements, settled, tag, visit } from "./view-support.js";

const table = (header, rows) => [header, ...rows].join("\n");
const range = (length) => Array.from({ length }, (_, row) => row);
/** Rings of 110 nodes with chords. Node `i` is in the ring `i % count`. */
const rings = (count) =>
  table(
    "source,target",
    range(110 * count).flatMap((row) => [1, 2, 7].map((step) => `${row},${(row + step * count) % (110 * count)}`)),
  );
const FILES = {
  "/edges.csv": `${csvOf(karate)}\n12,12`,
  "/names.csv": table(
    "id,title,parity,shelf",
    karate.ids.map((id) => `${id},Film (${1980 + Number(id)}),p${id % 2},s${id % 23}`),
  ),
  "/latin.csv": (_, response) => response.end(Buffer.from("id,side\n1,café\n2,thé\n", "latin1")),
  "/empty.csv": "source,target\n",
  "/rings.csv": rings(4),
  "/large.csv": rings(46),
};
const { browser, show } = await serveElements(FILES);

const svgOf = (page) => page.evaluate(async () => (await view.toImage({ format: "svg" })).text());
const listed = (page) => page.locator(".inspector li span").allTextContents();
const set = (page, attributes) =>
  page.evaluate((attributes) => {
    for (const [name, value] of Object.entries(attributes)) view.setAttribute(name, value);
  }, attributes);
/** For each pane of an SVG: its size, where each node is, and the names that are written. */
const panesOf = (svg) =>
  [...svg.matchAll(/<svg x="\d+" y="40" width="(\d+)" height="(\d+)">(.*?)<\/svg>/gs)].map(
    ([, width, height, body]) => ({
      width: Number(width),
      height: Number(height),
      places: new Map(
        [...body.matchAll(/d="M([-\d.]+),([-\d.]+)A([\d.]+)[^>]*><title>(.*?)</g)].map(([, x, y, radius, id]) => [
          id,
          { x: x - radius, y: Number(y) },
        ]),
      ),
      names: [...body.matchAll(/>([^<>]+)<\/text>/g)].map(([, name]) => name),
    }),
  );

test("new labels leave training running, and a cancelled change leaves no old picture", async (t) => {
  const { page, errors } = await show(t, tag('src="edges.csv" dimensions="8" q="2"'));
  await settled(page);
  const starts = await page.evaluate(async () => {
    let [starts, last] = [0, Infinity];
    const onSnapshot = (_, { fraction }) => {
      if (fraction <= last && starts < 3) view.labels = { 1: `set ${++starts}` };
      last = fraction;
    };
    view.options = { epochs: 5, onSnapshot };
    await new Promise((resolve) => view.on("ready", resolve));
    return starts;
  });
  assert.deepEqual([starts, await page.locator(".legend span").first().textContent()], [1, "set 1"]);

  await page.evaluate(() => {
    view.options = undefined;
    view.setAttribute("method", "line");
    view.cancel();
    view.labels = { 1: "later" };
  });
  await page.getByText("later").waitFor();
  assert.deepEqual([await settled(page), (await pictures(page))[1].inked], [["cancelled"], 0]);
  await page.getByRole("button", { name: "Train again" }).click();
  await page.getByText("line does not use q").waitFor();
  assert.deepEqual(errors, []);
});

test("a selection and a reader's choices end with their graph", async (t) => {
  const { page } = await show(t, tag('src="edges.csv" nodes="names.csv" method="fastrp"'));
  await settled(page);
  await page.getByLabel("Colour").selectOption("parity");
  await page.getByLabel("Find a node").fill("3");
  await page.evaluate(() => {
    view.removeAttribute("nodes");
    view.src = "edges.csv?again";
  });
  const shown = () => page.evaluate(() => [view.state, view.selected ?? null, view.colorBy]);
  await settled(page);
  assert.deepEqual(await shown(), ["ready", null, "cluster"]);
  await page.evaluate(() => Object.assign(view, { selected: "b", graph: [["a", "b"]] }));
  await settled(page);
  assert.deepEqual(await shown(), ["ready", "b", "cluster"]);
});

test("communities lie apart at ready, as in node2vec plot's SVG and page, which also suggests links", async (t) => {
  const { page } = await show(t, tag('src="rings.csv" method="fastrp" color-by="none"'));
  const svg = await page.evaluate(async () => {
    if (view.state !== "ready") await new Promise((resolve) => view.on("ready", resolve));
    return (await view.toImage({ format: "svg" })).text();
  });
  const [{ places }] = panesOf(svg);
  const nearestTo = ([id, { x, y }]) =>
    [...places]
      .filter(([other]) => other !== id)
      .sort(([, a], [, b]) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))[0][0];
  assert.ok([...places].filter((node) => nearestTo(node) % 4 === node[0] % 4).length > 0.98 * 440);

  const { run, path } = workspace(t, { "rings.csv": FILES["/rings.csv"] });
  for (const kind of ["svg", "html"])
    assert.equal(
      run(`plot --input rings.csv --method fastrp --color-by none --list links --output plot.${kind}`).status,
      0,
    );
  const { page: saved, errors } = await visit(t, browser, pathToFileURL(path("plot.html")).href);
  await settled(saved);
  await saved.evaluate(() => Object.assign(window, { view: document.querySelector("graph-embedding") }));
  /** Panes differ in size, so places are measured from the middle, in units of the farthest. */
  const shapeOf = (svg) =>
    panesOf(svg).flatMap(({ places, width, height }) => {
      const offsets = [...places.values()].flatMap(({ x, y }) => [x - width / 2, y - height / 2]);
      const reach = Math.max(...offsets.map(Math.abs));
      return offsets.map((offset) => offset / reach);
    });
  const expected = shapeOf(svg);
  assert.equal(expected.length, 4 * 440);
  for (const other of [readFileSync(path("plot.svg"), "utf8"), await svgOf(saved)]) {
    const shape = shapeOf(other);
    assert.ok(expected.every((value, at) => Math.abs(value - shape[at]) < 0.005));
  }
  await saved.getByLabel("Find a node").fill("7");
  await saved.locator(".reason").first().waitFor();
  assert.deepEqual(errors, []);
});

test("the part of a large graph holds every listed node, and zooming names the least connected", async (t) => {
  const { page } = await show(
    t,
    tag('src="large.csv" method="fastrp" dimensions="4" projection="pca" color-by="none"'),
  );
  await page.evaluate(() => Object.assign(view, { selected: "5059" }));
  await settled(page);
  const before = await listed(page);
  await set(page, { seed: "2" });
  await settled(page);
  const [[{ places }], now] = [panesOf(await svgOf(page)), await listed(page)];
  assert.notDeepEqual(now, before);
  assert.deepEqual(
    now.filter((id) => !places.has(id)),
    [],
  );

  const canvas = page.getByRole("application").last();
  await canvas.evaluate((canvas) => {
    for (let step = 0; step < 12; step++) canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "+" }));
  });
  await canvas.press("Escape");
  assert.ok(panesOf(await svgOf(page))[1].names.includes("5059"));
});

test("each error names its cause, and offers what would settle it", async (t) => {
  const closed = await serve({ pages: { "/edges.csv": FILES["/edges.csv"] } });
  t.after(closed.close);
  const sources = [
    'src="edges.csv" labels="names.csv"',
    'src="empty.csv"',
    `src="${closed.url}/edges.csv"`,
    'src="edges.csv" name-by="title"',
    'src="edges.csv" labels="latin.csv" encoding="windows-1252"',
  ];
  const { page } = await show(t, sources.map((source) => tag(`${source} method="fastrp"`)).join(""));
  assert.deepEqual(await settled(page), ["error", "error", "error", "error", "ready"]);
  const messages = await page.locator("[role=alert] p").allTextContents();
  for (const [at, cause] of [
    /set label-column="parity"/,
    /no rows of edges/,
    /CORS header/,
    /no node attribute "title"/,
  ].entries())
    assert.match(messages[at], cause);
  for (const name of ['Use "parity"', "Show the ids"]) await page.getByRole("button", { name }).click();
  assert.deepEqual(await settled(page), ["ready", "error", "error", "ready", "ready"]);
  const legend = await page.locator(".legend span").allTextContents();
  assert.ok(legend.includes("p1") && legend.includes("café"));

  const { run, path } = workspace(t, { "g.txt": "a b\n" });
  run("plot --input g.txt --method fastrp --output plot.html");
  const { page: onDisk } = await visit(t, browser, pathToFileURL(path("plot.html")).href);
  await onDisk.locator("graph-embedding").evaluate((view) => Object.assign(view, { graph: "g.txt" }));
  await onDisk.getByText("cannot fetch files from disk").waitFor();
});

test("names are shown and searched, and a selection survives zooming and pointing", async (t) => {
  const { page } = await show(
    t,
    tag('src="edges.csv" nodes="names.csv" name-by="title" color-by="shelf" method="fastrp"'),
  );
  await settled(page);
  const [search, selected] = [page.getByLabel("Find a node"), () => page.evaluate(() => view.selected)];
  await search.pressSequentially("345");
  await search.press("Enter");
  await page.getByText("No node is called “345”").waitFor();
  assert.equal(await selected(), undefined);
  await search.fill("(2003");
  await search.press("Enter");
  // The shelf s0 is among the smallest, which are grey.
  assert.equal(await page.locator(".about").textContent(), "23 · s0 · 2 edges");
  await search.fill("Film (1992)");
  assert.equal(await page.locator(".about").textContent(), "12 · s12 · 2 edges");

  const [before] = panesOf(await svgOf(page));
  const canvas = page.getByRole("application").first();
  const nearest = await listed(page);
  const [other, position] = [...before.places].find(([name]) => name !== "Film (1992)" && !nearest.includes(name));
  await canvas.hover({ position });
  const { names } = panesOf(await svgOf(page))[0];
  assert.ok(names.includes("Film (1992)") && names.includes(other));
  assert.deepEqual(await listed(page), nearest);

  const isInView = async () => panesOf(await svgOf(page))[0].names.includes("Film (1992)");
  for (let step = 0; step < 5; step++) await canvas.press("+");
  assert.ok(await isInView());
  for (let step = 0; step < 9; step++) await page.keyboard.press("ArrowUp");
  assert.ok(!(await isInView()));
  await search.press("Enter");
  assert.ok(await isInView());
});

test("links are suggested with their reasons, and their code is fetched only then", async (t) => {
  const { page, errors } = await show(t, tag('src="edges.csv" method="fastrp"'));
  await settled(page);
  await page.getByLabel("Find a node").fill("1");
  const modules = () =>
    page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /-full/.test(name)).length);
  assert.equal(await modules(), 0);
  await page.getByRole("button", { name: "Suggested links" }).click();
  await page.locator(".reason").first().waitFor();
  const model = await fitLinks(await parseGraph(FILES["/edges.csv"]));
  const targets = (await model.predict({ nodes: ["1"] })).map(({ target }) => target);
  const reasons = (await model.explain("1", targets[0])).map(({ id }) => id);
  assert.deepEqual([await listed(page), await modules()], [targets, 1]);
  assert.equal(await page.locator(".reason").first().textContent(), `through ${reasons.join(", ")}`);
  assert.deepEqual([await accessibilityFaults(page), errors], [[], []]);
});

test("a fixed height keeps the legend and Cancel in view, and WebGL fills a pane that is taller than the window", async (t) => {
  const body = tag('example="football" epochs="100000" style="height: 600px"');
  const { page } = await show(t, body, { viewport: { width: 360, height: 300 } });
  await page.locator(".legend button").first().waitFor();
  const frame = await page.locator(".frame").boundingBox();
  for (const part of [page.locator(".legend"), page.getByRole("button", { name: "Cancel" })]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= frame.y && y + height <= frame.y + frame.height);
  }

  await page.evaluate(() => view.removeAttribute("example"));
  await set(page, { "color-by": "none", style: "--pane-height: 900px" });
  await page.evaluate(() => {
    const ids = Array.from({ length: 13_000 }, (_, row) => `n${row}`);
    view.embedding = { ids, vectors: ids.map((_, row) => [Math.sin(row), Math.sin(row * row)]) };
  });
  await settled(page);
  // The points fill a square as wide as the pane, and the window is lower than that once it is zoomed.
  await page.getByRole("application").press("+");
  await page.waitForFunction(() => {
    const canvas = view.shadowRoot.querySelector("canvas.cloud");
    return canvas
      ?.getContext("2d")
      .getImageData(0, canvas.height / 2 - 180, canvas.width, 10)
      .data.some(Boolean);
  });
});
