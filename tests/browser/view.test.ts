import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { cleora, node2vec, parseGraph, readEmbedding } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { workspace } from "../node/cli-support.js";
import {
  accessibilityFaults,
  csvOf,
  downloaded,
  pictures,
  serveElements,
  settled,
  showBlobs,
  tag,
  visit,
} from "./view-support.js";

const MARKUP = "<b>x</b>";
const FILES = {
  "/edges.csv": csvOf(karate),
  "/labels.csv": ["id,club", ...[...karate.labels].map((row) => row.join())].join("\n"),
  "/features.csv": ["id,x,y", ...[...karate.ids, "35"].map((id) => `${id},${id % 3},${id % 5}`)].join("\n"),
  "/bad.csv": "source,target,weight\na,b,1\nb,c,-3\n",
  "/markup.csv": `source,target\n${MARKUP},</script>\n</script>,c\nc,${MARKUP}\n`,
};

const { browser, cdn, site, show } = await serveElements(FILES);
const KARATE = tag('src="edges.csv" labels="labels.csv" q="0.5" walk-length="40" windowSize="5" num-walks="12"');

test("one tag trains as the library does, and both panes follow a selection, a zoom and the legend", async (t) => {
  const { page, errors, origins } = await show(t, KARATE);
  assert.deepEqual(await settled(page), ["ready"]);
  const expected = await node2vec(await parseGraph(FILES["/edges.csv"]), {
    q: 0.5,
    walkLength: 40,
    windowSize: 5,
    walksPerNode: 12,
  });
  assert.deepEqual(await page.evaluate(() => [...view.embedding.vectors]), [...expected.vectors]);

  let before = await pictures(page);
  const changed = async () => {
    const [earlier, now] = [before, await pictures(page)];
    before = now;
    return now.map(({ sum }, pane) => sum !== earlier[pane].sum);
  };
  assert.deepEqual(
    before.map(({ inked }) => inked > 2000),
    [true, true],
  );

  await page.evaluate(() => view.on("select", ({ detail }) => Object.assign(window, { chosen: detail })));
  await page.getByLabel("Find a node").fill("34");
  assert.deepEqual(await page.evaluate(() => chosen), { id: "34", neighbors: expected.mostSimilar("34") });
  assert.deepEqual(
    await page.locator(".inspector li span").allTextContents(),
    expected.mostSimilar("34").map(({ id }) => id),
  );
  assert.deepEqual(await changed(), [true, true]);
  assert.deepEqual(await accessibilityFaults(page), []);

  await page.locator("canvas").last().press("Escape");
  await page.keyboard.press("n");
  await page.keyboard.press("n");
  assert.equal(await page.evaluate(() => view.selected), "1");
  await page.keyboard.press("Escape");
  await changed();
  await page.keyboard.press("+");
  assert.deepEqual(await changed(), [false, true]);
  await page.getByRole("button", { name: "Officer 17" }).click();
  assert.deepEqual(await changed(), [true, true]);

  await page.evaluate(() => Object.assign(window, { trained: view.embedding }));
  await page.getByLabel("Colour").selectOption("cluster");
  await page.getByLabel("Projection").selectOption("umap");
  await page.getByText("128 dimensions · UMAP").waitFor();
  await settled(page);
  assert.match(await page.locator(".legend").textContent(), /^Cluster 1/);
  assert.ok(await page.evaluate(() => trained === view.embedding), "a change of style does not train again");
  assert.deepEqual([errors, [...origins].sort()], [[], [cdn.url, site.url].sort()]);
});

