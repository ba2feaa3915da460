/** The playground with a user's own files. */
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  embed,
  evaluateClassification,
  evaluateLinkPrediction,
  evaluateLinkRanking,
  exportEmbedding,
  parseGraph,
} from "node2vec-wasm";
import { football, karate } from "node2vec-wasm/datasets";
import { workspace } from "../node/cli-support.js";
import { figure, serveSite } from "./site-support.js";
import { csvOf, downloaded, settled } from "./view-support.js";

const { site, assertSound } = await serveSite("build/playground-site");
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const table = (header, cellsOf) => [header, ...karate.ids.map((id) => `${id},${cellsOf(id)}`)].join("\n");
const EDGES = file("edges.csv", csvOf(karate));
const CLUBS = file(
  "labels.csv",
  table("id,club", (id) => karate.labels.get(id)),
);
const PHONE = { viewport: { width: 380, height: 700 }, colorScheme: "dark" };
const rounded = (value) => Number(value.toFixed(3));

const choose = (page, ...files) => page.locator("input[type=file]").first().setInputFiles(files);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const legendHas = (page, name) => page.locator(".legend").getByText(name, { exact: true }).first().waitFor();
async function scored(page, name, index = 0) {
  await page.locator(`dt:text-is("${name}") + dd`).nth(index).filter({ hasText: /\d/ }).waitFor();
  return figure(page, name, index);
}
/** Drags `paths` from the disk onto `target`, as the system does. */
async function drag(page, target, paths) {
  const { x, y } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 8, y: y + 8, data });
}

test("F1 belongs to the labels and the colour on screen, and saved vectors get no AUC", async (t) => {
  const visited = await site(t, "?data=files&method=fastrp");
  const { page } = visited;
  const nodes = file(
    "nodes.csv",
    table("id,title,third", (id) => `Member ${id},t${id % 3}`),
  );
  await choose(page, EDGES, CLUBS, nodes);
  const graph = await parseGraph(csvOf(karate), { nodes: nodes.buffer });
  const embedding = await embed(graph, { method: "fastrp" });
  const f1Of = async (labelOf) =>
    rounded((await evaluateClassification(embedding, new Map(karate.ids.map((id) => [id, labelOf(id)])))).microF1);
  assert.equal(await scored(page, "Micro-F1"), await f1Of((id) => karate.labels.get(id)));
  await page.locator(".inspector").getByText("Member 34").waitFor();

  await choose(
    page,
    file(
      "other-labels.csv",
      table("id,parity", (id) => `p${id % 2}`),
    ),
  );
  await page.getByText("Predicts the labels in other-labels.csv").waitFor();
  assert.equal(await scored(page, "Micro-F1"), await f1Of((id) => `p${id % 2}`));
  await page.getByLabel("Colour").selectOption("third");
  await page.getByText("Predicts the attribute “third”").waitFor();
  assert.equal(await scored(page, "Micro-F1"), await f1Of((id) => `t${id % 3}`));

  const bytesOf = async (format) => (await exportEmbedding(embedding, { format })).arrayBuffer();
  for (const [vectors, ids, formats] of [
    ["embedding.npy", "embedding.ids.txt", ["npy", "ids"]],
    ["embedding.projector.tsv", "embedding.projector.metadata.tsv", ["projector-vectors", "projector-metadata"]],
  ]) {
    await choose(page, file(vectors, await bytesOf(formats[0])));
    await page.getByText(`Drop the file of ids too, such as ${ids}`).waitFor();
    await choose(page, file(ids, await bytesOf(formats[1])));
    await page.getByText("Found 34 vectors of 128 numbers").waitFor();
    assert.deepEqual(await settled(page), ["ready"]);
  }
  await button(page, "Predict links").click();
  assert.equal(await scored(page, "Recall@10"), rounded((await evaluateLinkRanking(graph, { k: 10 })).recall));
  assert.ok(Number.isNaN(await figure(page, "Link AUC")));
  await assertSound(visited);
});

test("a URL keeps the display options, asks for files that it cannot hold, and compared runs share their held-out edges", async (t) => {
  const { page } = await site(t, "?data=karate&compare=0&method=fastrp");
  assert.deepEqual(await settled(page), ["ready"]);
  await page.getByLabel("Colour").selectOption("cluster");
  await page.getByLabel("Projection").selectOption("umap");
  await button(page, "Compare two runs").click();
  assert.doesNotMatch(page.url(), /seed/);
  await page.getByLabel("Seed").fill("5");
  await page.keyboard.press("Tab");
  await page.reload();
  assert.deepEqual(await settled(page), ["ready", "ready"]);
  for (const [label, value] of Object.entries({ Colour: "cluster", Projection: "umap" }))
    assert.equal(await page.getByLabel(label).last().inputValue(), value);
  for (const at of [1, 0]) await button(page, "Predict links").nth(at).click();
  assert.equal(await scored(page, "Recall@10", 1), await scored(page, "Recall@10", 0));
  assert.equal(
    await scored(page, "Link AUC"),
    rounded((await evaluateLinkPrediction(karate, { method: "fastrp" })).auc),
  );

  await choose(page, EDGES);
  await page.getByText("Found 34 nodes").first().waitFor();
  await page.reload();
  await page.getByText("which a link cannot hold").waitFor();
  assert.equal(await page.locator("graph-embedding").count(), 0);
});

