import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, parseGraph, readEmbedding } from "node2vec-wasm";
import { workspace } from "./cli-support.js";
import { hashOf } from "./support.js";

const EDGES = "p0 a0 1\np0 a1 2\np1 a1 3\np1 a2 1\np0 p1 5\n";
const NODES = "id,type,age\np0,paper,1\np1,paper,2\na0,author,30\na1,author,40\na2,author,50\n";
const FILES = { "g.txt": EDGES, "nodes.csv": NODES };

test("--method and its flags give the bytes of the same call", async (t) => {
  const { run, path } = workspace(t, FILES);
  const graph = await parseGraph(EDGES, { nodes: new Blob([NODES]) });
  const cases = {
    "--mode SparseOTF --weighted --q 0.5 --extend --gamma 0": { q: 0.5, extend: true },
    "--method harp --base line --order first": { method: "harp", base: "line", order: "first" },
    "--method metapath2vec++ --metapath APA --metapath PAP,PP": {
      method: "metapath2vec++",
      metapaths: ["APA", "PAP", "PP"],
    },
    "--method fastrp --step-weights 1,2 --attributes age": {
      method: "fastrp",
      stepWeights: [1, 2],
      attributes: ["age"],
    },
    "--method cleora --features age --rounds 3": { method: "cleora", features: "age", rounds: 3 },
    "--method watch-your-step --window-size 3": { method: "watch-your-step", windowSize: 3 },
  };
  for (const [flags, options] of Object.entries(cases)) {
    const { status, stderr } = run(`--input g.txt --nodes nodes.csv --output g.emb ${flags}`);
    assert.equal(status, 0, stderr);
    assert.equal(hashOf(await readEmbedding(path("g.emb"))), hashOf(await embed(graph, options)), flags);
  }
});

test("--features and --initial read files, in every command that trains", async (t) => {
  const FEATURES = "id,x,y\np0,1,0\np1,0.5,1\na0,0,2\nnew,1,0.1\n";
  const { run, path } = workspace(t, { ...FILES, "f.csv": FEATURES, "bad.csv": "id,x,y\np0,1,0\np1,NaN,1\n" });
  const [graph, features] = [await parseGraph(EDGES), await readEmbedding(new Blob([FEATURES]))];
  assert.equal(run("--input g.txt --output g.n2v").status, 0);
  const expected = await embed(graph, { method: "cleora", features, initial: await readEmbedding(path("g.n2v")) });
  const { status, stderr } = run("--input g.txt --method cleora --features f.csv --initial g.n2v --output g.n2v");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /not in the graph.*"new"/);
  assert.equal(hashOf(await readEmbedding(path("g.n2v"))), hashOf(expected));

  assert.match(run("similar --input g.txt --method cleora --features f.csv --node new --k 1").stdout, /p0/);
  for (const [flags, message] of [
    ["--method cleora --features bad.csv --output x.emb", /bad\.csv, line 3.*NaN/],
    ["--method cleora --features f.csv --output f.csv", /f\.csv/],
    ["--method cleora --features f.csv --features-id-column key --output x.emb", /f\.csv.*"key"/],
    ["--features f.csv --output x.emb", /--features has no effect with --method node2vec/],
  ]) {
    const failed = run(`--input g.txt ${flags}`);
    assert.equal(failed.status, 1);
    assert.match(failed.stderr, message);
  }
});

test("a flag of another method is refused by name", (t) => {
  const { run } = workspace(t, FILES);
  for (const [flags, message] of [
    ["--method spectral --walk-length 5", /--walk-length has no effect with --method spectral/],
    ["--layers 3", /--layers has no effect with --method node2vec/],
    ["--method gcn", /--method must be one of/],
  ]) {
    const { status, stderr } = run(`--input g.txt --output g.emb ${flags}`);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("update adds nodes to a file in place", async (t) => {
  const { run, path } = workspace(t, { ...FILES, "grown.txt": `${EDGES}p2 a0 1\n` });
  run("--input g.txt --output g.emb --dimensions 8");
  const old = await readEmbedding(path("g.emb"));
  assert.equal(run("update --embedding g.emb --input grown.txt --output g.emb").status, 0);
  const updated = await readEmbedding(path("g.emb"));
  assert.deepEqual([updated.get("a0"), updated.ids.at(-1), updated.untrained], [old.get("a0"), "p2", []]);
});

test("graphs reads a TU collection or several files", async (t) => {
  const collection = { "T_A.txt": "1, 2\n2, 1\n3, 4\n4, 3\n", "T_graph_indicator.txt": "1\n1\n2\n2\n" };
  const { run, path } = workspace(t, { ...FILES, ...collection, "h.txt": "a b\n" });
  for (const [input, ids] of [
    [".", ["0", "1"]],
    ["g.txt h.txt", ["g.txt", "h.txt"]],
  ]) {
    const { status, stderr } = run(`graphs --input ${input} --output out.emb --pooling mean`);
    assert.equal(status, 0, stderr);
    assert.deepEqual((await readEmbedding(path("out.emb"))).ids, ids);
  }
});
