/** Every call that is given a graph and saved vectors matches their nodes in the same way. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cleora, cluster, Embedding, exportEmbedding, Graph, predictLinks } from "node2vec-wasm";
import { workspace } from "./cli-support.js";

/** Two groups of four users, who each rated three of their own group's four films. */
const RATINGS = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((user) =>
  [1, 2, 3].map((step) => [`u${user}`, `f${(user & 4) + ((user + step) % 4)}`]),
);
const sides = ["user", "film"];
const plain = Graph.fromEdges(RATINGS, { sides });
const prefixed = Graph.fromEdges(RATINGS, { sides, prefixIds: true });
const [ofPlain, ofPrefixed] = await Promise.all([plain, prefixed].map((graph) => cleora(graph, { dimensions: 4 })));

const modularityOf = async (graph, embedding) => (await cluster(embedding, { k: 2, graph })).modularity;

test("two-mode nodes are matched whether or not their ids start with their types", async () => {
  const reversed = Graph.fromEdges(RATINGS.toReversed(), { sides });
  const typeless = Embedding.from({ ids: ofPrefixed.ids, vectors: ofPrefixed.vectors });
  const options = { k: 8, operator: "dot" };
  const expected = await predictLinks(plain, ofPlain, options);
  for (const embedding of [ofPrefixed, typeless]) {
    assert.deepEqual(await predictLinks(plain, embedding, options), expected);
    assert.equal(await modularityOf(reversed, embedding), 0.5);
  }
  assert.equal(await modularityOf(prefixed, ofPlain), 0.5);
});

test("a graph that has other names for its types is matched by its ids", async () => {
  const { ids, sources, targets, types } = Graph.fromEdges(RATINGS.toReversed(), { sides });
  const renamed = Graph.fromArrays({
    ids,
    sources,
    targets,
    types: types.map((type) => (type === "film" ? "movie" : type)),
  });
  const swapped = Graph.fromEdges(
    RATINGS.map(([user, film]) => [film, user]),
    { bipartite: true },
  );
  for (const graph of [renamed, swapped, Graph.fromEdges(RATINGS.toReversed())]) {
    assert.equal(await modularityOf(graph, ofPlain), 0.5);
  }
});

test("a film is never given the vector of the user with its number", async () => {
  const embedding = Embedding.from({ ids: ["1", "2"], types: sides, vectors: [1, 2] });
  await assert.rejects(modularityOf(Graph.fromEdges([[2, 1]], { sides }), embedding), { code: "UNKNOWN_NODE" });
});

test("a plot draws each node once when only the saved vectors have prefixes", async (t) => {
  const { run, path } = workspace(t, {
    "ratings.csv": ["user,film", ...RATINGS].join("\n"),
    "saved.n2v": Buffer.from(await (await exportEmbedding(ofPrefixed, { format: "n2v" })).arrayBuffer()),
  });
  const { status, stderr } = run("plot --input ratings.csv --embedding saved.n2v --panes embedding --output p.svg");
  assert.equal(status, 0, stderr);
  const drawn = readFileSync(path("p.svg"), "utf8").match(/(?<=<title>)\S+(?=<)/g);
  assert.deepEqual(drawn.sort(), [...plain.ids].sort());
});
