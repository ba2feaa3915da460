import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import crc32 from "crc-32";
import { exportLinkModel, fitLinks, Graph, LinkModel, predictLinks, readLinkModel } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { communities, pairsOf, randomPairs, range, sum } from "./analysis-support.js";
import { assertRefused } from "./graph-files.js";

/** User `u` mostly likes the items `i` with `i % 4 === u % 4`. */
const ratings = randomPairs(120, (user, item) => (user % 4 === item % 4 ? 0.3 : 0.005));
const shop = Graph.fromEdges(
  ratings.map(([user, item]) => [`u${user}`, `i${item}`, 1 + ((user + item) % 5)]),
  { bipartite: true },
);
const model = await fitLinks(shop);
const tasteOf = (id) => Number(id.slice(1)) % 4;
const isFalling = (links) => links.every(({ score }, i) => i === 0 || score <= links[i - 1].score);
const pairsIn = (links) => links.map(({ source, target }) => [source, target]);

test("each user is offered k items of their taste that they do not have, best first", async () => {
  const users = range(120).map((user) => `u${user}`);
  const links = await model.predict({ nodes: users, k: 5 });
  assert.deepEqual(
    links.map(({ source }) => source),
    users.flatMap((user) => Array(5).fill(user)),
  );
  assert.ok(links.every(({ source, target }) => target[0] === "i" && !shop.neighbors(source).includes(target)));
  assert.ok(links.filter(({ source, target }) => tasteOf(source) === tasteOf(target)).length > 0.95 * links.length);
  assert.ok(isFalling(links.slice(0, 5)) && links.every(({ score }) => score > 0 && score < 1));
  assert.deepEqual(await predictLinks(shop, { nodes: users, k: 5 }), links);
});

test("overall, a pair is listed once, from the side that edges start on, and a huge k gives every non-edge", async () => {
  const best = await model.predict({ k: 50 });
  assert.ok(best.length === 50 && isFalling(best) && best.every(({ source }) => source[0] === "u"));
  const toUsers = await model.predict({ k: 5, filter: (id) => id[0] === "u" });
  assert.equal(toUsers.filter(({ target }) => target[0] === "u").length, 5);
  const all = await predictLinks(karate, { k: 1e9 });
  assert.equal(new Set(pairsIn(all).map((pair) => pair.sort().join())).size, (34 * 33) / 2 - 78);
  assert.equal(all.length, (34 * 33) / 2 - 78);
});

test("a filter applies before the top k, and changes no score", async () => {
  const links = await model.predict({
    nodes: ["u0"],
    k: 20,
    filter: (id, type) => type === shop.sides[1] && tasteOf(id) === 1,
  });
  assert.ok(links.length === 20 && links.every(({ target }) => tasteOf(target) === 1));
  for (const list of [links, await model.predict({ k: 30 })]) {
    assert.deepEqual(
      await model.score(pairsIn(list)),
      list.map(({ score }) => score),
    );
  }
  assert.deepEqual(await model.predict({ filter: () => false }), []);
});

test("an edge scores 1, and a pair that cannot be a link 0", async () => {
  const [edge] = pairsOf(shop);
  assert.deepEqual(await model.score([edge, edge.toReversed(), ["u1", "u2"], ["u1", "u1"]]), [1, 1, 0, 0]);
});

test("a basket gets other items of its taste, and an empty one the most popular", async () => {
  const basket = ["i2", "i6", "i10", "i6"];
  const offers = await model.predictFor(basket, { k: 8 });
  assert.ok(offers.length === 8 && isFalling(offers));
  assert.ok(offers.every(({ id }) => id[0] === "i" && tasteOf(id) === 2 && !basket.includes(id)));
  const [first] = await model.predictFor([], { k: 1 });
  assert.equal(shop.degree(first.id), Math.max(...range(120).map((item) => shop.degree(`i${item}`))));
});

test("an explanation names the neighbours that the paths go through", async () => {
  const edges = ["ann salt", "ann tent", "bob tent", "bob stove", "cat tent", "cat stove", "dan salt", "dan pepper"];
  const small = await fitLinks(
    Graph.fromEdges(
      edges.map((edge) => edge.split(" ")),
      { bipartite: true },
    ),
  );
  assert.deepEqual(await small.explain("ann", "stove"), [{ id: "tent", score: 1 }]);
  assert.deepEqual(await small.explain("bob", "pepper"), []);
  assert.deepEqual(pairsIn(await small.predict({ nodes: ["ann"] })), [
    ["ann", "stove"],
    ["ann", "pepper"],
  ]);

  const [{ source, target }] = await model.predict({ k: 1 });
  const reasons = await model.explain(source, target, { k: 1000 });
  assert.ok(isFalling(reasons) && reasons.every(({ id }) => shop.neighbors(source).includes(id)));
  assert.ok(Math.abs(sum(reasons.map(({ score }) => score)) - 1) < 1e-6);
});

