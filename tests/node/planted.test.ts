/** Under the defaults, methods find the groups that were planted in graphs of many shapes. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, Graph, node2vec, randomWalks, trainOnWalks } from "node2vec-wasm";
import { pairsOf, range } from "./analysis-support.js";
import { assertFindsGroups, planted, recovery, SHAPE_NAMES, visits } from "./planted-graphs.js";
import { graphOf, hashOf } from "./support.js";

for (const shape of SHAPE_NAMES) {
  test(`${shape}: similar nodes, clusters and a classifier show the groups`, async () => {
    await assertFindsGroups(shape, 150, ["node2vec", "line", "fastrp", "cleora"], { dimensions: 32 });
  });
}

test("short visits are enough for trainOnWalks, and node2vec's own walks get one epoch", async () => {
  const embedding = await trainOnWalks(visits({ count: 5000, items: 1000, topics: 10 }));
  const found = await recovery(embedding, 10);
  assert.ok(Math.min(...Object.values(found)) > 0.9, JSON.stringify(found));
  const walks = await randomWalks(planted("undirected", 50));
  assert.equal((await trainOnWalks(walks, { dimensions: 2 })).training.options.epochs, 1);
});

test("an amount of training that the caller sets is kept, and the recorded options repeat a run", async () => {
  const train = (graph, options?) => node2vec(graph, { dimensions: 8, ...options });
  const graph = planted("users to items", 100);
  const plain = hashOf(await train(graph, { extraWalks: false }));
  for (const set of [{ walksPerNode: 10 }, { epochs: 1 }]) assert.equal(hashOf(await train(graph, set)), plain);
  assert.notEqual(hashOf(await train(graph)), plain);

  const dense = planted("complete, with weights", 50);
  assert.equal((await train(dense, { windowSize: 2 })).training.options.windowSize, 2);
  assert.equal((await train(dense, { epochs: 1 })).training.options.walksPerNode, 10);
  for (const one of [graph, dense]) {
    const first = await train(one, { threads: 1 });
    assert.equal(hashOf(await node2vec(one, { ...first.training.options, threads: 3 })), hashOf(first));
  }
});

test("ordinary undirected graphs get no extra walks", async () => {
  for (const shape of ["undirected", "tree", "two-mode", "one hub", "heavy-tailed weights"]) {
    const train = (extraWalks) => node2vec(planted(shape, 100), { dimensions: 4, extraWalks });
    assert.equal(hashOf(await train(undefined)), hashOf(await train(false)), shape);
  }
});

test("past the weight of a node's other edges, a self-loop's weight changes nothing", async () => {
  const edges = pairsOf(planted("undirected", 50)).map((pair) => [...pair, 1]);
  for (const method of ["node2vec", "line", "harp", "watch-your-step", "metapath2vec", "spectral", "hope", "fastrp"]) {
    const train = (weight) =>
      embed(Graph.fromEdges([...edges, ...range(50).map((node) => [node, node, weight])]), { method, dimensions: 4 });
    assert.equal(hashOf(await train(1e9)), hashOf(await train(1)), method);
  }
  assert.deepEqual((await node2vec(graphOf("a-b:1 c-c:100"))).untrained, []);
});

const complete = (nodes, weightOf) =>
  range(nodes).flatMap((a) =>
    range(a)
      .map((b) => [a, b, weightOf(a, b)])
      .filter(([, , weight]) => weight > 0),
  );

test("a graph whose structure walks cannot see is refused by name, also beside a stray pair", async () => {
  const faint = complete(200, (a, b) => ((a - b) % 5 ? 1 : 1.1));
  for (const graph of [Graph.fromEdges(faint), Graph.fromEdges([...faint, ["x", "y", 1]])]) {
    for (const method of ["node2vec", "line", "watch-your-step"]) {
      await assert.rejects(embed(graph, { method }), { code: "INVALID_GRAPH", message: /"cleora"/ });
    }
  }
  for (const method of ["cleora", "fastrp"]) {
    assert.ok((await recovery(await embed(Graph.fromEdges(faint), { method }))).f1 > 0.9, method);
  }
});

test("dense graphs with no structure, or with plain structure, train as usual", async () => {
  const weights = [() => 1, (a, b) => ((a - b) % 2 ? 0 : (a - b) % 5 ? 1 : 1.1)];
  for (const graph of weights.map((weightOf) => Graph.fromEdges(complete(200, weightOf)))) {
    const { untrained, training } = await node2vec(graph, { dimensions: 4 });
    assert.deepEqual([untrained, training.options.windowSize], [[], 10]);
    assert.deepEqual((await embed(graph, { method: "fastrp" })).untrained, []);
  }
});
