/** What sets each sampling method apart. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  embed,
  evaluateClassification,
  Graph,
  line,
  node2vec,
  parseGraph,
  randomWalks,
  transitionProbabilities,
} from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { communities, pairsOf, QUICK, randomPairs, range, sum } from "./analysis-support.js";
import { graphOf, hashOf, randomEdges, walksOf } from "./support.js";

test("first-order LINE puts neighbours together, and second-order LINE nodes that share neighbours", async () => {
  const side = (name) => range(4).flatMap((a) => range(4).map((b) => [`${name}L${a}`, `${name}R${b}`]));
  const graph = Graph.fromEdges([..."abcdef"].flatMap(side));
  const first = await line(graph, { order: "first", dimensions: 16 });
  assert.ok(first.similarity("aL0", "aR0") > first.similarity("aL0", "bR0") + 0.5);
  const second = await line(graph, { order: "second", dimensions: 16 });
  assert.ok(second.similarity("aL0", "aL1") > second.similarity("aL0", "aR0") + 0.3);
  await assert.rejects(line(graph, { dimensions: 1 }), { code: "INVALID_OPTION" });
});

test("second-order LINE gives a sink a vector", async () => {
  assert.deepEqual((await line(graphOf("a-b a-c d-c", { directed: true }), { order: "second" })).untrained, []);
});

test("node2vec+ is node2vec on an unweighted graph", async () => {
  const graph = Graph.fromEdges(randomEdges(60));
  const options = { ...QUICK, p: 2, q: 0.5 };
  assert.equal(
    hashOf(await node2vec(graph, { ...options, extend: true, gamma: 1 })),
    hashOf(await node2vec(graph, options)),
  );
});

test("node2vec+ treats a weak edge from the previous node as nearly absent", async () => {
  // x's mean weight is 5, so p-x is a fifth of tight. c's is 7, so c-y is loose and c-z is tight.
  const graph = graphOf("p-c:9 c-x:9 p-x:1 c-y:1 c-z:9");
  const steps = await transitionProbabilities(graph, { previous: "p", current: "c", q: 0.5, extend: true });
  const expected = { p: 9, x: 9 * (2 - 1 / 5), y: 1, z: 9 * 2 };
  for (const { id, probability } of steps)
    assert.ok(Math.abs(probability - expected[id] / sum(Object.values(expected))) < 1e-9, id);
});

/** Papers, each with two authors and the venue of its field. Ids start with their type's initial. */
function library() {
  const edges = range(60).flatMap((paper) =>
    [`a${paper % 30}`, `a${(7 * paper + 3) % 30}`, `v${paper % 3}`].map((other) => [`p${paper}`, other]),
  );
  const { ids, sources, targets } = Graph.fromEdges([...edges, ["p0", "p1"]]);
  const types = ids.map((id) => ({ a: "author", p: "paper", v: "venue" })[id[0]]);
  return Graph.fromArrays({ ids, sources, targets, types, directed: true });
}

