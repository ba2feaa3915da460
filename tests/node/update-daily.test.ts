import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cleora,
  Embedding,
  embed,
  exportEmbedding,
  Graph,
  node2vec,
  parseGraph,
  readEmbedding,
  updateEmbedding,
} from "node2vec-wasm";
import { QUICK, randomNumbers, range, sum } from "./analysis-support.js";
import { workspace } from "./cli-support.js";

const [NODES, GROUPS] = [1000, 5];
const groupOf = (id) => id % GROUPS;
const mean = (values) => sum(values) / values.length;
const nearest = (embedding, id) => embedding.mostSimilar(id, { k: 10 }).map((near) => near.id);
const shareNear = (embedding, ids, passes) =>
  mean(ids.flatMap((id) => nearest(embedding, id).map((near) => passes(near, id))));
const isAlike = (near, id) => groupOf(near) === groupOf(id);

const random = randomNumbers(1);
const memberOf = (group) => GROUPS * Math.floor((random() * NODES) / GROUPS) + group;
const GRAPH = Graph.fromEdges(
  range(5 * NODES).map((edge) => [
    edge % NODES,
    memberOf(groupOf(random() < 0.85 ? edge : Math.floor(edge * random()))),
  ]),
  { nodes: range(NODES) },
);
const isNew = (id) => id >= 0.9 * NODES;
const OLD = GRAPH.subgraph((id) => !isNew(id));
const FREE = { freeze: false };

for (const options of [
  { method: "node2vec", walksPerNode: 4 },
  { method: "cleora" },
  { method: "fastrp" },
  { method: "spectral" },
]) {
  const trained = embed(OLD, { ...options, dimensions: 32 } as never);

  test(`${options.method}: new nodes land in their communities, and not in a crowd of their own`, async () => {
    const old = await trained;
    const updated = await updateEmbedding(old, GRAPH);
    const added = GRAPH.ids.filter(isNew);
    assert.ok(shareNear(updated, added, isAlike) > shareNear(old, OLD.ids.slice(0, 100), isAlike) - 0.05);
    assert.ok(shareNear(updated, added, isNew) < 0.21);
    assert.ok(shareNear(updated, OLD.ids.slice(0, 300), isNew) > 0.02);
  });

  test(`${options.method}: a rewired node moves, and later updates on the same graph change nothing`, async () => {
    const rewired = OLD.filterEdges(({ source, target }) => source !== "0" && target !== "0").withEdges(
      [1, 6, 11, 16].map((other) => [0, other]),
    );
    const saved = await readEmbedding(await exportEmbedding(await trained));
    let updated = await updateEmbedding(saved, rewired, FREE);
    assert.ok(shareNear(updated, ["0"], (near) => groupOf(near) === 1) >= 0.8);
    updated = await updateEmbedding(updated, rewired, FREE);
    const again = await updateEmbedding(updated, rewired, FREE);
    assert.equal(again.training.moved, 0);
    assert.ok(mean(OLD.ids.map((id) => String(again.get(id)) === String(saved.get(id)))) > 0.9);
  });
}

test("a new edge between two old nodes with few others brings them nearer", async () => {
  const ring = Graph.fromEdges(range(200).map((node) => [node, (node + 1) % 200]));
  const old = await cleora(ring, { dimensions: 16 });
  const updated = await updateEmbedding(old, ring.withEdges([[0, 100]]), FREE);
  assert.ok(updated.similarity(0, 100) > old.similarity(0, 100) + 0.25);
  assert.deepEqual(updated.get(50), old.get(50));
});

test("a new region gets communities of its own", async () => {
  const copy = Array.from(OLD.sources, (source, edge) => [NODES + source, NODES + OLD.targets[edge]]);
  const updated = await updateEmbedding(await cleora(OLD, { dimensions: 32 }), OLD.withEdges([...copy, [0, NODES]]));
  const added = range(100).map((node) => NODES + node);
  assert.ok(shareNear(updated, added, (near, id) => near >= NODES && isAlike(near, id)) > 0.85);
});

test("dropMissing drops the nodes that the graph lacks, and without it a batch moves no old node", async () => {
  const old = await node2vec(OLD, { ...QUICK, keepContext: true });
  const rest = OLD.subgraph((id) => id !== "7");
  const dropped = await updateEmbedding(old, rest, { dropMissing: true });
  assert.deepEqual([dropped.ids, dropped.context.length], [rest.ids, dropped.vectors.length]);
  assert.deepEqual((await updateEmbedding(old, rest)).ids, [...rest.ids, "7"]);
  const batch = await updateEmbedding(
    old,
    Graph.fromEdges([
      [0, 1],
      [0, "new"],
    ]),
    FREE,
  );
  assert.deepEqual(batch.get(0), old.get(0));
  assert.match(batch.training.warnings[0], /batch of additions/);
});

