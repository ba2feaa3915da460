/** Options that a call cannot use, and columns that are given by number. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { workspace } from "./cli-support.js";

const { classify, cleora, embed, Graph, node2vec, parseGraph, project, readGraph, readLabels, tune } = library;
const SHORT = { dimensions: 8, walksPerNode: 2, walkLength: 10 };
const embedding = await node2vec(karate, SHORT);
const edgesOf = ({ ids, sources, targets, weights }) =>
  Array.from(sources, (row, edge) => [ids[row], ids[targets[edge]], weights?.[edge]].join(" ").trim());

test("an option is refused without the one that it requires, with the way to use it", async () => {
  const features = embedding;
  const cases = [
    [(more) => project(embedding, { neighbors: 5, ...more }), { method: "umap" }],
    [(more) => project(embedding, { iterations: 5, ...more }), { method: "umap" }],
    [(more) => classify(embedding, karate.labels, { hiddenUnits: 4, ...more }), { classifier: "mlp" }],
    [(more) => node2vec(karate, { ...SHORT, gamma: 1, ...more }), { extend: true }],
    [(more) => cleora(karate, { smoothing: 0.5, ...more }), { features: null }, { features }],
  ];
  for (const [call, remedy, fix = remedy] of cases) {
    await assert.rejects(call(), { code: "INVALID_OPTION", remedies: [{ purpose: "To use it", options: remedy }] });
    await call(fix);
  }
  await assert.rejects(embed(karate, { method: "fastrp", attributeShare: 1 }), /attributeShare has no effect/);
  await assert.rejects(tune(karate, { classifier: "mlp" }), /classifier has no effect when the objective is auc/);
  await assert.rejects(tune(karate, { labels: karate.labels, operator: "l1" }), /operator has no effect/);
  await assert.rejects(tune(karate, { k: 5 }), /k has no effect/);
  await assert.rejects(library.evaluateClustering(embedding, karate.labels, { maxK: 4 }), /no option "maxK"/);
});

test("a default is never refused, so recorded options can be passed back", async () => {
  assert.equal(embedding.training.options.gamma, 0);
  assert.deepEqual((await node2vec(karate, embedding.training.options)).vectors, embedding.vectors);
});

test("a loop or a grid may pair an option with the value that turns it off", async () => {
  await classify(embedding, karate.labels, { classifier: "logistic", hiddenUnits: 4 });
  const { best, trials } = await tune(karate, { ...SHORT, gamma: 1, grid: { extend: [false, true] } });
  assert.equal(trials.length, 2);
  assert.equal((await embed(karate, { ...SHORT, gamma: 1, ...best })).training.options.extend, best.extend);
  await assert.rejects(tune(karate, { ...SHORT, grid: { gamma: [1, 2] } }), /gamma has no effect/);
});

test("a link model's questions and files refuse the run options that they do not use", async () => {
  const model = await library.fitLinks(karate);
  await assert.rejects(model.predict({ seed: 2 }), /no option "seed"/);
  await assert.rejects(model.score([], { seed: 2 }), /no option "seed"/);
  await assert.rejects(model.predictFor([1], { threads: 2 }), /no option "threads"/);
  await assert.rejects(model.explain(1, 10, { onProgress() {} }), /no option "onProgress"/);
  await assert.rejects(library.exportLinkModel(model, { seed: 2 }), /no option "seed"/);
});

test("one object of run options serves reading, training and writing, but forms do not offer it to readers", async () => {
  const run = { seed: 2, threads: 1, signal: new AbortController().signal, onProgress() {} };
  const graph = await parseGraph("a b\nb c\nc a\n", run);
  assert.equal((await library.transitionProbabilities(graph, { current: "a", ...run })).length, 2);
  assert.ok((await library.exportEmbedding(await node2vec(graph, { ...SHORT, ...run }), run)).size > 0);
  await assert.rejects(parseGraph("a b", { seed: -1 }), /seed must be a whole number/);
  assert.ok(!library.describeReadOptions().some(({ name }) => name === "seed" || name === "threads"));
});

test("a column can be given as a number from 1, in every kind of table", async () => {
  const rows = [
    { when: 2001, w: 5, to: "b", by: "a" },
    { when: 2002, w: 7, to: "c", by: "b" },
  ];
  const csv = "when,w,to,by\n2001,5,b,a\n2002,7,c,b\n";
  const columns = { source: 4, target: 3, weight: 2 };
  const texts = [csv, csv.slice(13), JSON.stringify(rows), rows.map((row) => JSON.stringify(row)).join("\n")];
  const graphs = [
    Graph.fromRows(rows, columns),
    ...(await Promise.all(texts.map((text) => parseGraph(text, columns)))),
  ];
  for (const graph of graphs) assert.deepEqual(edgesOf(graph), ["a b 5", "b c 7"]);
  assert.deepEqual(edgesOf(await parseGraph('[{"source":"a","target":"b","n":3}]', { weight: 3 })), ["a b 3"]);

  const table = new Blob(["kind,size,name\nx,1,a\ny,2,b\n"]);
  assert.deepEqual(
    [...(await readLabels(table, { idColumn: 3, column: 1 }))],
    [
      ["a", ["x"]],
      ["b", ["y"]],
    ],
  );
  const joined = await parseGraph("a b\n", { nodes: table, nodeOptions: { idColumn: 3 } });
  assert.deepEqual(joined.attributes.kind, ["x", "y"]);
  const vectors = await library.readEmbedding(new Blob(["x,y,n\n0.5,1.5,7\n2.5,3.5,8\n"]), { idColumn: 3 });
  assert.deepEqual(vectors.ids, ["7", "8"]);

  await assert.rejects(parseGraph(csv, { source: 0 }), /source must be a name, or a whole number from 1, not 0/);
  await assert.rejects(parseGraph(csv, { source: 9 }), /there is no column 9/);
});

test("a number is a position even where columns are named by numbers, and text is a name first", async () => {
  const text = "3,1,2\na,b,c\n";
  assert.deepEqual(edgesOf(await parseGraph(text, { header: true, source: 1, target: 2 })), ["a b"]);
  assert.deepEqual(edgesOf(await parseGraph(text, { header: true, source: "1", target: "2" })), ["b c"]);
});

test("a sheet can be given as a number", async () => {
  const path = "tests/fixtures/tables/unnamed-sheets.xlsx";
  const { remedies } = await readGraph(path).catch((error) => error);
  assert.deepEqual(edgesOf(await readGraph(path, { sheet: 2 })), edgesOf(await readGraph(path, remedies[1].options)));
});

test("the command takes columns by number, and words an option without effect as flags", (t) => {
  const { run } = workspace(t, { "g.csv": "when,w,to,by\n2001,5,b,a\n2002,7,c,b\n" });
  const flags = "--input g.csv --source 4 --target 3 --weight 2";
  assert.deepEqual(JSON.parse(run(`info ${flags} --json`).stdout).columns, {
    source: "by",
    target: "to",
    weight: "w",
  });
  assert.match(run(`project ${flags} --neighbors 5`).stderr, /--neighbors has no effect.* pass --method umap\./);
});
