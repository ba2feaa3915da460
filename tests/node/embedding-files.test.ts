import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Embedding, exportEmbedding, readEmbedding } from "node2vec-wasm";
import { assertRefused } from "./graph-files.js";

const SAVED = {
  ids: ["c", "Le Havre", "서울"],
  vectors: [
    [0.1, -2],
    [0, 0],
    [1e-30, 3e38],
  ],
  context: [
    [1, 2],
    [3, 4],
    [5, 6],
  ],
  types: ["leaf", "city", "city"],
  training: {
    method: "node2vec",
    options: { q: 0.5 },
    seed: 7,
    threads: 2,
    build: "threaded",
    seconds: 1,
    warnings: [],
  },
};
const IDS_IN = { npy: "ids", "projector-vectors": "projector-metadata" };

async function roundTrip(embedding, format) {
  const ids = IDS_IN[format] && (await exportEmbedding(embedding, { format: IDS_IN[format] }));
  return readEmbedding(await exportEmbedding(embedding, { format }), { ids });
}

const AWKWARD = [
  "007",
  "7",
  "7.0",
  "-1",
  "__proto__",
  "NA",
  "id",
  "=1+1",
  "'=1",
  "@a",
  "#a",
  "%",
  '"',
  "{",
  '{"a"',
  "[[",
  "a,b",
  "a;1",
  "1e5",
  "\u00a0",
  "😀",
  "sep=,",
];
const word = fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[!-~é]{1,6}$/));
const line = fc.oneof(word, fc.constantFrom("Le Havre", "1 2"));
const cell = fc.oneof(line, fc.constantFrom("", " a ", "a\tb", "a\r\nb", "\ufeffa", "\n"));
const anything = fc.oneof(cell, fc.constantFrom("\0", "\ud800"));
const IDS = {
  word2vec: word,
  "word2vec-binary": word,
  npy: line,
  "projector-vectors": line.filter((id) => id.trim() !== ""),
  csv: cell,
  tsv: cell,
  npz: cell,
  json: anything,
  n2v: anything,
};