test("files show their roles and columns, which can be changed, and a file's options end with it", async (t) => {
  const visited = await site(t, "?data=files&method=fastrp");
  const { page } = visited;
  const { path } = workspace(t, { "sides.csv": table("member,side,age", (id) => `s${id % 2},a${id % 3}`) });
  mkdirSync(path("folder"));
  const bare = (text) => String(text).replace(/.*\n/, "").replaceAll(",", "\t");
  const types = table("", (id) => (id % 2 ? "odd" : "even"));
  for (const [name, text] of Object.entries({
    "edges.tsv": EDGES.buffer,
    "labels.tsv": CLUBS.buffer,
    "types.tsv": types,
  }))
    writeFileSync(path(`folder/${name}`), bare(text));
  await drag(page, page.getByText("No graph yet"), [path("folder")]);
  await legendHas(page, "Officer");
  const roleOf = (name) => page.getByLabel(`Role of ${name}`, { exact: true });
  const roles = ["edges.tsv", "types.tsv", "labels.tsv", "column 2 in types.tsv"].map((name) =>
    roleOf(name).inputValue(),
  );
  assert.deepEqual(await Promise.all(roles), ["edges", "nodes", "labels", "type"]);
  await button(page, "Remove labels.tsv").click();
  await page.getByLabel("Colour").selectOption("type");
  await legendHas(page, "odd");

  await drag(page, page.getByText("Add labels", { exact: true }), [path("sides.csv")]);
  await page
    .locator(".file .error", { hasText: "could be in any of" })
    .getByRole("button", { name: 'Use "side"' })
    .click();
  await legendHas(page, "s1");
  await roleOf("age in sides.csv").selectOption("label");
  await legendHas(page, "a2");
  await roleOf("types.tsv").selectOption("unused");
  await page.getByText("Choose a role above").waitFor();

  await choose(page, file("calls.csv", "source,target,calls\na,b,1\nb,c,2\nc,a,4\n"));
  await roleOf("calls in calls.csv").selectOption("weight");
  await page.locator(".file").getByText('Read as weighted, by "calls"').waitFor();
  await page.getByText("How to read it").click();
  await page.getByLabel("Encoding").fill("windows-1252");
  await page.keyboard.press("Tab");
  await choose(page, file("labels.csv", Buffer.from("id,side\na,café\nb,café\nc,thé\n", "latin1")));
  await legendHas(page, "café");
  assert.match(await page.locator("pre").textContent(), /weight: "calls"/);
  await choose(page, EDGES);
  await page.getByText("34 nodes · 78 edges").waitFor();
  assert.match(await page.locator("pre").textContent(), /readGraph\("edges.csv"\)/);
  await settled(page);
  await assertSound(visited);
});

test("on a phone, errors and Cancel are in view, and a refused download offers another format", async (t) => {
  const { page } = await site(t, "?data=karate&epochs=100000", PHONE);
  const isInView = (locator) =>
    locator.evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  await page.getByLabel("Epochs").scrollIntoViewIfNeeded();
  const cancel = page.locator(".activity").getByRole("button", { name: "Cancel" });
  assert.ok(await isInView(cancel));
  await cancel.click();
  assert.deepEqual(await settled(page), ["cancelled"]);
  await page.getByLabel("Epochs").fill("-1");
  await page.keyboard.press("Tab");
  await button(page, "Show").click();
  assert.ok(await isInView(page.locator(".error", { hasText: "epochs must be" })));
  await page.locator("select[name=method]").selectOption("fastrp");

  await choose(page, file("bad.csv", "source,target,weight\nNew York,Paris,-1\nParis,Rome,2\n"));
  assert.ok(await isInView(page.locator(".error", { hasText: "is negative" })));
  await button(page, "Ignore the weights").click();
  await settled(page);
  await button(page, "Download").click();
  assert.ok(await isInView(page.locator(".error", { hasText: 'cannot hold the id "New York"' })));
  assert.match(String(await downloaded(page, () => button(page, "Download as JSON").click())), /"New York"/);
});

test("the methods are compared as the library scores them, and the comparison can be cancelled", async (t) => {
  const visited = await site(t, "?data=football&method=fastrp&dimensions=8");
  const { page } = visited;
  const card = page.locator(".comparison");
  await button(page, "Compare the methods").click();
  await card.getByRole("button", { name: "Cancel" }).click();
  await button(page, "Compare the methods").waitFor();
  assert.equal(await card.getByText("Best connected nodes").count(), 0);

  await button(page, "Compare the methods").click();
  await card.getByText("Best connected nodes").waitFor();
  const cellsOf = async (name) =>
    (
      await card
        .locator("tr", { has: page.getByText(name, { exact: true }) })
        .locator("td")
        .allTextContents()
    ).map(Number);
  const options = { method: "line", dimensions: 8 };
  const { microF1 } = await evaluateClassification(await embed(football, options), football.labels, {
    countUntrained: true,
  });
  const [{ auc }, { recall }] = [
    await evaluateLinkPrediction(football, options),
    await evaluateLinkRanking(football, { k: 10 }),
  ];
  const [line, ranker] = [await cellsOf("line"), await cellsOf("Suggested links")];
  assert.deepEqual([line[0], line[3], ranker[2]], [microF1, auc, recall].map(rounded));
  await assertSound(visited);

  await button(page, "Use line").click();
  assert.equal(await scored(page, "Micro-F1"), line[0]);
  await page.getByLabel("Karate").check();
  assert.equal(await card.locator("table").count(), 0);
});
