import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { parseGraph, readGraph } from "node2vec-wasm";
import { serve } from "../browser/harness.js";
import { workspace } from "./cli-support.js";
import { assertRefused, edgesOf, endless } from "./graph-files.js";

test("a long string keeps every character whole, wherever it is sliced", async () => {
  const ids = ["😀".repeat(20), "é😀".repeat(13)];
  for (const lead of ["", " "]) {
    const graph = await parseGraph(lead + `${ids[0]}\t${ids[1]}\n`.repeat(20_000));
    assert.deepEqual(graph.ids, ids);
  }
});

test("every kind of input gives the same graph", async (t) => {
  const text = "a b\nb c\n";
  const folder = workspace(t, { "g.txt": text });
  const path = folder.path("g.txt");
  const { url, close } = await serve({ root: folder.cwd });
  t.after(close);
  const bytes = new TextEncoder().encode(text);
  const inputs = [
    path,
    pathToFileURL(path),
    `${url}/g.txt`,
    new URL(`${url}/g.txt`),
    new Response(text),
    new File([text], "g"),
    bytes,
    bytes.buffer,
    new Blob([text]).stream(),
    createReadStream(path),
    gzipSync(text),
  ];
  for (const input of inputs) assert.equal(edgesOf(await readGraph(input)), "a-b b-c");
  await assertRefused(readGraph(`${url}/none?token=secret`), /none: the server answered 404/, "IO_ERROR");
});

test("an input that cannot be read says why", async (t) => {
  const { cwd, path } = workspace(t, {});
  await assertRefused(readGraph(path("none")), /none: there is no such file/, "IO_ERROR");
  await assertRefused(readGraph(cwd), /a folder/, "IO_ERROR");
  await assertRefused(readGraph("a b\nb c"), /parseGraph/, "INVALID_INPUT");
  await assertRefused(readGraph(undefined), /expected a File/, "INVALID_INPUT");
  await assertRefused(readGraph(new File(["PK\x03\x04"], "g.xlsx")), /g.xlsx: .*cut short or damaged/);
  await assertRefused(readGraph(gzipSync(`${"g.csv".padEnd(257, "\0")}ustar\0`)), /tar archive/);
  await assertRefused(readGraph(Uint8Array.of(0x80, 4, 0x95)), /pickle/);
  await assertRefused(readGraph("tests/fixtures/version-1.n2v"), /an embedding/);
  await assertRefused(readGraph(gzipSync("a b\n".repeat(99)).subarray(0, -6)), /cut short or damaged/);
});

test("text that is not UTF-8 is refused until its encoding is given", async () => {
  const bytes = Buffer.from("a,b\nM\xfcller,M\xf6ller\x80\n", "latin1");
  await assertRefused(readGraph(bytes), /not UTF-8.*Save it as UTF-8.*--encoding/);
  assert.equal(edgesOf(await readGraph(bytes, { encoding: "windows-1252" })), "a-b Müller-Möller€");
  await assertRefused(readGraph(bytes, { encoding: "klingon" }), /no encoding "klingon"/, "INVALID_OPTION");
  for (const mark of ["", "\ufeff"]) {
    const wide = Buffer.from(`${mark}a\tb\r\n`, "utf16le");
    await assertRefused(readGraph(wide), /utf-16le/);
    assert.equal(edgesOf(await readGraph(wide, { encoding: "utf-16le" })), "a-b");
  }
});

test("progress rises from 0 to 1", async () => {
  const seen = [];
  await parseGraph("a b\n".repeat(99_999), { onProgress: ({ fraction }) => seen.push(fraction) });
  assert.deepEqual([seen[0], seen.at(-1), seen], [0, 1, seen.toSorted()]);
});

test("aborting rejects with the signal's reason, even while a stream stalls", async () => {
  for (const input of [endless("", "a b\n"), new ReadableStream()]) {
    const controller = new AbortController();
    setTimeout(() => controller.abort("enough"), 20);
    await assert.rejects(readGraph(input, { signal: controller.signal }), (reason) => reason === "enough");
  }
});

test("a stream is cancelled when its text is refused", async () => {
  const cancelled = new Promise((cancel) => {
    const stream = new ReadableStream({ pull: (into) => into.enqueue(Buffer.from("a b -1\n".repeat(999))), cancel });
    assertRefused(readGraph(stream), /negative/);
  });
  await cancelled;
});
