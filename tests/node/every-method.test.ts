/** The promises that all the methods share. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  describeOptions,
  Embedding,
  embed,
  embedGraphs,
  evaluateClassification,
  evaluateLinkPrediction,
  Graph,
  tune,
  updateEmbedding,
} from "node2vec-wasm";
import { communities, pairsOf, range, sum } from "./analysis-support.js";
import { graphOf, hashOf, randomEdges } from "./support.js";

const WALKS = { walkLength: 20, walksPerNode: 5 };
const OPTIONS = [
  { method: "node2vec", q: 2, extend: true, ...WALKS },
  { method: "cleora" },
  { method: "deepwalk", ...WALKS },
  ...["first", "second", "both"].map((order) => ({ method: "line", order })),
  { method: "metapath2vec", ...WALKS },
  { method: "metapath2vec++", ...WALKS },
  { method: "struc2vec", ...WALKS },
  { method: "harp", q: 2, ...WALKS },
  { method: "harp", base: "line" },
  { method: "watch-your-step" },
  { method: "spectral" },
  { method: "hope" },
  { method: "fastrp" },
];
const nameOf = ({ method, order = "", base = "" }) => `${method} ${order}${base}`.trim();

/** Gives the nodes three types in turn. */
const typed = (graph) => Graph.fromArrays({ ...arraysOf(graph), types: graph.ids.map((_, row) => "abc"[row % 3]) });
const arraysOf = ({ ids, sources, targets, weights, directed }) => ({ ids, sources, targets, weights, directed });

function update(graph, { dimensions, ...options }) {
  const ids = graph.ids.slice(0, Math.ceil(graph.ids.length / 2));
  const vectors = ids.map((_, row) => range(dimensions).map((i) => Math.sin(1 + row + i * i) / 2));
  return updateEmbedding(Embedding.from({ ids, vectors }), graph, { ...options, ...WALKS, freeze: false });
}

const TRAINERS = [
  ...OPTIONS.map((own) => [nameOf(own), (graph, options) => embed(typed(graph), { ...own, ...options })]),
  ...["mean", "virtual-node"].map((pooling) => [
    `embedGraphs ${pooling}`,
    (graph, options) => embedGraphs([graph, graphOf("a-b b-c")], { pooling, ...WALKS, ...options }),
  ]),
  ["updateEmbedding", update],
];

const AWKWARD = {
  "one node": Graph.fromEdges([], { nodes: ["a"] }),
  "one self-loop": graphOf("a-a"),
  "one edge": graphOf("a-b"),
  "two self-loops": graphOf("a-a b-b"),
  "a triangle and an isolated node": graphOf("a-b b-c c-a", { nodes: ["z"] }),
  "a star": Graph.fromEdges(range(300).map((leaf) => ["hub", leaf])),
  "a long path": Graph.fromEdges(range(400).map((node) => [node, node + 1])),
  "a directed path": Graph.fromEdges(
    range(200).map((node) => [node, node + 1]),
    { directed: true },
  ),
  "tiny components": Graph.fromEdges(range(200).map((pair) => [2 * pair, 2 * pair + 1])),
  "a complete graph": Graph.fromEdges(range(40).flatMap((a) => range(a).map((b) => [a, b]))),
  sinks: Graph.fromEdges(
    range(90).map((sink) => [`source ${sink % 3}`, sink]),
    { directed: true },
  ),
  "weights from 1e-20 to 1e20": Graph.fromEdges(randomEdges(80).map(([a, b], i) => [a, b, 10 ** ((i % 41) - 20)])),
  "huge weights": graphOf("a-b:1e308 b-c:1e308 c-d:1e308 b-d:1e308"),
};