test("walks follow their metapaths exactly, along edges in either direction", async () => {
  const graph = library();
  const edges = new Set(pairsOf(graph).flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const walks = walksOf(
    await randomWalks(graph, { metapaths: ["APVPA", "paper-author-paper"], walkLength: 9, walksPerNode: 2 }),
  );
  const patterns = walks.map((walk) => walk.map((id) => id[0]).join(""));
  assert.deepEqual(patterns.toSorted(), [...Array(60).fill("apvpapvpa"), ...Array(120).fill("papapapap")]);
  assert.ok(walks.every((walk) => walk.slice(1).every((id, i) => edges.has(`${walk[i]} ${id}`))));
});

test("every way of writing a metapath gives the same vectors", async () => {
  const spellings = [
    "APA",
    "author-paper-author",
    ["author", "paper", "author"],
    [["Author", "Paper", "Author"]],
    "author > paper > author",
  ];
  const results = await Promise.all(
    spellings.map((metapaths) => embed(library(), { method: "metapath2vec", metapaths, ...QUICK })),
  );
  assert.equal(new Set(results.map(hashOf)).size, 1);
  assert.deepEqual(results[0].untrained.toSorted(), ["v0", "v1", "v2"]);
});

test("a metapath that cannot be followed is refused, with the reason", async () => {
  const refused = (graph, metapaths, message) =>
    assert.rejects(embed(graph, { method: "metapath2vec", metapaths }), { code: "INVALID_OPTION", message });
  await refused(library(), "AVA", /step 1, from "author" to "venue"/);
  await refused(library(), "author-book-author", /"book" is not one type/);
  await refused(library(), "APV", /"author-paper-venue-paper-author"/);
  await refused(graphOf("a-b"), "APA", /no types/);
});

test("a node table without a header gives the types", async () => {
  const graph = await parseGraph("p0 a0\np1 a0\n", { nodes: new Blob(["p0\tpaper\np1\tpaper\na0\tauthor\n"]) });
  for (const metapaths of ["PAP", undefined]) {
    const embedding = await embed(graph, { method: "metapath2vec++", metapaths });
    assert.equal(embedding.types[embedding.rowOf("a0")], "author");
    assert.deepEqual(embedding.training.warnings, []);
  }
});

test("metapath2vec++ contrasts a context only with its own type", async () => {
  // The one venue is its own only negative, so its score is log(1 / negativeSamples) against every paper.
  const { ids, sources, targets } = Graph.fromEdges(range(40).map((paper) => ["v", paper]));
  const graph = Graph.fromArrays({ ids, sources, targets, types: ids.map((id) => (id === "v" ? "venue" : "paper")) });
  const score = async (method) => {
    const options = { method, metapaths: "PVP", dimensions: 8, windowSize: 1, subsample: 0, keepContext: true };
    const { vectors, context } = await embed(graph, options);
    return sum(range(8).map((i) => (vectors[8 + i] - context[8 + i] / 2) * context[i]));
  };
  assert.ok(Math.abs((await score("metapath2vec++")) + Math.log(5)) < 0.15);
  assert.ok((await score("metapath2vec")) > -0.5);
});

test("struc2vec puts a node beside its mirror image in another copy of the graph", async () => {
  const edges = pairsOf(karate);
  const graph = Graph.fromEdges([...edges, ...edges.map((ends) => ends.map((id) => `m${id}`))]);
  const embedding = await embed(graph, { method: "struc2vec" });
  // Five members of the club are twins of each other too.
  const found = graph.ids.filter((id) => embedding.mostSimilar(id, { k: 9 }).some((near) => near.id === `m${id}`));
  assert.equal(found.length, 34);
});

test("struc2vec tells a barbell's cliques, their gates and its bar apart", async () => {
  const clique = (name) => range(10).flatMap((a) => range(a).map((b) => [name + a, name + b]));
  const bar = ["a0", ...range(10), "b0"];
  const graph = Graph.fromEdges([...clique("a"), ...clique("b"), ...bar.slice(1).map((id, i) => [bar[i], id])]);
  const embedding = await embed(graph, { method: "struc2vec" });
  const roleOf = (id) => (/^\d/.test(id) ? `bar ${Math.min(id, 9 - id)}` : id.endsWith("0") ? "gate" : "clique");
  for (const id of graph.ids) assert.equal(roleOf(embedding.mostSimilar(id, { k: 1 })[0].id), roleOf(id), id);
});

test("HARP's coarse levels carry a ring's shape that short walks alone do not", async () => {
  const graph = Graph.fromEdges(range(2000).map((node) => [node, (node + 1) % 2000]));
  const options = { dimensions: 16, walkLength: 10, walksPerNode: 40, windowSize: 3 };
  const contrast = (embedding) =>
    sum(range(1000).map((i) => embedding.similarity(i, i + 15) - embedding.similarity(i, i + 1000))) / 1000;
  const [plain, harp] = [
    await embed(graph, { method: "deepwalk", ...options }),
    await embed(graph, { method: "harp", base: "deepwalk", ...options }),
  ];
  assert.ok(contrast(harp) > contrast(plain) + 0.1, `${contrast(harp)} against ${contrast(plain)}`);
});

test("HARP takes the options of its base alone, and every snapshot has a row for each node", async () => {
  const graph = Graph.fromEdges(randomEdges(300));
  await assert.rejects(embed(graph, { method: "harp", base: "line", q: 2 }), { message: /no option "q"/ });
  for (const base of ["deepwalk", "line"]) {
    const sizes = new Set();
    await embed(graph, { method: "harp", base, dimensions: 8, onSnapshot: ({ vectors }) => sizes.add(vectors.length) });
    assert.deepEqual([...sizes], [300 * 8]);
  }
});

test("Watch Your Step attends to near steps where far ones say nothing, unless the penalty forbids it", async () => {
  const graph = Graph.fromEdges(randomPairs(200, () => 0.02));
  const attention = async (options) =>
    (await embed(graph, { method: "watch-your-step", windowSize: 5, ...options })).training.attention;
  const learned = await attention({});
  assert.ok(learned.length === 5 && Math.abs(sum(learned) - 1) < 1e-9 && learned[0] > 2 * learned[4], String(learned));
  assert.ok((await attention({ attentionPenalty: 1e6 })).every((weight) => Math.abs(weight - 0.2) < 1e-3));
});

test("FastRP mixes in numeric attributes at any scale, with gaps", async () => {
  const nodes = range(160).map((id) => ({
    id,
    mass: id % 17 === 0 ? "" : 1e30 * (5 + Math.floor(id / 80)),
    name: "x",
  }));
  const links = pairsOf(communities(160, 4)).map(([source, target]) => ({ source, target }));
  const graph = Graph.from({ nodes, links });
  const halves = new Map(range(160).map((id) => [id, Math.floor(id / 80)]));
  const f1 = async (options) =>
    (await evaluateClassification(await embed(graph, { method: "fastrp", ...options }), halves)).microF1;
  assert.ok((await f1({ attributes: ["mass"] })) > 0.9 && (await f1({})) < 0.7);
  await assert.rejects(f1({ attributes: ["name"] }), { message: /the "name" of "0" is "x"/ });
  await assert.rejects(f1({ attributes: ["age"] }), { message: /no node attribute "age"/ });
});
