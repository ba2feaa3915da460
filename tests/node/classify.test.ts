import assert from "node:assert/strict";
import { test } from "node:test";
import { classify, evaluateClassification } from "node2vec-wasm";
import { blobs, embeddingOf, randomNumbers, range, sum } from "./analysis-support.js";
import { assertRefused } from "./graph-files.js";

test("the regression's probabilities are scikit-learn's", async () => {
  const embedding = embeddingOf([
    [1, 0],
    [2, 1],
    [0, 1],
    [-1, 2],
    [-1, -1],
    [0, -2],
    [1, 1],
  ]);
  const [single] = (await classify(embedding, { 0: "a", 1: "a", 2: "b", 3: "b", 4: "c", 5: "c" })).predictions;
  const labels = { 0: "a", 1: ["a", "b"], 2: "b", 3: "b", 4: "c", 5: ["c", "a"] };
  const [multiple] = (await classify(embedding, labels, { penalty: 0.5 })).predictions;
  const expected = [0.5545, 0.3574, 0.0881, 0.618, 0.7662, 0.048];
  for (const [i, found] of [...single.probabilities, ...multiple.probabilities].entries()) {
    assert.ok(Math.abs(found - expected[i]) < 1e-3, `${found} is not ${expected[i]}`);
  }
  assert.deepEqual([single.id, single.labels, multiple.labels], ["6", ["a"], ["b", "a"]]);
});

test("both classifiers learn 70 separate groups, whatever the vectors' scale when rescaled", async () => {
  const { vectors, labels } = blobs({ nodes: 1400, groups: 70, dimensions: 24 });
  for (const [classifier, factor] of [
    ["logistic", 1],
    ["mlp", 1e-4],
    ["logistic", 1e6],
  ]) {
    const embedding = embeddingOf(vectors.map((row) => row.map((x) => x * factor)));
    const { macroF1 } = await evaluateClassification(embedding, labels, {
      classifier,
      repeats: 1,
      rescale: factor > 1,
    });
    assert.ok(macroF1 > 0.95, `${classifier}: ${macroF1}`);
  }
});

test("the network learns exclusive or, which the regression cannot", async () => {
  const { vectors, embedding } = blobs({ nodes: 400, dimensions: 2, spread: 50 });
  const labels = new Map(vectors.map(([x, y], row) => [row, x * y > 0]));
  assert.ok((await evaluateClassification(embedding, labels, { classifier: "mlp", repeats: 2 })).microF1 > 0.93);
  assert.ok((await evaluateClassification(embedding, labels)).microF1 < 0.7);
});

test("F1 follows the papers: top k labels, and a macro mean over all classes", async () => {
  const embedding = embeddingOf([[5], [6], [-5], [-6], [5], [-5], [-6], [5.5]]);
  const labels = { 0: "a", 1: "a", 2: "b", 3: "b", 4: "a", 5: "a", 6: ["a", "b"], 7: "only" };
  const { microF1, macroF1, multiLabel } = await evaluateClassification(embedding, labels, { splits: [[0, 1, 2, 3]] });
  // The guesses are a, b, a and b, a.
  assert.deepEqual([microF1, macroF1, multiLabel], [3 / 5, (2 / 3 + 2 / 3 + 0) / 3, true]);
});

test("the spread is over seeded splits, and the labels' order does not matter", async () => {
  const { embedding, labels } = blobs({ nodes: 90, groups: 3, spread: 2 });
  const result = await evaluateClassification(embedding, labels, { repeats: 4 });
  const squares = result.splits.map(({ microF1 }) => (microF1 - result.microF1) ** 2);
  assert.ok(result.microF1Std > 0 && Math.abs(result.microF1Std - Math.sqrt(sum(squares) / 4)) < 1e-12);
  assert.deepEqual(await evaluateClassification(embedding, new Map([...labels].reverse()), { repeats: 4 }), result);
  assert.notDeepEqual(await evaluateClassification(embedding, labels, { repeats: 4, seed: 2 }), result);
});

