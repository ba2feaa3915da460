import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { after, test } from "node:test";
import * as library from "node2vec-wasm";
import * as analysis from "../../web/api/options/analysis.js";
import * as classification from "../../web/api/options/classification.js";
import * as experiments from "../../web/api/options/experiments.js";
import * as links from "../../web/api/options/links.js";
import { trainingSchema } from "../../web/cli/training.js";
import { runEntries } from "../../web/options/run.js";
import { communities, pairsOf, range } from "./analysis-support.js";
import { workspace } from "./cli-support.js";

const nameOf = (node) => (Number(node) === 0 ? "=1+1" : `n${node}`);
const lines = (rows) => rows.map((row) => `${row.join("\t")}\n`).join("");
const known = range(50).map((node) => [nameOf(node), `c${node % 3}`]);
const edges = [...pairsOf(communities(60, 3)).map((pair) => [...pair.map(nameOf), 1]), ["n1", "z", 0]];
const { run, path } = workspace({ after }, { "g.tsv": lines(edges), "l.tsv": lines([...known, ["ghost", "c0"]]) });
const graph = await library.readGraph(path("g.tsv"));
const labels = await library.readLabels(path("l.tsv"));
const embedding = await library.node2vec(graph, { dimensions: 8 });
await writeFile(path("v.n2v"), (await library.exportEmbedding(embedding, { format: "n2v" })).stream());

const plain = (key, value) => (key === "training" ? undefined : ArrayBuffer.isView(value) ? [...value] : value);

test("--json prints the API's result, from a graph or from saved vectors", async () => {
  const expected = {
    "similar --input g.tsv --dimensions 8 --node n1 n2 --k 3": embedding.mostSimilar(["n1", "n2"], { k: 3 }),
    "similar --input v.n2v --metric dot": library.nearestNeighbors(embedding, { metric: "dot" }),
    "classify --embedding v.n2v --labels l.tsv --repeats 2": library.evaluateClassification(embedding, labels, {
      repeats: 2,
    }),
    "classify --input g.tsv --dimensions 8 --labels l.tsv --change add --fractions 0,0.5": library.evaluateRobustness(
      graph,
      labels,
      { dimensions: 8, change: "add", fractions: [0, 0.5] },
    ),
    "links --input g.tsv --method deepwalk --dimensions 8 --test-fraction 0.3": {
      ranking: await library.evaluateLinkRanking(graph, { testFraction: 0.3 }),
      ...(await library.evaluateLinkPrediction(graph, { method: "deepwalk", dimensions: 8, testFraction: 0.3 })),
    },
    "links --input g.tsv --embedding v.n2v --node n1": library.predictLinks(graph, embedding, { nodes: ["n1"] }),
    "cluster --input g.tsv --embedding v.n2v --labels l.tsv": library.evaluateClustering(embedding, labels, { graph }),
    "project --input g.tsv --embed-dimensions 8 --method umap --dimensions 3": library.project(embedding, {
      method: "umap",
      dimensions: 3,
    }),
    "tune --input g.tsv --dimensions 8 --grid q=0.5,2 walk-length=10": library.tune(graph, {
      dimensions: 8,
      grid: { q: [0.5, 2], walkLength: [10] },
    }),
  };
  for (const [line, result] of Object.entries(expected)) {
    const { stdout, stderr, status } = run(`${line} --json`);
    assert.equal(status, 0, stderr);
    assert.equal(JSON.stringify(JSON.parse(stdout), plain), JSON.stringify(await result, plain), line);
  }
});

test("tables have a header, keep ids as text and leave out untrained nodes, which are reported", () => {
  const { stderr } = run("cluster --input v.n2v --outliers --output c.csv");
  assert.match(stderr, /Untrained nodes, left out: 1, such as "z".\nClusters: 3, silhouette 0\.\d+/);
  const table = readFileSync(path("c.csv"), "utf8");
  assert.match(table, /^id,cluster,outlierScore\n'=1\+1,0,\d\.\d+\n/);
  assert.equal(table.trim().split("\n").length, 61);

  const predicted = run("classify --input v.n2v --labels l.tsv --predict");
  assert.match(predicted.stdout, /^n52\tc1\t0\.\d+$/m);
  assert.match(predicted.stderr, /not nodes, left out: 1, such as "ghost"/);
});

test("flags that cannot work are refused, and no input is overwritten", () => {
  const refusals = {
    "similar --input v.n2v z": /"z" is untrained/,
    "cluster --input v.n2v --q 2": /--q has no effect on saved vectors/,
    "cluster --input v.n2v --k 61": /--k must be at most the number of trained nodes, 60/,
    "classify --input g.tsv": /Name the labels/,
    "links --input g.tsv --embedding v.n2v --test-fraction 0.5": /--test-fraction has no effect/,
    "project --input v.n2v --output v.n2v": /it is the input file/,
    "tune --input g.tsv --grid q": /such as q=0.5,1,2/,
  };
  for (const [line, message] of Object.entries(refusals)) {
    const { stdout, stderr, status } = run(line);
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [1, ""]);
  }
});

test("no method's option has the name of an analysis's, since they are given side by side", () => {
  const schemas = Object.entries({ ...analysis, ...classification, ...experiments, ...links });
  const names = schemas.flatMap(([name, schema]) => (name.endsWith("Schema") ? Object.keys(schema.entries) : []));
  const shared = names.filter((name) => name in trainingSchema.entries && !(name in runEntries));
  // The project command renames these two.
  assert.deepEqual([...new Set(shared)], ["method", "dimensions"]);
});

test("every command that trains prints the training's warnings", () => {
  const commands = ["similar", "cluster --k 2", "project", "plot --output o.svg", "tune --grid dimensions=2"];
  const classify = "classify --labels l.tsv --repeats 1";
  for (const command of [...commands, classify, `${classify} --change add --fractions 0`]) {
    const method = command === "project" ? "--embed-method" : "--method";
    const { stderr } = run(`${command} --input g.tsv ${method} metapath2vec --walks-per-node 1`);
    assert.match(stderr, /Without types, this is DeepWalk/, command);
  }
});