test("the embedding moves as it learns, and the pointer finds a node where the SVG export has it", async (t) => {
  const { page } = await show(t, KARATE, { reducedMotion: "no-preference", colorScheme: "dark" });
  await settled(page);
  const distinctFrames = await page.evaluate(async () => {
    const [canvas, frames] = [view.shadowRoot.querySelector("[part=embedding] canvas"), new Set()];
    view.train();
    for (let frame = 0; frame < 300 && frames.size < 4; frame++) {
      await new Promise(requestAnimationFrame);
      frames.add(canvas.toDataURL());
    }
    return frames.size;
  });
  assert.deepEqual([distinctFrames, await settled(page)], [4, ["ready"]]);

  const png = await downloaded(page, () => page.getByLabel("Download as PNG").click());
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  const svg = String(await downloaded(page, () => page.getByLabel("Download as SVG").click()));
  const places = [...svg.matchAll(/<path d="M([\d.]+),([\d.]+)A([\d.]+)[^>]*><title>17</g)];
  for (const [pane, [, right, y, radius]] of places.entries()) {
    await page.getByLabel("Find a node").hover();
    await page.getByText("Pick a node").waitFor();
    await page
      .locator("canvas")
      .nth(pane)
      .hover({ position: { x: right - radius, y: Number(y) } });
    assert.equal(await page.locator(".name").textContent(), "17");
  }
  assert.equal(places.length, 2);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("the element says what it read, and takes the labels' options as attributes", async (t) => {
  const { page } = await show(t, tag('src="edges.csv" labels="features.csv" label-column="y" labels-missing="0"'));
  assert.deepEqual(await settled(page), ["ready"]);
  await page.getByText("What was read").click();
  const text = (await page.locator("details li:visible").allTextContents()).join(" ");
  assert.match(text, /34 nodes and 78 edges.*Left 7 nodes unlabelled.*labels from "y".*set labels-missing=""/);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("each element shows its own fault in place, and recovers when it is mended", async (t) => {
  const faults = [
    'src="bad.csv"',
    'src="edges.csv" q="far"',
    'example="karate" color-by="age"',
    'example="football" labels="labels.csv"',
  ];
  const { page, errors } = await show(t, [...faults, 'example="karate"'].map(tag).join(""));
  assert.deepEqual(await settled(page), ["error", "error", "error", "error", "ready"]);
  const messages = await page.locator("[role=alert] p").allTextContents();
  const causes = [
    /bad\.csv, line 3: .*"-3" is negative.* set weighted="false"\.$/,
    /q must be a number.*"far"/,
    /no "age" to colour by/,
    /labels name no node/,
  ];
  for (const [index, cause] of causes.entries()) assert.match(messages[index], cause);

  await page.evaluate(() => Object.assign(view[0], { src: "edges.csv" }));
  assert.equal((await settled(page))[0], "ready");
  assert.deepEqual([await page.locator("[role=alert] p").count(), errors], [3, []]);
});

test("cancelling or removing an element stops its work, so that the next gets the worker", async (t) => {
  const endless = tag('example="karate" epochs="100000" dimensions="8"');
  const { page, errors } = await show(t, endless + endless + tag('example="karate"'));
  await page.getByText("Training").first().waitFor();
  await page.getByRole("button", { name: "Cancel" }).first().click();
  await page.evaluate(() => view[1].remove());
  assert.deepEqual([await settled(page), errors], [["cancelled", "ready"], []]);
  await page.getByRole("button", { name: "Train again" }).first().click();
  await page.getByText("Training").waitFor();
});

test("data can be set before the element is defined; markup stays text, and an untrained node is not drawn", async (t) => {
  const data = `{ nodes: ["${MARKUP}", "b", "c", "alone"].map((id) => ({ id })),
    links: [{ source: "${MARKUP}", target: "b" }, { source: "b", target: "c" }] }`;
  const script = `<script>view.graph = ${data}; view.labels = { b: "<i>y</i>" }; view.selected = "${MARKUP}"</script>`;
  const { page, errors } = await show(t, tag("") + script);
  assert.deepEqual(await settled(page), ["ready"]);
  assert.equal(await page.locator(".name b").textContent(), MARKUP);
  assert.equal(await page.locator(".legend span").first().textContent(), "<i>y</i>");
  const titles = await page.evaluate(async () => {
    const text = await (await view.toImage({ format: "svg" })).text();
    const panes = new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("svg svg:has(title)");
    return [...panes].map((pane) =>
      [...new Set([...pane.querySelectorAll("title")].map((title) => title.textContent))].sort(),
    );
  });
  assert.deepEqual(titles, [
    [MARKUP, "alone", "b", "c"],
    [MARKUP, "b", "c"],
  ]);
  assert.deepEqual([await page.getByText("1 untrained, not drawn").count(), errors], [1, []]);
});

test("100,000 points are panned and zoomed without being sent or drawn again by the CPU", async (t) => {
  const { page, errors } = await show(t, tag('color-by="none"'), { viewport: { width: 500, height: 500 } });
  await showBlobs(page, 100_000);
  await settled(page);
  await page.locator("canvas.cloud").waitFor();
  let [before] = await pictures(page);
  for (let tries = 0; before.inked === 0 && tries < 200; tries++) [before] = await pictures(page);
  assert.ok(before.inked > 5000);

  await page.evaluate(() => {
    window.calls = [];
    const watched = {
      WebGLRenderingContext: ["bufferData", "bufferSubData", "texImage2D"],
      CanvasRenderingContext2D: ["arc"],
    };
    for (const [kind, names] of Object.entries(watched)) {
      for (const name of names) {
        const apply = (target, self, args) => {
          // A new size for all points is sent as a texture of a few bytes.
          if (name === "arc" || args.some((arg) => arg?.byteLength > 1000)) calls.push(name);
          return Reflect.apply(target, self, args);
        };
        window[kind].prototype[name] = new Proxy(window[kind].prototype[name], { apply });
      }
    }
  });
  for (const key of ["+", "ArrowLeft"]) await page.getByRole("application").press(key);
  assert.notEqual((await pictures(page))[0].sum, before.sum);
  assert.deepEqual([await page.evaluate(() => calls), errors], [[], []]);
});

test("without WebGL, a sample of a large embedding is drawn", async (t) => {
  const { page, errors } = await show(t, tag('color-by="none" projection="pca"'));
  await page.evaluate(() => {
    const { prototype } = HTMLCanvasElement;
    const apply = (target, self, args) => (args[0] === "2d" ? Reflect.apply(target, self, args) : null);
    prototype.getContext = new Proxy(prototype.getContext, { apply });
  });
  await showBlobs(page, 13_000);
  await page.getByText("only a sample is drawn").waitFor();
  assert.ok((await pictures(page)).at(-1).inked > 5000);
  assert.deepEqual(errors, []);
});

test("node2vec plot writes a page that works from disk and asks for nothing", async (t) => {
  const { run, path } = workspace(t, { "markup.csv": FILES["/markup.csv"] });
  assert.equal(run("plot --input markup.csv --output plot.html --dimensions 4").status, 0);
  const { page, errors, origins } = await visit(t, browser, pathToFileURL(path("plot.html")).href);
  assert.deepEqual(await settled(page), ["ready"]);
  assert.deepEqual(await page.locator(".inspector li span").allTextContents(), [MARKUP, "</script>", "c"]);
  assert.deepEqual([errors, [...origins]], [[], []]);
});

test("cleora plays its rounds, reads features by URL, and draws the nodes that only they have", async (t) => {
  const { page, errors } = await show(t, tag('src="edges.csv" method="cleora" features="features.csv"'));
  assert.deepEqual(await settled(page), ["ready"]);
  const features = await readEmbedding(new Blob([FILES["/features.csv"]]));
  const expected = await cleora(await parseGraph(FILES["/edges.csv"]), { features });
  assert.deepEqual(await page.evaluate(() => [...view.embedding.vectors]), [...expected.vectors]);
  await page.getByText("35 nodes · 78 edges").waitFor();

  const snapshots = await page.evaluate(async (text) => {
    let count = 0;
    const ready = () => new Promise((resolve) => view.on("ready", resolve, { once: true }));
    for (const file of [new Blob([text]), new Blob([text])]) {
      view.options = { features: file, rounds: 4, onSnapshot: () => count++ };
      await ready();
    }
    return count;
  }, FILES["/features.csv"]);
  assert.deepEqual([snapshots, errors], [8, []]);
});
