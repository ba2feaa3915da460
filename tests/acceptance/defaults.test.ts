/** The defaults on graphs that once gave useless vectors, at full size. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { embed, evaluateClassification, Graph, node2vec, readGraph, readLabels } from "node2vec-wasm";
import { pairsOf, range } from "../node/analysis-support.js";
import { assertFindsGroups, planted, recovery, SHAPE_NAMES } from "../node/planted-graphs.js";

const fileOf = (name, file) => `${process.env.DATA_DIR}/${name}/${file}.tsv`;
const f1Of = async (graph, labels, method) =>
  (await evaluateClassification(await embed(graph, { method }), labels)).microF1;
const assertAbove = (value, floor, name = "") => assert.ok(value > floor, `${name} ${value} is not above ${floor}`);

for (const shape of SHAPE_NAMES) {
  test(`${shape}: the other methods find the groups too`, async () => {
    await assertFindsGroups(shape, 400, ["harp", "watch-your-step", "spectral", "hope"]);
  });
}

test("walks that end early or are trapped train every node", async () => {
  for (const shape of ["users to items", "users to items, beside a random graph", "citations into a cycle"]) {
    const { f1, nmi } = await recovery(await node2vec(planted(shape, 1000)));
    assertAbove(f1, 0.9, shape);
    assertAbove(nmi, 0.85, shape);
  }
  const cora = await readGraph(fileOf("cora", "edges"), { directed: true });
  assertAbove(await f1Of(cora, await readLabels(fileOf("cora", "labels")), "node2vec"), 0.78);
});

test("self-loops of any weight cost cora under 0.02 of F1", async () => {
  const [cora, labels] = [await readGraph(fileOf("cora", "edges")), await readLabels(fileOf("cora", "labels"))];
  const edges = pairsOf(cora).map((pair) => [...pair, 1]);
  for (const method of ["node2vec", "line", "fastrp", "cleora"]) {
    const plain = await f1Of(cora, labels, method);
    for (const weight of [0.3, 100]) {
      const looped = Graph.fromEdges([...edges, ...cora.ids.map((id) => [id, id, weight])]);
      assertAbove(await f1Of(looped, labels, method), plain - 0.02, method);
    }
  }
});

test("all cosines between 600 handwritten digits give an F1 over 0.8", async () => {
  const script = `import json; from sklearn.datasets import load_digits as load; d = load()
print(json.dumps([d.data[:600].tolist(), d.target[:600].tolist()]))`;
  const [images, digits] = JSON.parse(execFileSync(process.env.PYTHON, ["-c", script], { encoding: "utf8" }));
  const units = images.map((image) => image.map((pixel) => pixel / Math.hypot(...image)));
  const cosine = (a, b) => units[a].reduce((total, pixel, at) => total + pixel * units[b][at], 0);
  const graph = Graph.fromEdges(range(600).flatMap((a) => range(a).map((b) => [a, b, cosine(a, b)])));
  for (const method of ["node2vec", "line", "fastrp", "cleora"]) {
    assertAbove(await f1Of(graph, new Map(digits.entries()), method), 0.8, method);
  }
});

test("on ppi, classify comes within 0.03 of the F1 that is told each node's number of labels", async () => {
  const embedding = await node2vec(await readGraph(fileOf("ppi", "edges")));
  const { microF1, predicted } = await evaluateClassification(embedding, await readLabels(fileOf("ppi", "labels")));
  assertAbove(predicted.microF1, microF1 - 0.03);
});
