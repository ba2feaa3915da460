/** Damaged copies of a file of each format must give a sound result or an EmbeddingError. FUZZ_RUNS sets how many. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import crc32 from "crc-32";
import fc from "fast-check";
import {
  Embedding,
  EmbeddingError,
  exportEmbedding,
  readEmbedding,
  readGraph,
  readGraphCollection,
  readLabels,
} from "node2vec-wasm";
import { DOCUMENTS } from "./graph-files.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 150);
const INSERTS = [
  ...'\n\r\t ,;"#%*[]{}<>&-019:',
  "",
  "",
  "",
  "null",
  "1e999",
  "99999999999",
  "__proto__",
  "\n\n",
  "[]",
  "{}",
];
const insert = fc.oneof(
  { arbitrary: fc.constantFrom(...INSERTS).map((text) => Buffer.from(text)), weight: 9 },
  fc.uint8Array({ maxLength: 2 }),
);
const edits = fc.array(fc.noBias(fc.tuple(fc.nat(9999), fc.constantFrom(0, 0, 1, 1, 2, 5, 20, 999), insert)), {
  minLength: 1,
  maxLength: 4,
});

function edited(bytes, [position, removed, added]) {
  const at = position % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
}

function fuzz(name, original, read) {
  test(`damaged ${name} gives a result or an EmbeddingError`, () => {
    const property = fc.asyncProperty(edits, async (list) => {
      const bytes = list.reduce(edited, Buffer.from(original));
      await read(bytes).catch((error) =>
        assert.ok(error instanceof EmbeddingError, `${JSON.stringify(String(bytes))}\n${error.stack}`),
      );
    });
    return fc.assert(property, { seed: 1, numRuns, includeErrorInReport: true });
  });
}

function checkGraph({ ids, sources, targets, weights, types, attributes }) {
  assert.equal(new Set(ids).size, ids.length);
  assert.ok([...sources, ...targets].every((node) => node < ids.length));
  assert.ok((weights ?? []).every((weight) => weight > 0 && weight < Infinity));
  for (const column of [types ?? ids, ...Object.values(attributes)]) assert.equal(column.length, ids.length);
}

const GRAPHS = {
  ...DOCUMENTS,
  "edge list": "% sym\n1 2 3\n2 3 {'weight': 1}\n",
  csv: 'T\n,userId,movieId,rating\n0,"a ""b""",c,1.5\n1,c,d,2\n',
  "adjacency list": "1 2 3 4\n2 1\n3 1\n4 1 2\n",
  matrix: ",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
  "bare matrix": "0 1 0\n1 0 2\n0 2 0\n",
  "node table": "Id,Label,Type,age\na,A,x,1\nb,B,y,2\n",
  "Matrix Market": "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 4\n",
  "two-mode Pajek": "*Vertices 3 1\n1 a\n*Matrix\n0 2\n*Edgeslist\n1 2 3\n",
  "Cytoscape JSON": '{"elements":[{"data":{"id":"a"}},{"data":{"source":"a","target":"a"}}]}',
  "JSON Lines": '{"source":"a","target":"b","weight":1}\n{"source":"b","target":[1]}\n',
  "map of neighbours": '{"a":{"b":{"weight":2}},"b":[["a",1]]}',
  ARFF: "@relation r\n@attribute user string\n@attribute item string\n@data\n1,2\n",
  Parquet: readFileSync("tests/fixtures/tables/edges.parquet"),
  workbook: readFileSync("tests/fixtures/tables/sheets.xlsx"),
  gzip: gzipSync("a b\nb c\n"),
};
for (const [name, text] of Object.entries(GRAPHS)) fuzz(name, text, (bytes) => readGraph(bytes).then(checkGraph));
fuzz("table of labels", "node,label\n1,x\n2,y\n", readLabels);
fuzz("table of nodes beside edges", GRAPHS["node table"], (nodes) =>
  readGraph(Buffer.from("a b\n"), { nodes }).then(checkGraph),
);
fuzz("TU collection", "1\n1\n2\n", (bytes) =>
  readGraphCollection([new File(["1, 2\n2, 1\n"], "T_A.txt"), new File([bytes], "T_graph_indicator.txt")]),
);

function checkEmbedding({ ids, vectors, dimensions }) {
  assert.equal(vectors.length, new Set(ids).size * dimensions);
  assert.ok(vectors.every(Number.isFinite));
}

const embedding = Embedding.from({ ids: ["a", "b"], vectors: [1, 2, 3, 4], context: [4, 3, 2, 1], types: ["x", "y"] });
const exported = async (format) => Buffer.from(await (await exportEmbedding(embedding, { format })).arrayBuffer());
for (const format of ["emb", "bin", "csv", "json", "npy", "npz", "n2v"]) {
  const ids = format === "npy" ? embedding.ids : undefined;
  fuzz(`embedding in ${format}`, await exported(format), (bytes) => readEmbedding(bytes, { ids }).then(checkEmbedding));
}
fuzz(".n2v with a right checksum", (await exported("n2v")).subarray(0, -4), (bytes) =>
  readEmbedding(new Blob([bytes, Int32Array.of(crc32.buf(bytes))])).then(checkEmbedding),
);
