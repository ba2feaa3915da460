import assert from "node:assert/strict";
import { test } from "node:test";
import { Embedding } from "node2vec-wasm";

const embedding = Embedding.from({
  ids: [1, "2", "east", "far"],
  vectors: [
    [3, 4],
    [0, 2],
    [1, 0],
    [30, 0],
  ],
});
const idsOf = (neighbors) => neighbors.map(({ id }) => id);

test("1 and '1' are one node, and get returns a copy", () => {
  embedding.get(1).fill(9);
  assert.deepEqual([...embedding.get("1")], [3, 4]);
  assert.deepEqual([embedding.has(2), embedding.has("02"), embedding.has("__proto__")], [true, false, false]);
  assert.throws(() => embedding.get("west"), { code: "UNKNOWN_NODE", message: /"west"/ });
});

test("each metric is higher for nearer nodes", () => {
  assert.equal(embedding.similarity(1, 2), 0.8);
  assert.equal(embedding.similarity(1, 2, { metric: "dot" }), 8);
  assert.equal(embedding.similarity(1, 2, { metric: "euclidean" }), -Math.sqrt(13));
  assert.deepEqual(idsOf(embedding.mostSimilar("east")), ["far", "1", "2"]);
  assert.deepEqual(idsOf(embedding.mostSimilar("east", { metric: "euclidean" })), ["2", "1", "far"]);
});

test("mostSimilar takes an id, several ids or a vector", () => {
  assert.deepEqual(idsOf(embedding.mostSimilar(["2", "far"])), ["1", "east"]);
  assert.deepEqual(idsOf(embedding.mostSimilar(new Float32Array([0, 1]), { k: 1 })), ["2"]);
  assert.deepEqual(idsOf(embedding.mostSimilar([0, 0.5], { k: 1 })), ["2"]);
  assert.throws(() => embedding.mostSimilar(new Float32Array(3)), /must hold 2 finite numbers/);
});

test("whole numbers are ids wherever ids are whole numbers, so a mistyped one is never a vector", () => {
  for (const query of [
    [1, 99],
    [98, 99],
  ])
    assert.throws(() => embedding.mostSimilar(query), { code: "UNKNOWN_NODE" });
  const named = Embedding.from({ ids: ["east", "north"], vectors: [1, 0, 0, 1] });
  assert.deepEqual(idsOf(named.mostSimilar([0, 1])), ["north", "east"]);
});

test("vectors of any width can be concatenated", () => {
  const vectors = Float32Array.from({ length: 2 ** 18 }, (_, i) => i);
  assert.deepEqual(Embedding.from({ ids: [1, 2], vectors }).edgeVector(1, 2, { operator: "concatenate" }), vectors);
});

test("Embedding.from names what does not fit", () => {
  assert.throws(() => Embedding.from({ ids: ["a", "a"], vectors: [1, 2] }), /"a" appears twice/);
  assert.throws(() => Embedding.from({ ids: ["a", "b"], vectors: [1, 2, 3] }), /3 numbers/);
  assert.throws(() => Embedding.from({ ids: ["a", "b"], vectors: [[1], [2, 3]] }), /row of "b"/);
  assert.throws(() => Embedding.from({ ids: ["a"], vectors: [NaN] }), /holds NaN/);
});