for (const [format, id] of Object.entries(IDS)) {
  test(`writing and then reading ${format} keeps every id and every bit`, async () => {
    const embeddings = fc
      .tuple(fc.uniqueArray(id, { minLength: 1 }), fc.integer({ min: 1, max: 5 }))
      .chain(([ids, dimensions]) => {
        const length = ids.length * dimensions;
        const vectors = fc.float32Array({ minLength: length, maxLength: length, noNaN: true, noDefaultInfinity: true });
        return fc.record({ ids: fc.constant(ids), vectors });
      });
    const property = fc.asyncProperty(embeddings, async (input) => {
      const { ids, vectors } = await roundTrip(Embedding.from(input), format);
      assert.deepEqual([ids, vectors], [input.ids, input.vectors]);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
  });

  test(`${format} keeps an embedding of many pieces`, async () => {
    const ids = Array.from({ length: 5000 }, (_, row) => `n${row}`);
    const embedding = Embedding.from({ ids, vectors: new Float32Array(5000 * 30).map((_, at) => Math.sin(at)) });
    const read = await roundTrip(embedding, format);
    assert.deepEqual([read.ids, read.vectors], [ids, embedding.vectors]);
  });
}

test("text holds floats of every exponent exactly, as Number reads them", async () => {
  const mantissas = [0, 1, 0x7fffff, ...fc.sample(fc.nat(0x7fffff), { seed: 1, numRuns: 253 })];
  const words = new Uint32Array(255 * 256).map((_, at) => (at << 31) | ((at >> 8) << 23) | mantissas[at & 255]);
  const vectors = new Float32Array(words.buffer);
  const text = await (await exportEmbedding(Embedding.from({ ids: ["a"], vectors }))).text();
  assert.deepEqual(Float32Array.from(text.trim().split(/\s/).slice(3), Number), vectors);
});

test("n2v and JSON also keep the context vectors, the types and how the embedding was trained", async () => {
  const embedding = Embedding.from(SAVED);
  for (const format of ["n2v", "json"]) assert.deepEqual(await roundTrip(embedding, format), embedding);
  assert.deepEqual(
    Embedding.from(JSON.parse(await (await exportEmbedding(embedding, { format: "json" })).text())),
    embedding,
  );
  assert.deepEqual((await roundTrip(embedding, "projector-vectors")).types, SAVED.types);
});

const FIRST_VERSION = readFileSync("tests/fixtures/version-1.n2v");

test("an .n2v file from the first release still opens", async () => {
  for (const bytes of [FIRST_VERSION, gzipSync(FIRST_VERSION)])
    assert.deepEqual(await readEmbedding(bytes), Embedding.from(SAVED));
});

test("an .n2v file with any byte changed or missing is refused", async () => {
  for (let at = 4; at < FIRST_VERSION.length; at++) {
    await assertRefused(readEmbedding(FIRST_VERSION.with(at, FIRST_VERSION[at] ^ 1)), /cut short or damaged/);
    await assertRefused(readEmbedding(FIRST_VERSION.subarray(0, at)), /cut short or damaged/);
  }
});

test("a file of any format that has lost its end is refused", async () => {
  const embedding = Embedding.from({ ids: ["a", "b"], vectors: [1.5, 2.5, 3.5, 4.5] });
  for (const format of ["emb", "bin", "csv", "json", "npy", "npz"]) {
    await assertRefused(readEmbedding((await exportEmbedding(embedding, { format })).slice(0, -12)), /cut short/);
  }
});

test("an id that a format cannot hold is refused, with a format that can", async () => {
  await assertRefused(exportEmbedding(Embedding.from(SAVED)), /"Le Havre".*csv/, "INVALID_INPUT");
  const blank = Embedding.from({ ids: ["\u00a0"], vectors: [1, 2] });
  await assertRefused(exportEmbedding(blank, { format: "projector-metadata" }), /cannot hold/, "INVALID_INPUT");
});

test("a spreadsheet sees text where an id looks like a formula", async () => {
  const embedding = Embedding.from({ ids: ["=1+1", "-1"], vectors: [1, 2] });
  const csv = async (options) => (await exportEmbedding(embedding, { format: "csv", ...options })).text();
  assert.equal(await csv({}), "id,d0\n'=1+1,1.0\n-1,2.0\n");
  assert.equal(await csv({ escapeFormulas: false }), "id,d0\n=1+1,1.0\n-1,2.0\n");
});

test("other tools' tables of vectors are read", async () => {
  const tables = [
    "a 0.5 -1\nb 2 3e0\n",
    "2 2\r\na 0.5 -1 \r\nb 2 3 \r\n",
    "x,id,y,note\n0.5,a,-1,ok\n2,b,3,ok\n",
    ",0,1\na,0.5,-1\nb,2,3\n",
    '"V1" "V2"\n"a" 0.5 -1\n"b" 2 3\n',
    "id;x;y\na;0,5;-1\nb;2;3\n",
    "a\t0.5\t-1\nb\t2\t3\n",
    ",word,x,y\n0,a,0.5,-1\n1,b,2,3\n",
    "index,0,1\na,0.5,-1\nb,2,3\n",
    ",gene,0,1,label\n0,a,0.5,-1,7\n1,b,2,3,7\n",
    "x,y,word\n0.5,-1,a\n2,3,b\n",
    "0,1,id\n0.5,-1,a\n2,3,b\n",
    "id,x,y,class\na,0.5,-1,7\nb,2,3,8\n",
    'nodeId,embedding\na,"[0.5, -1]"\nb,"[ 2.  3.]"\n',
    '{"id":"a","vector":[0.5,-1]}\n{"id":"b","vector":[2,3]}\n',
    '{"a":[0.5,-1],"b":[2,3]}',
  ];
  for (const text of tables) {
    const { ids, vectors } = await readEmbedding(new Blob([text]));
    assert.deepEqual(
      [ids, [...vectors]],
      [
        ["a", "b"],
        [0.5, -1, 2, 3],
      ],
      text,
    );
  }
});

test("a binary file's ids keep the letters that windows-1252 adds to Latin-1", async () => {
  const bytes = Buffer.from("1 1\n\x8akoda\x80 \0\0\x80\x3f\n", "latin1");
  assert.deepEqual((await readEmbedding(bytes, { encoding: "windows-1252" })).ids, ["Škoda€"]);
});

test("a word may be total, and the Projector's ids are in the column so named", async () => {
  assert.deepEqual((await readEmbedding(new Blob(["a 1 2\nb 1 2\ntotal 2 3\n"]))).ids, ["a", "b", "total"]);
  const ids = new Blob(["class\tname\nx\ta\nx\tb\n"]);
  assert.deepEqual((await readEmbedding(new Blob(["0.5\t1\n1.5\t2\n"]), { ids })).ids, ["a", "b"]);
});

test("a bad table of vectors is refused with its line", async () => {
  const tables = [
    ["a 1 2\nb 1 nan\n", /line 2: "nan" is not a finite/],
    ["a 1 2\na 1 2\n", /line 2: the id "a" appears twice/],
    ["3 2\na 1 2\n", /line 1: this promises 3 vectors/],
    ["0.5\t1.5\n", /no ids/],
    ["d0,d1\n0.5,1.5\n", /no ids/],
    ["0,1\n0.5,1.5\n", /no ids/],
    ["id,d0,d1\na,0.5,1\nb,1,2\nTotal,1.5,3\n", /line 4: .*totals/],
    ["a 0.5 1\nb 1 2\nAverage 0.75 1.5\n", /line 3: .*totals/],
    ["a\t0.5,1\nb\t1,2\n", /line 1: "0.5,1" is not a finite/],
    ["a 0.5,1,2\nb 1,2,3\n", /line 1: .*different separators/],
    ["id,note\na,x\n", /line 1: no column holds numbers/],
    ['id,vector\na,"[0.5, 1]"\nb,"[2]"\n', /line 3: this vector has 1 numbers, not 2/],
    ["id,f0,f1\na,1,2\nb,1\nc,3,4\n", /line 3: this row has 2 fields, not 3/],
    ["id,f0,f1\na,NaN,2\nb,NaN,1\n", /line 2: "NaN" is not a finite .* in "f0"/],
    ["id,f0,f1\na,1,2\nb,3,\n", /line 3: an empty cell .* in "f1"/],
    ["source,target,weight\n1,2,3\n", /table of edges/],
    ["```\na 1 2\n```\n", /line 1: .*Markdown/],
  ];
  for (const [text, message] of tables) await assertRefused(readEmbedding(new Blob([text])), message);
});
