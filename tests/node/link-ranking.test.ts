import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  embed,
  evaluateLinkPrediction,
  evaluateLinkRanking,
  evaluateSplit,
  fitLinks,
  Graph,
  predictLinks,
  readGraph,
  splitEdges,
  tune,
} from "node2vec-wasm";
import { football } from "node2vec-wasm/datasets";
import { communities, QUICK, randomNumbers, randomPairs, range, sum } from "./analysis-support.js";
import { workspace } from "./cli-support.js";
import { assertRefused } from "./graph-files.js";

/** The definitions, written plainly. `listOf` gives a source's targets, best first. */
function measure(testEdges, k, listOf) {
  const wanted = new Map();
  for (const [a, b] of testEdges.flatMap((pair) => [pair, pair.toReversed()]))
    wanted.set(a, [...(wanted.get(a) ?? []), b]);
  const gain = (rank) => 1 / Math.log2(rank + 2);
  const rows = [...wanted].map(([source, targets]) => {
    const hits = range(k).filter((rank) => targets.includes(listOf(source)[rank]));
    const ideal = sum(range(Math.min(k, targets.length)).map(gain));
    return [hits.length / targets.length, hits.length / k, sum(hits.map(gain)) / ideal];
  });
  return range(3).map((column) => sum(rows.map((row) => row[column])) / rows.length);
}

function assertMeasures({ recall, precision, ndcg }, expected, tolerance = 1e-9) {
  const found = [recall, precision, ndcg];
  assert.ok(
    found.every((value, i) => Math.abs(value - expected[i]) < tolerance),
    `${found} is not ${expected}`,
  );
}

const listsIn = (links) => (id) => links.filter(({ source }) => source === id).map(({ target }) => target);

test("the measures and baselines are those of their definitions, on splitEdges' split", async () => {
  const fractions = [];
  const result = await evaluateLinkRanking(football, { k: 5, onProgress: ({ fraction }) => fractions.push(fraction) });
  assert.deepEqual([fractions, fractions.at(-1)], [fractions.toSorted((a, b) => a - b), 1]);
  const { train, testEdges } = await splitEdges(football);
  assertMeasures(result, measure(testEdges, 5, listsIn(await predictLinks(train, { nodes: train.ids, k: 5 }))));
  assert.equal(result.testEdges, testEdges.length);

  const [around, degree] = [(id) => train.neighbors(id), (id) => train.degree(id)];
  const shared = (u, v) => sum(around(u).map((w) => (around(v).includes(w) ? 1 / degree(w) : 0)));
  const scorers = {
    popular: (_, v) => degree(v),
    resourceAllocation: shared,
    threeStep: (u, v) => sum(around(u).map((a) => shared(a, v) / Math.sqrt(degree(a) * degree(v)))),
  };
  for (const [name, score] of Object.entries(scorers)) {
    const lists = train.ids.map((u) => {
      const open = train.ids.filter((v) => v !== u && !around(u).includes(v)).map((v) => [v, score(u, v)]);
      return open.sort((a, b) => b[1] - a[1]).map(([v]) => v);
    });
    // Rounding breaks a few ties differently.
    assertMeasures(
      result.baselines[name],
      measure(testEdges, 5, (id) => lists[train.rowOf(id)]),
      0.005,
    );
    assert.ok(result.recall > result.baselines[name].recall, name);
  }
});

test("on a random graph with each edge listed both ways, recall is at chance", async () => {
  const edges = randomPairs(300, (a, b) => (a < b ? 0.04 : 0)).flatMap((pair) => [pair, pair.toReversed()]);
  const { recall } = await evaluateLinkRanking(Graph.fromEdges(edges, { directed: true }));
  assert.ok(Math.abs(recall - 20 / 290) < 0.035, `${recall}`);
});

test("a reverse edge is suggested where edges are returned, and not among citations", async () => {
  const reversedShare = async (edges) => {
    const graph = Graph.fromEdges(edges, { directed: true });
    const links = await predictLinks(graph, { k: 50 });
    return (
      links.filter(({ source, target }) => graph.neighbors(target, { direction: "out" }).includes(source)).length / 50
    );
  };
  const citations = randomPairs(200, (a, b) => (a > b && a % 4 === b % 4 ? 0.2 : 0));
  assert.ok((await reversedShare(citations)) < 0.1);
  assert.ok(
    (await reversedShare([...citations, ...citations.filter((_, i) => i % 5).map((pair) => pair.toReversed())])) > 0.9,
  );
});

test("weights are used whichever way they point, and only their order matters", async () => {
  const random = randomNumbers(5);
  const pairs = randomPairs(160, (user, item) => (user % 8 === item % 8 ? 0.35 : 0.06));
  const shopOf = (weigh) =>
    Graph.fromEdges(
      pairs.map(([u, i]) => [`u${u}`, `i${i}`, weigh(u % 8 === i % 8)]),
      { bipartite: true },
    );
  const recallOf = async (weigh) => (await evaluateLinkRanking(shopOf(weigh), { k: 10 })).recall;
  const noise = await recallOf(() => 1 + random());
  const strong = await recallOf((liked) => (liked ? 5 : 1));
  assert.ok(strong > noise + 0.03, `${strong}, ${noise}`);
  assert.equal(await recallOf((liked) => (liked ? 1e30 : 1e-30)), strong);
  const weak = await recallOf((liked) => (liked ? 1 : 5));
  assert.ok(weak > noise, `${weak}, ${noise}`);
});

