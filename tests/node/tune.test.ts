import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, evaluateLinkPrediction, evaluateRobustness, Graph, tune } from "node2vec-wasm";
import { communities, pairsOf, QUICK, randomNumbers, randomPairs, range } from "./analysis-support.js";
import { assertRefused } from "./graph-files.js";

const graph = communities(120, 6);
const labels = new Map(range(120).map((node) => [node, node % 6]));

test("tune tries p and q, keeps a third each round, and tests the winner on edges set aside", async () => {
  const { best, score, trials } = await tune(graph, QUICK);
  const rounds = [0.2, 0.4, 1].map((share) => trials.filter(({ budget }) => budget === share));
  assert.deepEqual(
    rounds.map(({ length }) => length),
    [25, 9, 3],
  );
  const leaders = (round, count) =>
    round
      .toSorted((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ options }) => options);
  assert.deepEqual(
    rounds[1].map(({ options }) => options),
    leaders(rounds[0], 9),
  );
  assert.deepEqual([best], leaders(rounds[2], 1));
  assert.equal(score, (await evaluateLinkPrediction(graph, { ...QUICK, ...best })).auc);
});

test("tune searches any option, the method included, against labels", async () => {
  const grid = { dimensions: [1, 16], method: ["deepwalk", "node2vec"] };
  const { best, score, objective } = await tune(graph, { ...QUICK, labels, grid });
  assert.deepEqual([best.dimensions, objective], [16, "macroF1"]);
  assert.ok(score > 0.8, `${score}`);
});

test("options that set the pace of training are compared at full length", async () => {
  const { trials } = await tune(graph, { ...QUICK, grid: { learningRate: [0.01, 0.02], q: [1, 2] } });
  assert.deepEqual(
    trials.map(({ budget }) => budget),
    [1, 1, 1, 1],
  );
});

test("the labels that the winner is tested on do not touch the search", async () => {
  const search = (given) => tune(graph, { ...QUICK, labels: given, grid: { q: [1] }, testFraction: 0.5, repeats: 30 });
  const plain = await search(labels);
  const random = randomNumbers(1);
  const effects = new Set();
  for (const node of range(12).map(() => Math.floor(120 * random()))) {
    const changed = await search(new Map([...labels, [node, (node + 1) % 6]]));
    const searched = changed.trials[0].score !== plain.trials[0].score;
    if (!searched) assert.notEqual(changed.score, plain.score);
    effects.add(searched);
  }
  assert.equal(effects.size, 2);
});

test("a bad grid or bad labels are refused before any training", async () => {
  const onProgress = ({ phase }) => assert.notEqual(phase, "training");
  const refused = (options, message) =>
    assertRefused(tune(graph, { ...options, onProgress }), message, "INVALID_OPTION");
  await refused({ grid: { q: [1, -1] } }, /q must be a number/);
  await refused({ grid: { walklength: [5] } }, /"walkLength"/);
  await refused({ grid: { seed: [1, 2] } }, /not "seed"/);
  await refused({ grid: { q: [] } }, /grid must be an object of arrays/);
  await refused({ method: "deepwalk" }, /has no default grid/);
  await refused({ objective: "macroF1" }, /without labels/);
  await assertRefused(evaluateRobustness(graph, { x: 1, y: 2 }, { onProgress }), /known node/, "UNKNOWN_NODE");
});

test("F1 falls as edges are removed or added, and removal stops at a spanning forest", async () => {
  const weighted = Graph.fromEdges(pairsOf(graph).map((pair) => [...pair, 2]));
  const edges = graph.sources.length;
  for (const [change, last] of [
    ["remove", 119],
    ["add", 2 * edges],
  ]) {
    const { points } = await evaluateRobustness(weighted, labels, { ...QUICK, change, fractions: [0, 1] });
    assert.deepEqual(
      points.map((point) => point.edges),
      [edges, last],
    );
    assert.equal(points[1].fraction, Math.abs(last - edges) / edges);
    assert.ok(points[0].macroF1 > points[1].macroF1);
  }
});

test("a method that leaves most nodes untrained loses to one that trains them all", async () => {
  // Two dense communities, which take all of a factorisation's dimensions, and 12 sparse ones.
  const groupOf = (node) => (node < 60 ? node % 2 : 2 + (node % 12));
  const split = Graph.fromEdges(randomPairs(240, (a, b) => (groupOf(a) !== groupOf(b) ? 0 : a < 60 ? 0.9 : 0.25)));
  const groups = new Map(range(240).map((node) => [node, groupOf(node)]));
  assert.equal((await embed(split, { method: "spectral", dimensions: 2 })).untrained.length, 180);
  const grid = { method: ["spectral", "deepwalk"] };
  for (const given of [{ labels: groups, objective: "microF1" }, { operator: "l2" }]) {
    const { best, trials } = await tune(split, { dimensions: 2, grid, ...given });
    assert.equal(best.method, "deepwalk", JSON.stringify(trials));
    assert.ok(trials[0].score < (given.labels ? 0.45 : 0.55), `${trials[0].score}`);
  }
});
