/** Tables that are not delimited text, and the formats that name a node's neighbours. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, parseGraph, readEmbedding, readGraph, readLabels } from "node2vec-wasm";
import { assertReads, assertRefused, edgesOf, endless } from "./graph-files.js";

const path = (name: string) => `tests/fixtures/tables/${name}`;

const READ = [
  [`${"# a long preface\n".repeat(9000)}a b\n`, "a-b"],
  ['{"src":1,"dst":9007199254740993}\r\n\r\n{"dst":1,"src":2,"note":{"a":1}}', "1-9007199254740993 2-1"],
  ['["a","b",2]\n["b","c",3]\n', "a-b:2 b-c:3"],
  ['{"from":"a","to":"b"}', "a-b", { format: "jsonl" }],
  ['[{"userId":1,"movieId":1,"rating":4}]', "user:1-movie:1:4"],
  ['{"source":["a","b"],"target":["b","c"]}', "a-b b-c"],
  ['{"source":{"0":"a"},"target":{"0":"b"},"weight":{"0":2}}', "a-b:2"],
  ['{"a":["b","c"],"b":["a"],"z":[]}', "a-b a-c"],
  ['{"source":["target"],"target":["source"]}', "source-target"],
  ['{"nodes":["links"],"links":["a"],"a":[]}', "nodes-links links-a"],
  ['{"a":{"b":{"weight":2}},"b":{"a":{"weight":2}}}', "a-b:2"],
  ['{"a":{"b":2},"b":[["c",3]]}', "a>b:2 b>c:3", { directed: true }],
  ['{"1":[1,2]}', "source:1-target:1 source:1-target:2", { bipartite: true }],
  ["a pp b c\nz\nb pd c\n", "a-b a-c b-c", { format: "sif" }],
  ["Le Havre\tpp\tNew York\n", "Le Havre-New York", { format: "sif" }],
  [":START_ID,:END_ID,:TYPE,weight:float\na,b,KNOWS,1.5\n", "a-b:1.5"],
  ["(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)"],
  [`${"a\tb\n".repeat(1100)}"Odd" Job\tb\n`, 'a-b "Odd" Job-b'],
  ['a,"b\nc,d\n', 'a-"b c-d', { quotes: false }],
];
for (const [text, edges, options] of READ) {
  test(`${JSON.stringify(text.slice(-70))} is ${edges}`, () => assertReads(text, edges, options));
}

test("what only looks like such a format is refused", async () => {
  await assertRefused(parseGraph('{"a":[0.5,1.5],"b":[1,2]}'), /expected a graphology/);
  await assertRefused(parseGraph('{"error":{"code":404}}'), /expected a graphology/);
  await assertRefused(parseGraph('{"from":1,"to":2}\n{"from":2}\n'), /line 2: the target .* is empty/);
  await assertRefused(parseGraph('{"from":1,"to":2}\n{"from":2,"to'), /cut short/);
  await assertRefused(parseGraph("a pp\n", { format: "sif" }), /line 1: .*no target/);
  const late = `${'{"from":1,"to":2}\n'.repeat(1000)}{"from":2,"to":3,"weight":9}\n`;
  await assertRefused(parseGraph(late), /line 1001: this edge has a weight/);
  const stray = `${"a\tb\t1\n".repeat(1100)}c\t"d\t1\ne\tf"\t1\n`;
  await assertRefused(parseGraph(stray), /line 1101: .*joins 2 lines.*--no-quotes/);
});

test("Parquet gives the same graph with each codec, and holds vectors, labels and nodes too", async () => {
  const graphs = await Promise.all(
    ["zstd", "gzip", "brotli", "lz4"].map((codec) => readGraph(path(`${codec}.parquet`))),
  );
  for (const graph of graphs) assert.match(edgesOf(graph), /^9007199254740992-0:1 9007199254740993-1:1\.5 /);
  const table = path("vectors.parquet");
  assert.deepEqual([...(await readEmbedding(table)).vectors], [0, 0.5, 1, 0.5, 2, 0.5]);
  assert.deepEqual((await readLabels(table)).get("n1"), ["c1"]);
  assert.deepEqual((await parseGraph("n0 n1", { nodes: table })).attributes.embedding[2], [2, 0.5]);
});

test("a workbook's sheet is the one that is named for the purpose, or asked for", async () => {
  const book = path("sheets.xlsx");
  const graph = await readGraph(book, { nodes: book });
  assert.deepEqual([edgesOf(graph), [...graph.attributes.Class]], ["a-b:1.5 b-c:2", ["x", undefined, "y"]]);
  assert.deepEqual(graph.origin.skippedLines, { title: 1, header: 1, comment: 0, blank: 1 });
  assert.equal(edgesOf(await readGraph(book, { sheet: "matrix" })), "a>b");
  assert.equal((await readLabels(book, { sheet: "1" })).size, 2);
  await assertRefused(readGraph(book, { sheet: "Bad" }), /sheets.xlsx, row 2: the weight "-1"/);
  await assertRefused(readGraph(book, { sheet: "9" }), /no sheet "9".*"Nodes"/, "INVALID_OPTION");
  await assertRefused(readGraph(path("unnamed-sheets.xlsx")), /several sheets.*--sheet May.*--sheet June/);
});

test("the limits cover these formats", async () => {
  await assertRefused(readGraph(path("far-cell.xlsx")), /number of cells/, "LIMIT_EXCEEDED");
  await assertRefused(readGraph(path("bomb.parquet")), /expands/, "LIMIT_EXCEEDED");
  await assertRefused(readGraph(endless("[1,2]\n[2,3]\n\n", "[")), /nesting/, "LIMIT_EXCEEDED");
  await assertRefused(parseGraph(`${"a,".repeat(2 ** 17)}b\n`), /number of columns/, "LIMIT_EXCEEDED");
});

test("rows give the graph that the same table gives as a file", async () => {
  const rows = [
    { at: new Date(0), userId: 9007199254740993n, movieId: 1, rating: 4.5, tags: ["x"] },
    { at: null, userId: 1n, movieId: 1, rating: 3n, tags: [] },
  ];
  const nodes = [{ movieId: 1, title: "Heat", seen: true, vector: Float32Array.of(1, 2), year: null }];
  const graph = Graph.fromRows(rows.values(), { nodes });
  const file = await parseGraph("userId,movieId,rating\n9007199254740993,1,4.5\n1,1,3\n");
  assert.deepEqual([edgesOf(graph), graph.sides], [edgesOf(file), ["user", "movie"]]);
  const [title, seen, vector] = ["title", "seen", "vector"].map(
    (name) => graph.attributes[name][graph.rowOf("movie:1")],
  );
  assert.deepEqual([title, seen, vector], ["Heat", true, Float32Array.of(1, 2)]);
  const named = Graph.fromRows([{ a: "x", b: " y", c: 2 }], { source: "b", target: "a", weight: "c", directed: true });
  assert.equal(edgesOf(named), " y>x:2");
  assert.deepEqual(Graph.fromRows([]).ids, []);
});

test("an Arrow table is read by column, with its decimals scaled", () => {
  const columns = [
    [1n, 2n],
    [2n, 3n],
    ["45", "5"],
  ];
  const fields = [
    { name: "src", type: {} },
    { name: "dst", type: {} },
    { name: "weight", type: { scale: 1 } },
  ];
  const table = { numRows: 2, schema: { fields }, getChildAt: (at) => columns[at], [Symbol.iterator]: assert.fail };
  assert.equal(edgesOf(Graph.fromRows(table)), "1-2:4.5 2-3:0.5");
});

test("bad rows are named", () => {
  const refused = (rows, message, options?) =>
    assert.throws(() => Graph.fromRows(rows, options), { code: "INVALID_GRAPH", message });
  refused(
    [
      { from: 1, to: 2 },
      { from: 1, to: null },
    ],
    /^Graph.fromRows, row 2: the target .* is empty/,
  );
  refused([{ from: 1, to: 2, weight: -1 }], /row 1: the weight "-1" is negative.*weighted: false/);
  refused([{ name: "a" }], /two columns of nodes/);
  refused(Promise.resolve([]), /Await it first/);
  refused([{ from: 1, to: 2 }], /nodes, row 1: this row has no node id/, { nodes: [{ id: null, size: 1 }] });
});