test("an embedding changes no default link, and a filter also applies to an operator's", async () => {
  const embedding = await embed(football, QUICK);
  assert.deepEqual(await predictLinks(football, embedding), await predictLinks(football));
  const filter = (id) => id < "M";
  const all = await predictLinks(football, embedding, { operator: "dot", k: 1e6 });
  const filtered = await predictLinks(football, embedding, { operator: "dot", k: 30, filter });
  assert.ok(filtered.every(({ target }) => filter(target)));
  const scoresOf = (links) => links.slice(0, 30).map(({ score }) => score);
  assert.deepEqual(scoresOf(filtered), scoresOf(all.filter(({ source, target }) => filter(source) || filter(target))));
});

test("tune can raise the recall of an operator's lists", async () => {
  const options = { ...QUICK, dimensions: undefined, operator: "dot", k: 5 };
  const { best, score, test } = await tune(football, {
    ...options,
    objective: "recall",
    grid: { dimensions: [1, 16] },
  });
  assert.deepEqual([best, score], [{ dimensions: 16 }, test.recall]);
  const { train, testEdges } = await splitEdges(football);
  const links = await predictLinks(train, await embed(train, QUICK), { operator: "dot", nodes: train.ids, k: 5 });
  assertMeasures(test, measure(testEdges, 5, listsIn(links)));
});

test("vectors that have seen held-out edges are refused", async () => {
  const graph = communities(120, 4);
  const split = await splitEdges(graph);
  const whole = await embed(graph, QUICK);
  const leak = /trained on held-out edges/;
  await assertRefused(evaluateSplit(split, whole), leak, "INVALID_INPUT");
  await assertRefused(evaluateSplit(await splitEdges(graph, { testFraction: 0.001 }), whole), leak, "INVALID_INPUT");
  await assertRefused(
    evaluateSplit(await splitEdges(graph, { seed: 2 }), await embed(split.train, QUICK)),
    leak,
    "INVALID_INPUT",
  );
  await assertRefused(evaluateLinkPrediction(graph, { method: "cleora", initial: whole }), leak, "INVALID_INPUT");
  assert.ok((await evaluateSplit(split, await embed(split.train, QUICK))).auc > 0.7);
});

test("the command lists, scores and measures as the API does, from a graph or a saved model", async (t) => {
  const edges = randomPairs(30, (a, b) => (a % 2 === b % 2 ? 0.4 : 0.02));
  const { run, path } = workspace(t, {
    "g.csv": `userId,itemId\n${edges.join("\n")}\n`,
    "p.csv": "userId,itemId\n3,4\n1,2\n",
  });
  const graph = await readGraph(path("g.csv"));
  const model = await fitLinks(graph);
  const json = (line) => {
    const { stdout, stderr, status } = run(`links ${line} --json`);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  const users = graph.ids.filter((id) => id.startsWith("user:"));
  assert.deepEqual(json("--input g.csv --each --k 2 --save-model m.n2l"), await model.predict({ nodes: users, k: 2 }));
  assert.deepEqual(json("--model m.n2l --basket item:1 item:3"), await model.predictFor(["item:1", "item:3"]));
  assert.deepEqual(
    json("--model m.n2l --target-type user"),
    await model.predict({ filter: (_, type) => type === "user" }),
  );
  const scored = json("--model m.n2l --pairs p.csv");
  assert.deepEqual(
    scored.map(({ score }) => score),
    await model.score([
      ["user:3", "item:4"],
      ["user:1", "item:2"],
    ]),
  );
  assert.deepEqual(
    json("--input g.csv --evaluate --k 3 --dimensions 8").ranking,
    await evaluateLinkRanking(graph, { k: 3 }),
  );

  const before = readFileSync(path("m.n2l"));
  assert.match(run("links --model m.n2l --output m.n2l").stderr, /m\.n2l/);
  assert.deepEqual(readFileSync(path("m.n2l")), before);
  assert.match(run("links --model m.n2l --each --pairs p.csv").stderr, /--each or --pairs, not both/);
});

test("node2vec links reads --nodes as the table of nodes, beside --node", (t) => {
  const { run } = workspace(t, { "g.csv": "a,b\nb,c\nc,d\nd,e\n", "n.csv": "id,type\na,x\nb,y\nc,x\nd,y\ne,x\n" });
  for (const ranking of ["", " --operator dot --dimensions 4"]) {
    const { stdout, stderr, status } = run(
      `links --input g.csv --nodes n.csv --node a --target-type y --json${ranking}`,
    );
    assert.equal(status, 0, stderr);
    assert.deepEqual(
      JSON.parse(stdout).map(({ source, target }) => [source, target]),
      [["a", "d"]],
    );
  }
});