test("an unknown node or a malformed question is an error", async () => {
  const questions = [
    () => model.predict({ nodes: ["nobody"] }),
    () => model.predictFor(["i1", "nobody"]),
    () => model.score([["u1", "nobody"]]),
    () => model.explain("nobody", "i1"),
    () => predictLinks(shop, { nodes: ["nobody"] }),
  ];
  for (const ask of questions) await assertRefused(ask(), /nobody/, "UNKNOWN_NODE");
  await assertRefused(model.predictFor("i1"), /list of ids/, "INVALID_INPUT");
  await assertRefused(model.score(["u1", "i1"]), /pair 0 must be/, "INVALID_INPUT");
  await assertRefused(predictLinks(shop, { operator: "dot" }), /Pass an embedding/, "INVALID_OPTION");
});

test("graphs too small to learn from get sensible links, or none", async () => {
  const linksOf = async (edges, options?) =>
    pairsIn(await predictLinks(Graph.fromEdges(edges, options))).map((pair) => pair.join(""));
  assert.deepEqual(await linksOf([]), []);
  assert.deepEqual(await linksOf([], { nodes: ["a", "b"] }), []);
  assert.deepEqual(
    await linksOf([
      ["a", "a"],
      ["a", "b"],
    ]),
    [],
  );
  assert.deepEqual(
    await linksOf(
      [
        ["a", "b"],
        ["b", "c"],
      ],
      { nodes: ["z"] },
    ),
    ["ac"],
  );
  assert.deepEqual(
    await linksOf(
      [
        ["a", "x"],
        ["a", "y"],
        ["b", "y"],
      ],
      { directed: true, bipartite: true },
    ),
    ["bx"],
  );
});

test("isolated pairs beside a large graph are in none of the best links", async () => {
  const pairs = range(20).map((pair) => [`a${pair}`, `b${pair}`]);
  const large = randomPairs(1000, (a, b) => (a < b && a % 20 === b % 20 ? 0.12 : 0.0002));
  const links = await predictLinks(Graph.fromEdges([...pairs, ...large]), { k: 100 });
  assert.deepEqual(
    links.filter(({ source, target }) => /[ab]/.test(source + target)),
    [],
  );
});

test("the thread count changes no byte, and models that take turns keep their answers", async () => {
  const graph = communities(90, 3, { directed: true });
  const [one, three] = [await fitLinks(graph, { threads: 1 }), await fitLinks(graph, { threads: 3 })];
  assert.deepEqual(one.parameters, three.parameters);
  const expected = [await one.predict({ threads: 1 }), await model.predict()];
  assert.deepEqual(await Promise.all([three, model, one].map((each) => each.predict({ threads: 3 }))), [
    ...expected,
    expected[0],
  ]);
});

test("a model answers after a query is stopped", async () => {
  const expected = await model.predict();
  const stopper = new AbortController();
  await assert.rejects(model.predict({ signal: stopper.signal, onProgress: () => stopper.abort() }), {
    name: "AbortError",
  });
  assert.deepEqual(await model.predict(), expected);
});

test("a clone and a file give the same answers", async () => {
  const expected = await model.predict({ k: 40 });
  for (const copy of [LinkModel.from(structuredClone(model)), await readLinkModel(await exportLinkModel(model))]) {
    assert.deepEqual(await copy.predict({ k: 40 }), expected);
    assert.deepEqual([copy.graph.types, copy.graph.sides], [shop.types, shop.sides]);
  }
});

test("a damaged, later or mismatched model is refused", async () => {
  const bytes = new Uint8Array(await (await exportLinkModel(model)).arrayBuffer());
  const withWord = (at, value) => {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(value, at);
    copy.writeInt32LE(crc32.buf(copy.subarray(0, -4)), copy.length - 4);
    return copy;
  };
  for (const broken of [
    bytes.subarray(0, 20),
    bytes.subarray(0, -9),
    bytes.with(999, bytes[999] ^ 1),
    withWord(16, 2 ** 31),
  ]) {
    await assertRefused(readLinkModel(broken), /cut short or damaged/, "PARSE_ERROR");
  }
  await assertRefused(readLinkModel(withWord(8, 2)), /version 2.*later release/, "PARSE_ERROR");
  await assertRefused(readLinkModel(new Blob(["a,b\n"])), /not a link model/, "PARSE_ERROR");
  assert.throws(() => LinkModel.from(JSON.parse(JSON.stringify(model))), /JSON does not keep/);
  assert.throws(() => LinkModel.from({ ...model, version: 2 }), /later release/);
  await assertRefused(LinkModel.from({ ...model, graph: karate }).predict(), /do not belong/, "INVALID_INPUT");
});

test("files of version 1 give the answers that they gave when they were saved", async () => {
  const saved = JSON.parse(readFileSync("tests/fixtures/version-1.links.json", "utf8"));
  for (const [name, expected] of Object.entries(saved)) {
    const links = await (await readLinkModel(`tests/fixtures/version-1.${name}.n2l`)).predict({ k: expected.length });
    assert.deepEqual(pairsIn(links), pairsIn(expected));
    assert.ok(links.every(({ score }, i) => Math.abs(score - expected[i].score) < 1e-5));
  }
});