test("untrained and unknown nodes are listed, and change nothing", async () => {
  const { vectors, embedding, labels } = blobs({ nodes: 60, groups: 3, spread: 2 });
  const padded = embeddingOf([...vectors, range(8).fill(0), range(8).fill(0)]);
  const more = new Map([...labels, [60, "x"], ["ghost", "y"]]);
  assert.deepEqual(await evaluateClassification(padded, more), {
    ...(await evaluateClassification(embedding, labels)),
    untrained: ["60"],
    unknown: ["ghost"],
  });
  more.delete(3);
  const { predictions, untrained } = await classify(padded, more);
  assert.deepEqual([predictions.map(({ id }) => id), untrained], [["3"], ["60", "61"]]);
});

test("labels that cannot be learned from get a clear error", async () => {
  const embedding = embeddingOf([[1], [2], [0]]);
  for (const call of [classify, evaluateClassification]) {
    await assertRefused(call(embedding, { 0: "a", 1: "a" }), /the only class is "a"/, "INVALID_INPUT");
    await assertRefused(call(embedding, { x: "a", y: "b" }), /ids like "x", and the nodes like "0"/, "UNKNOWN_NODE");
    await assertRefused(call(embedding, { 2: "a" }), /no labelled node is trained/, "UNTRAINED_NODE");
    await assertRefused(call(embedding, {}), /0 nodes are labelled/, "INVALID_INPUT");
    await assertRefused(call(embedding, ["a", "b"]), /must be a Map or object/, "INVALID_INPUT");
    await assertRefused(call(embedding, { 0: {} }), /the label of "0"/, "INVALID_INPUT");
  }
});

test("countUntrained counts each label of an untrained node as missed", async () => {
  const embedding = embeddingOf([[5], [-5], [0], [6], [-6], [0], [0]]);
  const labels = { 0: "a", 1: "b", 2: "a", 3: "a", 4: "b", 5: "a", 6: "a" };
  const result = await evaluateClassification(embedding, labels, { splits: [[0, 1, 2]], countUntrained: true });
  // Two guesses, both right, for four labels.
  assert.deepEqual([result.microF1, result.macroF1, result.nodes], [4 / 6, (2 / 4 + 1) / 2, 7]);
  assert.deepEqual(result.untrained, ["2", "5", "6"]);
  const blank = await evaluateClassification(embeddingOf([[0], [0]]), { 0: "a", 1: "b" }, { countUntrained: true });
  assert.equal(blank.microF1, 0);
});

test("with several uncertain labels per node, classify nears the papers' F1, and the evaluation reports it", async () => {
  const { vectors, embedding } = blobs({ nodes: 1200, dimensions: 12, spread: 1 });
  const random = randomNumbers(2);
  const middle = range(12).map((axis) => sum(vectors.map((row) => row[axis])) / vectors.length);
  const labels = vectors.map((row) => range(12).filter((axis) => random() < (row[axis] > middle[axis] ? 0.42 : 0.05)));
  const labelled = [...labels.entries()].filter(([, own]) => own.length > 0);
  const known = new Map(labelled.slice(0, 600));
  const { predictions } = await classify(
    embeddingOf(vectors.map((row, i) => row.map((x) => (labels[i].length ? x : 0)))),
    known,
  );
  const f1Of = (guessesOf) => {
    const hits = sum(
      predictions.map((one) => guessesOf(one).filter((label) => labels[one.id].includes(+label)).length),
    );
    return (2 * hits) / sum(predictions.map((one) => guessesOf(one).length + labels[one.id].length));
  };
  const reached = f1Of((one) => one.labels);
  const { microF1, predicted } = await evaluateClassification(embedding, new Map(labelled), { splits: [known.keys()] });
  assert.ok(Math.abs(predicted.microF1 - reached) < 0.005, `${predicted.microF1} is not ${reached}`);
  const aboveHalf = f1Of((one) => one.labels.slice(0, Math.max(1, one.probabilities.filter((p) => p > 0.5).length)));
  assert.ok(reached > aboveHalf + 0.1 && reached > microF1 - 0.02, `${[aboveHalf, reached, microF1]}`);
});
