import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { describeGraph, parseGraph, readEmbedding } from "node2vec-wasm";
import { workspace } from "./cli-support.js";

const EDGES = "from,to,weight\na,b,2\nb,c,1\nc,d,0\n";
const EMBED = "--input g.csv --dimensions 3 --walk-length 4 --num-walks 1 --workers 1 --output";

const withEdgeFile = (t, edges = EDGES) => workspace(t, { "g.csv": edges });

test("info --json is describeGraph, and - is standard input", async (t) => {
  const { run } = withEdgeFile(t);
  assert.deepEqual(JSON.parse(run("info --input - --json", EDGES).stdout), describeGraph(await parseGraph(EDGES)));
  assert.match(run("info --input g.csv").stdout, /nodes +4\nedges +2\n.*dropped zero weights +1.*weight: weight/s);
});

test("flags set the options of reading either way", (t) => {
  const { run, path } = withEdgeFile(t, "userId;movieId;rating\n1;1;4\n");
  const info = (flags) => JSON.parse(run(`info --json --input g.csv ${flags}`).stdout);
  writeFileSync(path("n.csv"), "id,type\n1,x\n2,y\n");
  const { nodes, weighted, directed, types } = info("--no-bipartite --unweighted --directed --nodes n.csv");
  assert.deepEqual([nodes, weighted, directed, types], [2, false, true, { x: 1, y: 1 }]);
  assert.equal(info("--no-header --unweighted").nodes, 3);
  assert.match(run("info --input g.csv --weighted --unweighted").stderr, /not both/);
  assert.match(run("--input g.npz --output o.emb").stderr, /PecanPy's .npz/);
});

test("one line says whether weights were used, unless a flag decided it", (t) => {
  const { run } = withEdgeFile(t, "a b 2\n");
  assert.match(run(`${EMBED} -`).stderr, /^Read as weighted, by column 3.*--unweighted.*\n/);
  const { stdout, stderr } = run(`${EMBED} - --weighted`);
  assert.doesNotMatch(stderr, /weighted/);
  assert.match(stdout, /^2 3\na \S+ \S+ \S+\nb /);
});

test("the output's ending picks a format that reads back as the same vectors", async (t) => {
  const { run, path } = withEdgeFile(t);
  const starts = {
    "o.xyz": "4 3\na ",
    "o.csv": "id,",
    "o.npy": "\x93NUMPY",
    "o.projector.tsv": "",
    "o.n2v": "\x89N2V",
    "o.bin.gz": "\x1f\x8b",
  };
  const results = [];
  for (const [name, start] of Object.entries(starts)) {
    assert.equal(run(`${EMBED} ${name}`).status, 0);
    assert.ok(readFileSync(path(name), "latin1").startsWith(start), name);
    const { ids, vectors } = await readEmbedding(path(name));
    results.push({ ids, vectors });
    assert.deepEqual(results.at(-1), results[0]);
  }
  assert.equal(readFileSync(path("o.ids.txt"), "utf8"), "a\nb\nc\nd\n");
  assert.match(run("info --input o.n2v").stdout, /nodes +4\ndimensions +3\nuntrained +1/);
});

test("an output that cannot be written is refused, and nothing is left or lost", (t) => {
  const edges = "Le Havre,Paris\n";
  const { run, cwd, path } = withEdgeFile(t, edges);
  const outputs = {
    "none/o.csv": /folder does not exist/,
    "./g.csv": /input file/,
    ".": /a folder/,
    "o.emb": /"Le Havre".*csv/,
  };
  for (const [output, message] of Object.entries(outputs)) {
    const { status, stderr } = run(`${EMBED} ${output}`);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual([readdirSync(cwd), readFileSync(path("g.csv"), "utf8")], [["g.csv"], edges]);
});
