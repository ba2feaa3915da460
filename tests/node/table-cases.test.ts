/** Small invented files in the shapes of published ones, each of which was once misread or refused. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describeGraph, previewTable, readEmbedding, readGraph, readLabels } from "node2vec-wasm";
import Papa from "papaparse";
import { assertRefused, edgesOf } from "./graph-files.js";

const path = (name: string) => `tests/fixtures/tables/${name}`;
const CASES = Papa.parse(readFileSync(path("expected.tsv"), "utf8").trim(), { header: true, quoteChar: "\0" }).data;

/** The files that are refused, and why. Where there are remedies, the first gives the expected graph. */
const REFUSALS = {
  "layer-first.txt": /column 2 and column 3 share more values/,
  "user-items.txt": /another kind of node/,
  "triples-ids.txt": /a count of nodes or edges/,
  "pairs-with-label.csv": /"label" holds 0 and 1/,
  "no-target.csv": /needs two columns of nodes/,
  "empty-target.csv": /line 3: the target .* is empty in this row: "C","",2/,
  "note-with-line-break.edgelist": /line 1: .*line break/,
  "nan-attribute.json": /NaN/,
};

function assertCounts(graph, { nodes, edges, weighted, two_mode }) {
  const found = describeGraph(graph);
  if (nodes) assert.equal(found.nodes, Number(nodes));
  if (edges) assert.equal(found.edges, Number(edges));
  if (weighted) assert.equal(found.weighted, weighted === "yes");
  if (two_mode) assert.equal(found.types !== undefined, two_mode === "yes");
}

for (const row of CASES) {
  test(`${row.file}: ${row.why}`, async () => {
    const [file, options] = [path(row.file), JSON.parse(row.options || "{}")];
    if (!(row.file in REFUSALS)) {
      assert.notEqual(row.must, "refuse");
      assert.equal((await previewTable(file, options)).question, undefined);
      return assertCounts(await readGraph(file, options), row);
    }
    assert.notEqual(row.must, "read");
    await assertRefused(readGraph(file), REFUSALS[row.file]);
    const { problem, remedies } = await readGraph(file).catch((error) => error);
    if (!row.file.endsWith(".json")) assert.deepEqual((await previewTable(file)).question, { problem, remedies });
    if (row.must !== "refuse" && remedies.length > 0) assertCounts(await readGraph(file, remedies[0].options), row);
  });
}

test("a vector may stand in one cell", async () => {
  const { ids, vectors } = await readEmbedding(path("vectors-in-a-cell.csv"));
  assert.deepEqual([ids, vectors], [["0", "1", "2"], Float32Array.of(0.1, 0.2, 0.3, 0.1, 0.25, 0.3, -0.5, 0.2, 0)]);
});

test("labels without ids are called that", () => assertRefused(readLabels(path("one-label-a-line.csv")), /no ids/));

test("repeated rows can be counted, and repeated weights combined", async () => {
  assert.equal(edgesOf(await readGraph(path("repeats.csv"), { duplicates: "count" })), "p-q:11 q-r:1");
  const text = new Blob(["a b 2\nb a 5\na b 1\n"]);
  for (const [duplicates, weight] of [
    [undefined, 5],
    ["count", 3],
    ["sum", 8],
    ["max", 5],
    ["last", 1],
  ]) {
    assert.equal(edgesOf(await readGraph(text, { duplicates })), `a-b:${weight}`);
  }
  assert.equal(edgesOf(await readGraph(text, { duplicates: "max", directed: true })), "a>b:2 b>a:5");
  const json = new Blob(['{"links":[{"source":1,"target":2},{"source":1,"target":2}]}']);
  assert.equal(edgesOf(await readGraph(json, { duplicates: "count" })), "1-2:2");
});
