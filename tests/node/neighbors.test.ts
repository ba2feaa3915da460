import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Embedding, nearestNeighbors, outlierScores } from "node2vec-wasm";
import { blobs, distance, embeddingOf, range, sum } from "./analysis-support.js";

test("nearestNeighbors, in C++, gives what mostSimilar gives in JavaScript", async () => {
  const cases = fc.record({
    nodes: fc.integer({ min: 2, max: 700 }),
    dimensions: fc.integer({ min: 1, max: 40 }),
    k: fc.integer({ min: 1, max: 30 }),
    metric: fc.constantFrom("cosine", "dot", "euclidean"),
    spread: fc.constantFrom(0.01, 1, 100),
  });
  const property = fc.asyncProperty(cases, async ({ k, metric, ...shape }) => {
    const { vectors } = blobs({ ...shape, groups: 3 });
    const embedding = embeddingOf(vectors.map((row, i) => row.map((x) => x * (i % 50 === 7 ? 0 : 1 + (i % 5)))));
    const found = await nearestNeighbors(embedding, { k, metric, threads: 2 });
    for (let row = 0; row < shape.nodes; row += 7) {
      const expected = embedding.mostSimilar(row, { k, metric });
      const rows = [...found.neighbors.subarray(row * found.k, (row + 1) * found.k)].filter((other) => other >= 0);
      assert.equal(new Set(rows).size, expected.length);
      for (const [rank, { score }] of expected.entries()) {
        const tolerance = 1e-5 * (1 + Math.abs(score) + shape.spread);
        assert.ok(Math.abs(found.scores[row * found.k + rank] - score) < tolerance);
        assert.ok(Math.abs(embedding.similarity(row, rows[rank], { metric }) - score) < tolerance);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("an untrained node has no neighbours and is in nobody's list", async () => {
  const embedding = Embedding.from({ ids: [..."zabc"], vectors: [0, 0, 1, 0, -1, 0, 1, 1] });
  const { k, neighbors, untrained } = await nearestNeighbors(embedding);
  assert.deepEqual([k, [...neighbors], untrained], [2, [-1, -1, 3, 2, 3, 1, 1, 2], ["z"]]);
  assert.deepEqual(embedding.mostSimilar("z"), []);
  assert.equal((await outlierScores(embedding)).scores[0], -1);
  assert.throws(() => embedding.edgeVector("a", "z"), { code: "UNTRAINED_NODE" });
});

test("mostSimilar filters before it takes the top k", () => {
  const ids = ["u1", "u2", "i1", "i2", "i3"];
  const embedding = Embedding.from({ ids, vectors: [1, 0.1, 1, 0.2, 1, 0, 1, 1, 0, 1], types: [..."uuiii"] });
  const items = embedding.mostSimilar("i1", { k: 2, filter: (_, type) => type === "i" });
  assert.deepEqual(
    items.map(({ id }) => id),
    ["i2", "i3"],
  );
  assert.equal(embedding.mostSimilar(["i1", "i3"])[0].id, "i2");
  assert.equal(embedding.mostSimilar(Float32Array.of(0, 5))[0].id, "i3");
});

test("edge vectors are those of the node2vec paper", () => {
  const embedding = embeddingOf([
    [1, -2],
    [4, 6],
  ]);
  const expected = {
    hadamard: [4, -12],
    average: [2.5, 2],
    sum: [5, 4],
    l1: [3, 8],
    l2: [9, 64],
    concatenate: [1, -2, 4, 6],
  };
  for (const [operator, vector] of Object.entries(expected)) {
    assert.deepEqual([...embedding.edgeVector(0, 1, { operator })], vector);
  }
  assert.deepEqual([...embedding.edgeVector(0, 1)], expected.hadamard);
});

test("an outlier score is the mean distance to the k nearest, and a stray point has the highest", async () => {
  const vectors = [...blobs({ nodes: 90, groups: 3 }).vectors, range(8).map(() => 3)];
  const { scores } = await outlierScores(embeddingOf(vectors), { k: 4 });
  const distances = vectors.map((other) => distance(vectors[5], other)).sort((a, b) => a - b);
  assert.ok(Math.abs(scores[5] - sum(distances.slice(1, 5)) / 4) < 1e-5);
  assert.equal(scores.indexOf(Math.max(...scores)), 90);
});

test("the approximate search finds nearly all neighbours, and the same ones on any thread count", async () => {
  const { embedding } = blobs({ nodes: 21_000, groups: 20, dimensions: 12, spread: 1 });
  const [one, three] = await Promise.all(
    [1, 3].map((threads) => nearestNeighbors(embedding, { k: 5, approximate: true, threads })),
  );
  assert.deepEqual(one, three);
  const hits = range(100).map((row) => {
    const found = one.neighbors.subarray(5 * row, 5 * row + 5);
    return embedding.mostSimilar(row, { k: 5 }).filter(({ id }) => found.includes(Number(id))).length;
  });
  assert.ok(sum(hits) >= 490, `${sum(hits)} of 500`);
});

test("vectors that are nearly parallel get the neighbours that mostSimilar gives", async () => {
  for (const groups of [1, 3]) {
    const { embedding } = blobs({ nodes: 300, groups, dimensions: 32, spread: 1e-4 });
    assert.ok(embedding.similarity(0, 3) > 0.9999999);
    for (const metric of ["cosine", "dot", "euclidean"]) {
      const { neighbors } = await nearestNeighbors(embedding, { k: 5, metric });
      const expected = embedding.ids.flatMap((id) => embedding.mostSimilar(id, { k: 5, metric }).map(({ id }) => +id));
      assert.deepEqual([...neighbors], expected, `${metric}, ${groups} groups`);
    }
  }
});
