import assert from "node:assert/strict";
import { test } from "node:test";
import { cleora, Embedding, evaluateClassification, Graph, node2vec, tune } from "node2vec-wasm";
import { randomNumbers, range, sum } from "./analysis-support.js";
import { graphOf, hashOf } from "./support.js";

const GROUPS = 5;
const groupOf = (id) => Number(id) % GROUPS;
const labelsOf = ({ ids }) => new Map(ids.map((id) => [id, groupOf(id)]));

/** Each node has `degree` edges, of which the share `within` stay in its group. */
function plantedEdges(nodes, degree, within, seed = 1) {
  const random = randomNumbers(seed);
  return range(nodes * degree).map((edge) => {
    const [source, other] = [edge % nodes, Math.floor(random() * nodes)];
    return [source, random() < within ? other - groupOf(other) + groupOf(source) : other];
  });
}

/** Each group has a direction of its own, under uniform noise. */
function featuresOf(ids, columns, noise, seed = 2) {
  const random = randomNumbers(seed);
  const row = (id) => range(columns).map((i) => Number(i % GROUPS === groupOf(id)) + noise * (random() - 0.5));
  return { ids, vectors: ids.map(row) };
}

/** The share of the ten nearest to each of `ids` that are in its group. */
const purity = (embedding, ids = embedding.ids) =>
  sum(ids.map((id) => embedding.mostSimilar(id).filter((near) => groupOf(near.id) === groupOf(id)).length)) /
  (10 * ids.length);

const f1 = async (embedding) => (await evaluateClassification(embedding, labelsOf(embedding), { repeats: 2 })).microF1;

test("nodes of one tight community are ordered by the neighbours that they share", async () => {
  // There are more rings than dimensions, so the rounds leave each ring nearly one vector.
  const edges = range(300 * 12).flatMap((node) =>
    [1, 2].map((step) => [node, node - (node % 12) + ((node + step) % 12)]),
  );
  const embedding = await cleora(Graph.fromEdges(edges));
  const steps = range(100).map((ring) => Number(embedding.mostSimilar(12 * ring + 6, { k: 1 })[0].id) - 12 * ring - 6);
  assert.ok(steps.every((step) => Math.abs(step) <= 2));
});

test("self-loops and the weights' unit make no difference", async () => {
  const edges = plantedEdges(200, 3, 0.9)
    .filter(([a, b]) => a !== b)
    .map(([a, b], i) => [a, b, 1 + (i % 3)]);
  const expected = hashOf(await cleora(Graph.fromEdges(edges)));
  const looped = [...edges, ...range(200).map((node) => [node, node, 1024])];
  assert.equal(hashOf(await cleora(Graph.fromEdges(edges.map(([a, b, w]) => [a, b, w * 2 ** 80])))), expected);
  const { vectors } = await cleora(Graph.fromEdges(edges));
  const loopedVectors = (await cleora(Graph.fromEdges(looped))).vectors;
  assert.ok(vectors.every((value, i) => Math.abs(value - loopedVectors[i]) < 0.01));
});

test("noisy features and a sparse graph together beat each alone", async () => {
  const graph = Graph.fromEdges(plantedEdges(1000, 1, 0.8));
  const features = featuresOf(graph.ids, 20, 3);
  const mixed = await cleora(graph, { features });
  const alone = Math.max(purity(Embedding.from(features)), purity(await cleora(graph)));
  assert.ok(purity(mixed) > alone + 0.1);
});

test("features are not smoothed over edges that have nothing to do with them", async () => {
  const graph = Graph.fromEdges(plantedEdges(1000, 2, 0));
  const embedding = await cleora(graph, { features: featuresOf(graph.ids, 20, 1) });
  assert.ok(embedding.training.smoothing < 0.1);
  assert.ok(purity(embedding) > 0.95);
});

test("features that are only noise leave the graph's groups to be found", async () => {
  const graph = Graph.fromEdges(plantedEdges(1000, 5, 0.9));
  const embedding = await cleora(graph, { features: featuresOf(graph.ids, 200, 1e6) });
  assert.ok((await f1(embedding)) > 0.95 && purity(embedding) > 0.9);
});

test("a node with only features, or only edges, lands in its group", async () => {
  const graph = Graph.fromEdges(plantedEdges(500, 4, 0.9), { nodes: range(520) });
  const [edgesOnly, featuresOnly] = [range(50).map(String), range(50).map((i) => String(500 + i))];
  const embedding = await cleora(graph, { features: featuresOf(range(550).slice(50), 40, 2) });
  assert.deepEqual(embedding.ids, range(550).map(String));
  assert.deepEqual(embedding.untrained, []);
  assert.match(embedding.training.warnings[0], /added as nodes without edges: 30/);
  assert.ok(purity(embedding, edgesOnly) > 0.9 && purity(embedding, featuresOnly) > 0.9);
  const nearest = featuresOnly.flatMap((id) => embedding.mostSimilar(id));
  assert.ok(nearest.filter(({ id }) => Number(id) >= 500).length < 0.5 * nearest.length);
});

test("features alone give vectors to a graph with no edges", async () => {
  const features = featuresOf(range(100), 10, 0.5);
  assert.ok(purity(await cleora(Graph.fromEdges([], { nodes: range(100) }), { features })) > 0.95);
});