test("old contexts are kept, and new nodes get contexts that score their edges", async () => {
  for (const options of [
    { keepContext: true, ...QUICK },
    { method: "hope", dimensions: 16 },
  ]) {
    const old = await embed(OLD, options as never);
    const updated = await updateEmbedding(old, GRAPH);
    assert.deepEqual(updated.context.subarray(0, old.context.length), old.context);
    const score = (a, b) => sum(updated.get(a).map((value, i) => value * updated.context[16 * updated.rowOf(b) + i]));
    const wins = GRAPH.ids
      .filter(isNew)
      .flatMap((id) => GRAPH.neighbors(id).map((other) => score(other, id) > score((Number(other) + 1) % NODES, id)));
    assert.ok(mean(wins) > 0.8, String(mean(wins)));
  }
});

test("a new node with features and no edges lands among those like it", async () => {
  const ids = [...OLD.ids, ...range(20).map((node) => String(NODES + node))];
  const vectors = ids.map((id) => Float32Array.from(range(40), (i) => random() + (groupOf(i) === groupOf(id) ? 1 : 0)));
  const withText = (graph) =>
    graph.withEdges(Graph.from({ nodes: ids.map((id, row) => ({ id, text: vectors[row] })), links: [] }));
  const named = await cleora(withText(OLD).subgraph(OLD.ids), { dimensions: 32, features: "text" });
  const added = ids.slice(OLD.ids.length);
  const updates = [
    await updateEmbedding(await readEmbedding(await exportEmbedding(named, { format: "n2v" })), withText(OLD)),
    await updateEmbedding(await node2vec(OLD, QUICK), OLD, { features: { ids, vectors } }),
  ];
  for (const updated of updates) assert.ok(shareNear(updated, added, isAlike) > 0.9);
  const onlyNew = { ids: added, vectors: vectors.slice(OLD.ids.length) };
  await assert.rejects(updateEmbedding(named, withText(OLD), { features: onlyNew }), /old and new nodes together/);
});

test("a two-mode batch updates the same nodes, however it and the saved embedding write their ids", async () => {
  const read = (rows, options?) => parseGraph(`userId,movieId\n${rows.join("\n")}\n`, options);
  const rows = range(60).map((edge) => [edge % 12, 100 + (edge % 2) + 2 * (edge % 5)]);
  const batch = [
    [1, 100],
    [12, 101],
    [101, 103],
  ];
  const graphs = [await read(batch), Graph.fromEdges(batch, { bipartite: true }), await read([...rows, ...batch])];
  for (const prefixIds of [false, true]) {
    const trained = await node2vec(await read(rows, { prefixIds }), QUICK);
    const { ids, vectors, types } = trained;
    const olds = [
      trained,
      Embedding.from({ ids, vectors, types }),
      ...(prefixIds ? [Embedding.from({ ids, vectors })] : []),
    ];
    for (const [old, graph] of olds.flatMap((old) => graphs.map((graph) => [old, graph] as const))) {
      const updated = await updateEmbedding(old, graph);
      assert.deepEqual(
        updated.ids.filter((id) => !ids.includes(id)),
        [prefixIds ? "user:12" : "12", "user:101"],
      );
      assert.equal(updated.ids.length, ids.length + 2);
      assert.deepEqual(updated.get("movie:101"), trained.get("movie:101"));
      assert.ok(updated.similarity("user:12", "user:3") > updated.similarity("user:12", "user:2"));
    }
  }
  const { ids, vectors } = await node2vec(await read(rows), QUICK);
  await assert.rejects(
    updateEmbedding(Embedding.from({ ids, vectors }), graphs[2]),
    /"101" could be "movie:101" or "user:101"/,
  );
});

test("the command takes features and drops nodes", async (t) => {
  const { run, path } = workspace(t, {
    "a.txt": "a b\nb c\nc d\n",
    "b.txt": "a b\nb c\n",
    "f.emb": "4 2\na 1 0\nb 1 1\nc 0 1\ne 0 2\n",
  });
  run("--input a.txt --output v.n2v --dimensions 4");
  const { status, stderr } = run(
    "update --embedding v.n2v --input b.txt --output v.n2v --features f.emb --drop-missing --no-freeze",
  );
  assert.equal(status, 0, stderr);
  const updated = await readEmbedding(path("v.n2v"));
  assert.deepEqual([updated.ids.join(""), updated.untrained], ["abce", []]);
});
