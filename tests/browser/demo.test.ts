import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { embed, readEmbedding } from "node2vec-wasm";
import { football } from "node2vec-wasm/datasets";
import { figure, serveSite } from "./site-support.js";
import { downloaded, settled, visit } from "./view-support.js";

const { server, browser, site, assertSound } = await serveSite("build/site");
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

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
  await page.locator("dd", { hasText: /\d/ }).nth(4).waitFor();
  assert.ok((await figure(page, "Recall@10")) > 0.6);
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
  await page.getByText("115 nodes · 613 edges").waitFor();
  assert.deepEqual(await settled(page), ["ready"]);
  const training = await page.locator("graph-embedding").evaluate((view) => view.embedding.training);
  assert.deepEqual([training.method, typeof training.smoothing], ["cleora", "number"]);
  assert.match(await page.locator("pre").textContent(), /features: await readEmbedding\("features.csv"\)/);
  await page.getByRole("button", { name: "Predict links" }).click();
  await page.locator("dd", { hasText: /\d/ }).first().waitFor();
  await assertSound(visited);
});
