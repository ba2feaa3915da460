/** What must hold of every analysis. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "node2vec-wasm";
import { blobs, communities, embeddingOf, QUICK, randomPairs, range } from "./analysis-support.js";

const { Graph, EmbeddingError } = library;

const ANALYSES = {
  neighbors: ({ embedding }, run) => library.nearestNeighbors(embedding, run),
  outliers: ({ embedding }, run) => library.outlierScores(embedding, run),
  pca: ({ embedding }, run) => library.project(embedding, { dimensions: 3, ...run }),
  umap: ({ embedding }, run) => library.project(embedding, { method: "umap", iterations: 30, ...run }),
  cluster: ({ embedding, graph }, run) => library.cluster(embedding, { graph, maxK: 4, restarts: 3, ...run }),
  nmi: ({ embedding, labels }, run) => library.evaluateClustering(embedding, labels, { restarts: 1, ...run }),
  f1: ({ embedding, labels }, run) => library.evaluateClassification(embedding, labels, { repeats: 3, ...run }),
  classify: ({ embedding, labels }, run) => library.classify(embedding, labels, run),
  mlp: ({ embedding, labels }, run) =>
    library.classify(embedding, labels, { classifier: "mlp", hiddenUnits: 8, ...run }),
  predict: ({ embedding, graph }, run) => library.predictLinks(graph, embedding, { operator: "hadamard", ...run }),
  auc: ({ graph }, run) => library.evaluateLinkPrediction(graph, { ...QUICK, ...run }),
  tuneLinks: ({ graph }, run) => library.tune(graph, { ...QUICK, grid: { q: [1] }, ...run }),
  tuneLabels: ({ graph, labels }, run) => library.tune(graph, { ...QUICK, labels, grid: { q: [1] }, ...run }),
  robustness: ({ graph, labels }, run) =>
    library.evaluateRobustness(graph, labels, { ...QUICK, change: "add", fractions: [0.5], ...run }),
};

const labelsOf = ({ ids }) => new Map(ids.slice(0, Math.max(2, ids.length - 2)).map((id, row) => [id, row % 2]));
const inputOf = (graph, embedding) => ({ graph, embedding, labels: labelsOf(graph) });
const trained = async (edges, options?, dimensions = 16) => {
  const graph = Graph.fromEdges(edges, options);
  return inputOf(graph, await library.node2vec(graph, { ...QUICK, dimensions }));
};
const given = (vectors) => inputOf(communities(vectors.length, 2), embeddingOf(vectors));
const scaled = (factor) => given(blobs({ nodes: 40, groups: 2 }).vectors.map((row) => row.map((x) => x * factor)));

const LINKS = ["auc", "tuneLinks"];
const LABELS = ["nmi", "f1", "classify", "mlp", "tuneLabels", "robustness"];
const ON_VECTORS = Object.keys(ANALYSES).slice(0, 10);

/** Each input, with the analyses that must refuse it. */
const AWKWARD = {
  "no nodes": [() => trained([]), ["cluster", ...LABELS, ...LINKS]],
  "no edges": [() => trained([], { nodes: range(4) }), ["cluster", ...LABELS, ...LINKS]],
  "one node": [() => inputOf(Graph.fromEdges([[0, 0]]), embeddingOf([[1, 2]])), [...LABELS, ...LINKS]],
  "one edge": [() => trained([[0, 1]]), ["tuneLabels", ...LINKS]],
  "a star": [() => trained(range(60).map((leaf) => ["hub", leaf])), LINKS],
  "a directed path": [
    () =>
      trained(
        range(20).map((node) => [node, node + 1]),
        { directed: true },
      ),
    LINKS,
  ],
  "300 triangles": [() => trained(range(900).map((node) => [node, node - (node % 3) + ((node + 1) % 3)])), []],
  "more dimensions than nodes": [
    () =>
      trained(
        randomPairs(12, () => 0.25),
        {},
        300,
      ),
    [],
  ],
  "one dimension": [
    () =>
      trained(
        randomPairs(12, () => 0.25),
        {},
        1,
      ),
    [],
  ],
  "identical rows": [() => given(range(40).map(() => [0.1, 0.7, -3])), ["nmi"]],
  "two distinct rows": [() => given(range(40).map((row) => [0.1, row % 2])), []],
  "tiny numbers": [() => scaled(1e-6), []],
  "large numbers": [() => scaled(1e6), []],
  "numbers too large to square": [() => scaled(1e30), ON_VECTORS],
};

function assertFinite(value, where) {
  if (typeof value === "number") assert.ok(Number.isFinite(value), `${where} is ${value}`);
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) assertFinite(item, `${where}.${key}`);
}

for (const [name, [make, refusing]] of Object.entries(AWKWARD)) {
  test(`every analysis gives finite numbers or a clear error on ${name}`, async () => {
    const input = await make();
    const refused = [];
    for (const [analysis, run] of Object.entries(ANALYSES)) {
      const refuse = (error) => {
        assert.ok(error instanceof EmbeddingError && /^(INVALID|UNTRAINED)/.test(error.code), error.stack);
        refused.push(analysis);
      };
      await run(input).then((result) => assertFinite(result, analysis), refuse);
    }
    assert.deepEqual(refused.sort(), refusing.toSorted());
  });
}

const input = inputOf(communities(1100, 44), blobs({ nodes: 1100, groups: 11, spread: 1 }).embedding);
const withoutTimings = (result) => JSON.stringify(result, (key, value) => (key === "training" ? undefined : value));

test("every analysis gives the same bytes on one thread and on three, and its progress rises to 1", async () => {
  for (const [name, run] of Object.entries(ANALYSES)) {
    const fractions = [];
    const threaded = await run(input, { threads: 3, onProgress: ({ fraction }) => fractions.push(fraction) });
    assert.equal(withoutTimings(threaded), withoutTimings(await run(input, { threads: 1 })), name);
    assert.ok(
      fractions.every((fraction, i) => i === 0 || fraction >= fractions[i - 1] - 1e-9),
      name,
    );
    assert.equal(fractions.at(-1), 1, name);
  }
});

test("every analysis can be stopped", async () => {
  for (const [name, run] of Object.entries(ANALYSES)) {
    const stopper = new AbortController();
    await assert.rejects(
      run(input, { signal: stopper.signal, onProgress: () => stopper.abort() }),
      { name: "AbortError" },
      name,
    );
  }
});
