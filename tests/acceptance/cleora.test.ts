/** cleora's defaults on real graphs. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { cleora, embed, readEmbedding, readGraph } from "node2vec-wasm";
import { LABELLED, scoreUses, USES } from "../../benchmarks/sections/cleora.js";
import { graphIn, labelsIn } from "../../benchmarks/support/graphs.js";
import { sum } from "../node/analysis-support.js";
import { score } from "./referee.js";

const { DATA_DIR } = process.env;

/** Micro and macro F1 of whitened propagation as first written, in NumPy and floats. */
const PROTOTYPE = {
  blogcatalog: [0.429, 0.291],
  ppi: [0.245, 0.212],
  wikipedia: [0.552, 0.161],
  cora: [0.841, 0.833],
  acm: [0.846, 0.844],
  "cora-words": [0.852, 0.84],
  wikispeedia: [0.575, 0.371],
};

for (const [name, expected] of Object.entries(PROTOTYPE)) {
  test(`${name}: F1 is within 0.01 of the prototype's`, async (t) => {
    const means = await score(t, name, { method: "cleora" }, 1);
    for (const i of [0, 1]) assert.ok(means[i] >= expected[i] - 0.01, `${means[i]}`);
  });
}

for (const name of ["football", "polbooks", "karate"]) {
  test(`${name}: F1 is no more than 0.01 under node2vec's`, async (t) => {
    const [ours, theirs] = [await score(t, name, { method: "cleora" }, 10), await score(t, name, {}, 10)];
    for (const i of [0, 1]) assert.ok(ours[i] >= theirs[i] - 0.01, `${ours[i]} against ${theirs[i]}`);
  });
}

for (const [name, least] of Object.entries({ "cora-words": 0.877, wikispeedia: 0.715 })) {
  test(`${name}: with features, F1 passes that of the features and of their two-hop mean`, async (t) => {
    const features = await readEmbedding(join(DATA_DIR, name, "features.tsv.gz"));
    const [micro] = await score(t, name, { method: "cleora", features }, 1);
    assert.ok(micro >= least, `${micro}`);
  });
}

test("few labels, nearest nodes and clusters are as good as node2vec's on average", async (t) => {
  const leads = [];
  for (const name of LABELLED) {
    const [graph, labels] = [await graphIn(DATA_DIR, name), await labelsIn(DATA_DIR, name)];
    const theirs = await scoreUses(await embed(graph), labels);
    leads.push((await scoreUses(await cleora(graph), labels)).map((figure, i) => figure - theirs[i]));
  }
  for (const [i, use] of USES.entries()) {
    const lead = sum(leads.map((row) => row[i])) / leads.length;
    t.diagnostic(`${use}: ahead by ${lead.toFixed(4)}`);
    assert.ok(lead >= 0, use);
  }
});

test("the films nearest to well-known ones are seldom rated only once or twice", async () => {
  const graph = await readGraph(join(DATA_DIR, "movielens", "train.tsv.gz"));
  const embedding = await cleora(graph);
  const filter = (id) => id.startsWith("i");
  const known = graph.ids.filter((id) => filter(id) && graph.degree(id) >= 50);
  const nearest = known.flatMap((id) => embedding.mostSimilar(id, { filter }));
  assert.ok(nearest.filter(({ id }) => graph.degree(id) <= 2).length < 0.01 * nearest.length);
  // The Godfather and its sequel, and Alien and Aliens.
  for (const [film, sequel] of [
    ["i858", "i1221"],
    ["i1214", "i1200"],
  ])
    assert.equal(embedding.mostSimilar(film, { filter })[0].id, sequel);
});
