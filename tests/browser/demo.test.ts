import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { embed, readEmbedding } from "node2vec-wasm";
import { football } from "node2vec-wasm/datasets";
import { LESSONS } from "../../examples/demo/pages.js";
import { launch, serve } from "./harness.js";
import { accessibilityFaults, downloaded, settled, visit } from "./view-support.js";

execFileSync(process.execPath, ["--import", "tsx", "scripts/demo.ts", "build"]);

// The site lies in a subfolder and has no special headers, as on GitHub Pages.
const framing = `<!doctype html><link rel="icon" href="data:,"><iframe width="900" src="/build/site/2-walks.html"></iframe>`;
const server = await serve({ pages: { "/framing": framing } });
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

const site = (t, path, options?) => visit(t, browser, `${server.url}/build/site/${path}`, options);
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const figure = async (page, name, index = 0) =>
  Number(await page.locator(`dt:text-is("${name}") + dd`).nth(index).textContent());

async function assertSound({ page, errors, origins }) {
  assert.deepEqual([await accessibilityFaults(page), errors, [...origins]], [[], [], [server.url]]);
  assert.deepEqual(await page.locator(".fault:visible").allTextContents(), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page fits its width");
}

test("the page without a bundler reads its file and hears a selection", async (t) => {
  const { page, errors } = await visit(t, browser, `${server.url}/examples/no-bundler/`);
  await settled(page);
  await page.getByLabel("Find a node").fill("sesame");
  assert.match(await page.locator("output").textContent(), /^sesame is most like (soy|scallion|ginger|chili)/);
  assert.deepEqual(errors, []);
});

test("the playground keeps its settings in the URL, and its download and copied code give the same vectors", async (t) => {
  const visited = await site(t, "?data=football&dimensions=16", { permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = visited;
  await page.getByLabel("In-out q").fill("0.5");
  await page.keyboard.press("Tab");
  await settled(page);
  assert.equal(new URL(page.url()).search, "?data=football&q=0.5&dimensions=16");
  await page.getByRole("button", { name: "Predict links" }).click();
  await page.locator("dd", { hasText: /\d/ }).nth(2).waitFor();
  assert.ok((await figure(page, "Micro-F1")) > 0.8 && (await figure(page, "Link AUC")) > 0.7);
  await page.getByRole("img", { name: "The loss" }).waitFor();

  const expected = await embed(football, { q: 0.5, dimensions: 16 });
  await page.getByLabel("File format").selectOption("npz");
  const saved = await downloaded(page, () => page.getByRole("button", { name: "Download", exact: true }).click());
  assert.deepEqual((await readEmbedding(saved)).vectors, expected.vectors);
  await page.getByRole("button", { name: "Copy the code" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const code = `${await page.evaluate(() => navigator.clipboard.readText())} console.log(String(embedding.vectors));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" });
  assert.ok(printed.includes(String(expected.vectors)));

  await page.getByRole("button", { name: "Compare two runs" }).click();
  await page.getByLabel("Run B").waitFor();
  await page.getByLabel("Method").selectOption("line");
  await page.reload();
  assert.deepEqual(await settled(page), ["ready", "ready"]);
  await page.getByLabel("Find a node").first().fill("Iowa");
  const runs = await page
    .locator("graph-embedding")
    .evaluateAll((all) => all.map((view) => [view.embedding.training.method, view.selected]));
  assert.deepEqual(runs, [
    ["node2vec", "Iowa"],
    ["line", "Iowa"],
  ]);
  await assertSound(visited);
});

test("the playground takes a user's files without sending them, and shows a bad one's fault", async (t) => {
  const visited = await site(t, "?data=karate", { viewport: { width: 380, height: 700 }, colorScheme: "dark" });
  const { page } = visited;
  const sent = [];
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && !/\.(js|woff2)$/.test(request.url()) && sent.push(request.url()),
  );
  const picker = page.locator("input[type=file]").first();
  await picker.setInputFiles(file("bad.csv", "source,target,weight\na,b,-1\n"));
  await page.getByText(/bad\.csv, line 2/).waitFor();
  await picker.setInputFiles([file("labels.csv", "id,side\na,x\nb,x\nc,y\nd,y\n"), file("g.txt", "a b\nb c\nc d\n")]);
  await page.getByText("4 nodes · 3 edges").waitFor();
  assert.deepEqual(
    [await settled(page), await page.locator(".legend span").allTextContents()],
    [["ready"], ["x", "y"]],
  );
  await picker.setInputFiles([
    file("edges.csv", "source,target\na,b\n"),
    file("nodes.csv", "id,type\na,p\nb,q\nc,q\n"),
  ]);
  await page.getByText("3 nodes · 1 edge").waitFor();
  assert.deepEqual(
    [await settled(page), await page.locator(".legend span").allTextContents()],
    [["ready"], ["p", "q"]],
  );
  await assertSound(visited);
  assert.deepEqual(sent, []);
});

test("features that are dropped beside a graph train cleora, and the code repeats that", async (t) => {
  const visited = await site(t, "?data=karate");
  const { page } = visited;
  const edges = [...football.sources].map((source, edge) => `${source} ${football.targets[edge]}`).join("\n");
  const features = ["id,a,b", ...football.ids.map((_, row) => `${row},${row % 2},${row % 7}`)].join("\n");
  await page.locator("input[type=file]").setInputFiles([file("g.txt", edges), file("features.csv", features)]);
  await page.getByText("115 nodes").waitFor();
  assert.deepEqual(await settled(page), ["ready"]);
  const training = await page.locator("graph-embedding").evaluate((view) => view.embedding.training);
  assert.deepEqual([training.method, typeof training.smoothing], ["cleora", "number"]);
  assert.match(await page.locator("pre").textContent(), /features: await readEmbedding\("features.csv"\)/);
  await page.getByRole("button", { name: "Predict links" }).click();
  await page.locator("dd", { hasText: /\d/ }).first().waitFor();
  await assertSound(visited);
});

/** For each lesson, something to move and a claim of its text. `done` waits for the lesson's work. */
const CHECKS = [
  async (page, done) => {
    const [agreeing] = (await page.locator("dd").last().textContent()).split(" ");
    assert.ok(agreeing >= 30);
    const before = await page.locator("dd").first().textContent();
    await done(page.getByRole("button", { name: "Another random start" }).click());
    assert.notEqual(await page.locator("dd").first().textContent(), before);
  },
  async (page, done) => {
    // From 14 to 3 at q = 1/2: one way back, three near and six out, so the weights add up to 16.
    assert.match(await page.getByRole("img", { name: /^Next step/ }).getAttribute("aria-label"), /\b14: 6%.*\b33: 13%/);
    const [breadth, , depth] = (await page.getByText("After 12 steps").allTextContents()).map((text) =>
      Number(/\d\.\d/.exec(text)),
    );
    assert.ok(depth > 1.5 * breadth);
    await done(page.getByRole("button", { name: "Take a step" }).click());
    await page.getByText("having come from 3").waitFor();
  },
  async (page, done) => {
    await page.getByLabel("Negatives").fill("0");
    for (const name of ["Start over", "500 updates", "500 updates"])
      await done(page.getByRole("button", { name }).click());
    assert.ok((await figure(page, "Updates")) === 1001 && (await figure(page, "Loss, last 100")) < 0.1);
  },
  async (page, done) => {
    const scores = (name) => Promise.all([0, 1, 2].map((index) => figure(page, name, index)));
    const [communities, roles] = [await scores("Follows communities"), await scores("Follows roles")];
    assert.ok(Math.min(communities[0], communities[1]) > communities[2] && Math.max(roles[0], roles[1]) < roles[2]);
    await done(page.getByLabel("Middle picture's q").fill("3"));
    await page.getByText("node2vec, q = 8").waitFor();
    assert.deepEqual(await settled(page), ["ready", "ready", "ready"]);
  },
  async (page, done) => {
    const said = await page.getByRole("img", { name: /Share of labels/ }).getAttribute("aria-label");
    const deepwalk = said
      .match(/\d\.\d\d/g)
      .slice(0, 7)
      .map(Number);
    assert.ok(deepwalk[6] > 0.8 && deepwalk[0] < deepwalk[6]);
    for (const name of ["Karate", "MLP"]) await page.getByLabel(name).check();
    await done(page.getByLabel("Add edges").check());
    await page.getByRole("img", { name: /False edges added/ }).waitFor();
  },
  async (page, done) => {
    const right = async () =>
      Number.parseInt(await page.getByRole("heading", { name: /best guesses/ }).textContent(), 10);
    const byHadamard = await right();
    await done(page.getByRole("radio", { name: "Average" }).check());
    assert.ok(byHadamard > 10 + (await right()));
  },
  async (page, done) => {
    await done(page.getByLabel("Mean", { exact: true }).check());
    await done(page.getByRole("radio", { name: "Star" }).check());
    await page.getByText("the star is number 1 of 25").waitFor();
  },
];

for (const [index, { file, title }] of LESSONS.entries()) {
  test(`lesson ${index + 1}, ${title}`, async (t) => {
    const visited = await site(
      t,
      file,
      index % 2 ? { viewport: { width: 380, height: 700 }, colorScheme: "dark" } : {},
    );
    const done = async (action?) => {
      await action;
      await visited.page.locator("#lab[aria-busy=false]").waitFor({ timeout: 90_000 });
    };
    await done();
    await CHECKS[index](visited.page, done);
    await assertSound(visited);
  });
}

test("in a frame, a lesson leaves out the site's navigation", async (t) => {
  const lesson = (await visit(t, browser, `${server.url}/framing`)).page.frameLocator("iframe");
  await lesson.getByText("The next step from").waitFor();
  assert.equal(await lesson.locator("nav:visible").count(), 0);
});