test("the features of one side of a two-mode graph reach the other side", async () => {
  const edges = range(400).flatMap((user) =>
    [0, 1].map((i) => [user + 1000, 2 * user - groupOf(2 * user) + groupOf(user) + 5 * i]),
  );
  const graph = Graph.fromEdges(edges, { bipartite: true });
  const items = graph.ids.filter((_, row) => graph.types[row] === "target");
  const embedding = await cleora(graph, { features: featuresOf([...items, "5000"], 10, 1) });
  assert.ok(
    purity(
      embedding,
      range(400).map((user) => user + 1000),
    ) > 0.95,
  );
  assert.equal(embedding.types.at(-1), "target");
});

test("attributes are features too: typed arrays, and single numbers in any unit", async () => {
  const ids = range(300);
  const { vectors } = featuresOf(ids, 10, 1);
  const random = randomNumbers(3);
  const nodes = ids.map((id) => ({
    id,
    text: id === 7 ? undefined : Float32Array.from(vectors[id]),
    size: 1e12 * (groupOf(id) + 0.1 * random()),
    noise: 1e30 * random(),
  }));
  const graph = Graph.from({ nodes, links: plantedEdges(300, 2, 0).map(([source, target]) => ({ source, target })) });
  assert.ok(purity(await cleora(graph, { features: "text" })) > 0.9);
  assert.ok(purity(await cleora(graph, { features: ["text", "noise"] })) > 0.9);
  const sized = await cleora(graph, { features: "size", featureShare: 0.99 });
  assert.ok(purity(sized) > 0.8);
  assert.deepEqual(sized.training.options.features, ["size"]);
});

test("one column in large units does not drown the others", async () => {
  const graph = Graph.fromEdges(plantedEdges(300, 2, 0));
  const features = featuresOf(graph.ids, 15, 0.5);
  const random = randomNumbers(4);
  for (const row of features.vectors) row.push(1e30 * random());
  assert.ok(purity(await cleora(graph, { features })) > 0.9);
});

test("bad features get an error that names the cause", async () => {
  const graph = graphOf("a-b b-c");
  const withLists = (...lists) => Graph.from({ nodes: lists.map((v, i) => ({ id: i, v })), links: [] });
  const spoiled = Embedding.from({ ids: ["a", "b"], vectors: [[1], [2]] });
  spoiled.vectors[1] = Infinity;
  for (const [on, features, message] of [
    [graph, { ids: [1, 2], vectors: [[1], [2]] }, /features: none of its 2 ids are nodes.*"1", "2".*"a", "b"/],
    [graph, { ids: ["a", "b"], vectors: [[1, 2], [3]] }, /features: the row of "b" .* does not have 2 numbers/],
    [graph, { ids: ["a", "b"], vectors: [[1], [NaN]] }, /features: the row of "b" .* holds NaN/],
    [graph, { ids: ["a", "a"], vectors: [[1], [2]] }, /"a" appears twice/],
    [graph, spoiled, /the row of "b" holds Infinity/],
    [graph, [[1], [2], [3]], /features must be an Embedding or { ids, vectors }/],
    [graph, "age", /no node attribute "age"/],
    [withLists([1, 2], [3]), "v", /the "v" of "1" has 1 numbers, but another node's has 2/],
    [withLists(Float32Array.of(1, NaN), [3, 4]), "v", /the "v" of "0" holds NaN/],
    [withLists("red", "blue"), "v", /the "v" of "0" is "red"/],
  ]) {
    await assert.rejects(cleora(on, { features }), { name: "EmbeddingError", message });
  }
  await assert.rejects(cleora(graph, { initial: { ids: ["x"], vectors: [[1]] } }), { message: /initial: none of/ });
});

test("initial vectors of any width are improved", async () => {
  const graph = Graph.fromEdges(plantedEdges(1000, 4, 0.7));
  for (const dimensions of [8, 200]) {
    const initial = await node2vec(graph, { dimensions, walksPerNode: 2, walkLength: 20 });
    const polished = await cleora(graph, { initial, dimensions: 32 });
    assert.equal(polished.dimensions, 32);
    assert.ok(purity(polished) > Math.max(0.9, purity(initial)));
  }
});

test("carrying on from yesterday's vectors stays in their space, and places new nodes", async () => {
  const edges = plantedEdges(1000, 4, 0.9);
  const yesterday = await cleora(Graph.fromEdges([...edges.filter(([a, b]) => a < 950 && b < 950), ["gone", 1]]));
  const today = await cleora(Graph.fromEdges(edges), { initial: yesterday, seed: 2 });
  const cosine = (id) => sum([...today.get(id)].map((value, i) => value * yesterday.get(id)[i])) / 9;
  assert.ok(sum(range(100).map(cosine)) > 90);
  assert.ok(
    purity(
      today,
      range(50).map((i) => 950 + i),
    ) > 0.9,
  );
  assert.ok(!today.has("gone"));
});

test("tune searches cleora's own grid, with features", async () => {
  const graph = Graph.fromEdges(plantedEdges(200, 3, 0.9));
  const features = featuresOf(range(210), 10, 2);
  const { best, score } = await tune(graph, { method: "cleora", features, labels: labelsOf(graph), repeats: 2 });
  assert.deepEqual(Object.keys(best), ["rounds", "damping"]);
  assert.ok(score > 0.9);
});

test("a job that cannot fit is refused at once", async () => {
  const graph = Graph.fromArrays({ sources: [0], targets: [599_999] });
  await assert.rejects(cleora(graph, { dimensions: 1024 }), { code: "OUT_OF_MEMORY", message: /Lower dimensions/ });
});
