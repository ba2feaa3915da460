/** Each limit in docs/formats.md. */
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Embedding, exportEmbedding, parseGraph, readEmbedding, readGraph } from "node2vec-wasm";
import * as source from "../../web/api/files.js";
import { LIMITS } from "../../web/base/limits.js";
import { workspace } from "./cli-support.js";
import { assertRefused, endless } from "./graph-files.js";

const refused = (reading, message) => assertRefused(reading, message, "LIMIT_EXCEEDED");
const times = (count, textOf) => Array.from({ length: count }, (_, at) => textOf(at)).join("");

test("an endless line, tag or value is refused", async () => {
  await refused(readGraph(endless("a b\n".repeat(9), "x")), /line 10: the length of this line/);
  await refused(readGraph(endless('graph [\n\n\nlabel "', "x")), /line 4: the length/);
  await refused(readGraph(endless("<graphml>\n\n\n", "x")), /the length/);
  await refused(readGraph(endless('[[\n\n\n"', "x")), /line 4: the length/);
  await assertRefused(readGraph(endless('a,b\n"', "x\n")), /line 2: .*never closed/);
});

test("endless nesting is refused", async () => {
  await refused(readGraph(endless("graph [\n\n\n", "a [ ")), /nesting/);
  await refused(readGraph(endless("<graphml>\n\n\n", "<a>")), /nesting/);
  await refused(readGraph(endless("\n\n\n", "[")), /nesting/);
});

test("a file of more than 8 GiB is refused by its size", async (t) => {
  const sparse = workspace(t, { "g.txt": "a b\n" }).path("g.txt");
  truncateSync(sparse, 2 ** 33 + 1);
  await refused(readGraph(sparse), /size in bytes .* 8589934592/);
});

test("a binary embedding of more than 2 GiB is refused", () =>
  refused(readEmbedding(endless(Buffer.from("\x93NUMPY", "latin1"), "\0\0")), /size in bytes .* 2147483647/));

test("gzip or zip data that expands too far is refused", async () => {
  const bomb = gzipSync(`# ${"x".repeat(1 << 12)}\n`.repeat(1 << 10));
  await refused(readGraph(Buffer.concat([gzipSync("a b\n"), ...Array(999).fill(bomb)])), /expands/);

  const npz = await exportEmbedding(Embedding.from({ ids: ["a"], vectors: [1] }), { format: "npz" });
  const archive = Buffer.from(await npz.arrayBuffer());
  const unpackedSize = archive.indexOf("PK\x01\x02") + 24;
  archive.writeUInt32LE(2 ** 27, unpackedSize);
  await refused(readEmbedding(archive), /expands/);
});

test("too many nodes, attributes, defaults or dimensions are refused", async () => {
  await refused(parseGraph("*Vertices 16000001\n"), /number of nodes/);
  await refused(parseGraph("%%MatrixMarket matrix coordinate real general\n16000001 16000001 0\n"), /number of nodes/);
  await refused(parseGraph(`graph [${times(12_000, (at) => `node [ id ${at} a${at} 1 ]\n`)}]`), /node attributes/);
  await refused(parseGraph(`<graphml>${times(257, (at) => `<key id="${at}"><default>1</default></key>`)}`), /defaults/);
  await refused(readEmbedding(new Blob(["1 65537\n"])), /dimensions/);
});

test("limits that take many seconds to reach hold when they are lowered", async (t) => {
  const stated = { ...LIMITS };
  t.after(() => Object.assign(LIMITS, stated));
  Object.assign(LIMITS, { jsonValues: 7, nodes: 3 });
  assert.equal((await source.parseGraph("[[1, 2], [2, 3]]")).ids.length, 3);
  await assert.rejects(source.parseGraph("[[1, 2], [2, 3, 1]]"), { code: "LIMIT_EXCEEDED", message: /values/ });
  await assert.rejects(source.parseGraph("1 2\n3 4\n"), { code: "LIMIT_EXCEEDED", message: /nodes/ });
});