for (const [name, train] of TRAINERS) {
  test(`${name} gives finite vectors of ordinary size on awkward graphs`, async () => {
    for (const [kind, graph] of Object.entries(AWKWARD)) {
      for (const dimensions of graph.ids.length < 100 ? [2, 128] : [24]) {
        const where = `${kind}, ${dimensions} dimensions`;
        const embedding = await train(graph, { dimensions }).catch((error) => {
          assert.ok(error.code === "INVALID_GRAPH" && graph.sources.length < 2, `${where}: ${error.message}`);
        });
        if (!embedding) continue;
        assert.ok([...embedding.vectors, ...(embedding.context ?? [])].every(Number.isFinite), where);
        if (graph.sources.length < 2) continue;
        const lengths = embedding.ids.map((id) => Math.hypot(...embedding.get(id))).filter((length) => length > 0);
        const mean = sum(lengths) / lengths.length;
        assert.ok(
          mean > 0.05 && mean < (name.startsWith("embedGraphs") ? 101 : 20),
          `${where}: the mean length is ${mean}`,
        );
      }
    }
  });

  test(`${name} gives the same bytes at 1 and 3 threads, reports progress and can be aborted`, async () => {
    const graph = Graph.fromEdges(
      randomEdges(800).map(([a, b], i) => [a, b, 1 + (i % 5)]),
      { directed: true },
    );
    const fractions = [];
    const one = await train(graph, {
      dimensions: 12,
      threads: 1,
      onProgress: ({ fraction }) => fractions.push(fraction),
    });
    assert.equal(hashOf(await train(graph, { dimensions: 12, threads: 3 })), hashOf(one));
    assert.ok(fractions.length > 2 && fractions.at(-1) === 1);
    assert.ok(
      fractions.every((fraction, i) => fraction >= (fractions[i - 1] ?? 0) - 1e-9),
      String(fractions),
    );

    const stopper = new AbortController();
    const stopped = train(graph, { dimensions: 12, signal: stopper.signal, onProgress: () => stopper.abort() });
    await assert.rejects(stopped, { name: "AbortError" });
  });
}

for (const options of OPTIONS.filter(({ method }) => method !== "struc2vec")) {
  test(`${nameOf(options)} finds planted communities whatever the weights' scale, and leaves isolated nodes out`, async () => {
    const labels = new Map(range(160).map((node) => [node, node % 4]));
    for (const weight of [1e-12, 1e12]) {
      const edges = pairsOf(communities(160, 4)).map(([a, b]) => [a, b, weight]);
      const embedding = await embed(typed(Graph.fromEdges(edges, { nodes: ["alone"] })), {
        ...options,
        dimensions: 16,
      });
      assert.deepEqual(embedding.untrained, ["alone"]);
      const { microF1 } = await evaluateClassification(embedding, labels, { repeats: 2 });
      assert.ok(microF1 > 0.85, `F1 is ${microF1}`);
    }
  });
}

for (const options of OPTIONS.filter(({ method }) => !/^(spectral|hope)$/.test(method))) {
  test(`${nameOf(options)} trains sinks and faint nodes, which walks from elsewhere seldom reach`, async () => {
    const edges = range(2000).map((leaf) => [`source ${leaf % 2}`, leaf, leaf < 50 ? 1e-9 : 1]);
    for (const directed of [true, false]) {
      const { untrained } = await embed(typed(Graph.fromEdges(edges, { directed })), { ...options, dimensions: 4 });
      assert.equal(untrained.length, 0, `directed: ${directed}`);
    }
  });
}

test("a job that cannot fit says so before it starts", async () => {
  const graph = Graph.fromArrays({ sources: [0], targets: [599_999] });
  const refused = { code: "OUT_OF_MEMORY", message: /needs about \d+ MB/ };
  for (const options of OPTIONS) await assert.rejects(embed(graph, { ...options, dimensions: 1024 }), refused);
  await assert.rejects(embedGraphs([graph], { nodeLabel: "id", dimensions: 1024 }), refused);
});

for (const method of describeOptions()[0].choices) {
  test(`${method}'s defaults tell apart the components of a small graph, and leave its isolated node out`, async () => {
    const ring = range(18).map((node) => [node, (node + 1) % 18]);
    const clique = range(11).flatMap((a) => range(a).map((b) => [18 + a, 18 + b]));
    const embedding = await embed(Graph.fromEdges([...ring, ...clique], { nodes: ["alone"] }), { method });
    assert.deepEqual(embedding.untrained, ["alone"]);
    for (const id of range(29)) assert.equal(embedding.mostSimilar(id, { k: 1 })[0].id < 18, id < 18);
  });

  test(`link prediction and tuning take ${method}`, async () => {
    const graph = communities(120, 4);
    const factorized = ["watch-your-step", "hope", "spectral"].includes(method);
    const scoring = factorized
      ? { operator: "dot", dimensions: method === "watch-your-step" ? 8 : 4 }
      : { dimensions: 8 };
    const { auc } = await evaluateLinkPrediction(graph, { method, ...scoring });
    // Communities are not roles.
    assert.equal(auc > 0.75, method !== "struc2vec", `AUC is ${auc}`);
    const classOf = (node) => (method === "struc2vec" ? degrees[graph.rowOf(node)] % 4 : node % 4);
    const degrees = graph.ids.map((_, row) => [...graph.sources, ...graph.targets].filter((end) => end === row).length);
    const labels = new Map(range(120).map((node) => [node, classOf(node)]));
    const { best } = await tune(graph, {
      method,
      labels,
      grid: { dimensions: [["fastrp", "cleora"].includes(method) ? 1 : 2, 16] },
    });
    assert.deepEqual(best, { dimensions: 16 });
  });
}
