import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Embedding,
  embed,
  embedSubgraphs,
  exportEmbedding,
  Graph,
  node2vec,
  readEmbedding,
  updateEmbedding,
} from "node2vec-wasm";
import { range } from "./analysis-support.js";
import { graphOf } from "./support.js";

const clique = (name) => range(8).flatMap((a) => range(a).map((b) => [name + a, name + b]));
const OLD = [...clique("a"), ...clique("b")];
const GROWN = Graph.fromEdges([["n", "a0"], ["n", "a1"], ["n", "a2"], ...OLD]);
const trained = (options?) => node2vec(Graph.fromEdges(OLD), { dimensions: 16, ...options });
const initials = (embedding, id, k) =>
  embedding
    .mostSimilar(id, { k })
    .map((near) => near.id[0])
    .join("");

const SOURCES = {
  "with contexts": () => trained({ keepContext: true }),
  "from a file": async () => readEmbedding(await exportEmbedding(await trained())),
  "at another scale": async () => {
    const { ids, vectors } = await trained();
    return Embedding.from({ ids, vectors: vectors.map((value) => 1e4 * value) });
  },
  "by HOPE": () => embed(Graph.fromEdges(OLD), { method: "hope", dimensions: 2 }),
};

for (const [kind, load] of Object.entries(SOURCES)) {
  test(`a new node lands in its clique among vectors ${kind}, and frozen rows keep their bytes`, async () => {
    const old = await load();
    for (const freeze of [true, false]) {
      const updated = await updateEmbedding(old, GROWN, { freeze });
      assert.deepEqual(updated.ids, GROWN.ids);
      assert.equal(initials(updated, "n", 3), "aaa");
      const ratio = Math.hypot(...updated.get("n")) / Math.hypot(...old.get("a0"));
      assert.ok(ratio > 0.5 && ratio < 2, `the lengths differ by ${ratio}`);
      if (freeze) assert.ok(old.ids.every((id) => String(old.get(id)) === String(updated.get(id))));
    }
  });
}

test("a graph of the new edges alone loses no old node", async () => {
  const old = await trained();
  const updated = await updateEmbedding(old, graphOf("n-b0 n-b1 m-n", { nodes: ["alone"] }));
  assert.ok(old.ids.every((id) => String(old.get(id)) === String(updated.get(id))));
  assert.deepEqual(updated.untrained, ["alone"]);
  assert.ok(updated.similarity("m", "b5") > updated.similarity("m", "a5") + 0.2);
});

test("a new component is trained too", async () => {
  const updated = await updateEmbedding(
    await trained({ keepContext: true }),
    Graph.fromEdges([...OLD, ...clique("c")]),
  );
  assert.equal(initials(updated, "c0", 7), "ccccccc");
});

test("free rows follow new edges between old nodes", async () => {
  const old = await trained({ keepContext: true });
  const updated = await updateEmbedding(old, Graph.fromEdges([...OLD, ...range(8).map((i) => ["a0", `b${i}`])]), {
    freeze: false,
  });
  assert.ok(updated.similarity("a0", "b3") > old.similarity("a0", "b3") + 0.05);
});

test("an update keeps the p and q of training, and refuses what it cannot do", async () => {
  const old = await trained({ q: 0.5 });
  assert.equal((await updateEmbedding(old, GROWN)).training.options.q, 0.5);
  await assert.rejects(updateEmbedding(old, graphOf("x-y")), { message: /shares no node/ });
  await assert.rejects(updateEmbedding(await embed(GROWN, { method: "struc2vec" }), GROWN), {
    message: /"struc2vec" cannot take new nodes/,
  });
});

test("a subgraph's virtual node is the node that an update would join to its members", async () => {
  for (const load of Object.values(SOURCES)) {
    const old = await load();
    const subgraphs = await embedSubgraphs(old, Graph.fromEdges(OLD), [["a0", "a1", "a2", "a2"]]);
    const updated = await updateEmbedding(old, Graph.fromEdges([...OLD, ...range(3).map((i) => ["n", `a${i}`])]));
    assert.deepEqual([subgraphs.ids, subgraphs.vectors], [["0"], updated.get("n")]);
    assert.notDeepEqual(subgraphs.vectors, old.pool(["a0", "a1", "a2"]));
  }
});

test("subgraphs land among their members on a directed, weighted graph, whatever its nodes are called", async () => {
  const edges = [...OLD, ...OLD.map((ends) => ends.toReversed())].map(([a, b]) => [a, b, 1e-30]);
  const graph = Graph.fromEdges(edges, { directed: true, nodes: ["subgraph 0"] });
  const embedding = await node2vec(graph, { dimensions: 16, keepContext: true });
  const sets = [["a0", "a1"], new Set(["b3", "b4", "subgraph 0"]), ["subgraph 0"]];
  const subgraphs = await embedSubgraphs(embedding, graph, sets, { ids: ["a", "b", "isolated"] });
  for (const id of "ab") assert.equal(initials(embedding, subgraphs.get(id), 8), id.repeat(8));
  assert.deepEqual(subgraphs.untrained, ["isolated"]);
});

test("embedSubgraphs names what is wrong with its input", async () => {
  const [embedding, graph] = [await trained(), Graph.fromEdges(OLD)];
  for (const sets of [[], [[]], ["a0", "a1"], "a0"]) {
    await assert.rejects(embedSubgraphs(embedding, graph, sets), { code: "INVALID_INPUT", message: /each a list/ });
  }
  await assert.rejects(embedSubgraphs(embedding, graph, [["z"]]), { code: "UNKNOWN_NODE" });
  await assert.rejects(embedSubgraphs(embedding, graph, [["a0"]], { ids: [1, 2] }), { message: /2 ids for 1/ });
});
