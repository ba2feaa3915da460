import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { evaluateLinkRanking, readGraph } from "node2vec-wasm";
import { rankerQuality, splitOf } from "../../benchmarks/sections/links.js";

const { DATA_DIR } = process.env;

for (const [name, least] of Object.entries({ gowalla: [0.19, 0.156], movielens: [0.25, 0.33] })) {
  test(`the top 20 on ${name} reach their recall and NDCG`, async (t) => {
    const { recall, ndcg } = await rankerQuality(splitOf(DATA_DIR, name));
    t.diagnostic(`${recall.toFixed(4)} / ${ndcg.toFixed(4)}`);
    assert.ok(recall >= least[0] && ndcg >= least[1]);
  });
}

for (const name of ["cora", "ppi", "airports-usa", "ego-facebook", "wikispeedia"]) {
  test(`the ranker beats every baseline on ${name}`, async (t) => {
    const graph = await readGraph(join(DATA_DIR, name, "edges.tsv"), { directed: name === "wikispeedia" });
    const { recall, ndcg, baselines } = await evaluateLinkRanking(graph);
    t.diagnostic(JSON.stringify({ recall, ndcg, baselines }));
    for (const baseline of Object.values(baselines)) assert.ok(recall > baseline.recall && ndcg > baseline.ndcg);
  });
}
