import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DOCUMENTS } from "../node/graph-files.js";
import { launch, open, serve } from "./harness.js";

const server = await serve();
const browser = await launch();
const { page, errors } = await open(browser, server.url);
after(async () => {
  await browser.close();
  server.close();
});

test("a page reads each format from a gzipped File, and a string as a URL", async () => {
  const results = await page.evaluate(
    async (texts) => {
      const { readGraph } = await import("node2vec-wasm");
      const files = texts.map(
        (text) => new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))),
      );
      const inputs = await Promise.all(files.map(async (file) => new File([await file.blob()], "graph")));
      const graphs = await Promise.all([...inputs, URL.createObjectURL(inputs[0])].map((input) => readGraph(input)));
      return graphs.map(({ ids, weights }) => [ids, [...weights]]);
    },
    [...Object.values(DOCUMENTS), "Anna;Bo;2\nBo;Çé;0,5\nDi;Di;0"],
  );
  assert.deepEqual(
    results,
    Array(7).fill([
      ["Anna", "Bo", "Çé", "Di"],
      [2, 0.5],
    ]),
  );
});

test("a page reads workbooks and Parquet", async () => {
  const files = ["edges.xlsx", "edges.parquet", "zstd.parquet"].map((name) => [
    ...readFileSync(`tests/fixtures/tables/${name}`),
  ]);
  const counts = await page.evaluate(async (files) => {
    const { readGraph } = await import("node2vec-wasm");
    const graphs = await Promise.all(files.map((bytes) => readGraph(new Uint8Array(bytes))));
    return graphs.map(({ ids, sources }) => `${ids.length} ${sources.length}`);
  }, files);
  assert.deepEqual([counts, errors], [["4 4", "5 4", "7 6"], []]);
});

test("a page refuses joined gzip files, and says what to do", async () => {
  const message = await page.evaluate(
    async (bytes) => {
      const { readGraph } = await import("node2vec-wasm");
      return readGraph(new Uint8Array(bytes)).catch((error) => error.message);
    },
    [...gzipSync("a b\n"), ...gzipSync("b c\n")],
  );
  assert.match(message, /joining \.gz files, unpack it/);
});

test("a page trains on a bundled graph, and reads back what it exports in every format", async () => {
  const changed = await page.evaluate(async () => {
    const { exportEmbedding, node2vec, readEmbedding } = await import("node2vec-wasm");
    const { karate } = await import("node2vec-wasm/datasets");
    const embedding = await node2vec(karate, { dimensions: 4, walksPerNode: 1 });
    const failures = [];
    for (const format of ["emb", "bin", "csv", "tsv", "json", "npy", "npz", "n2v", "projector-vectors"]) {
      const ids = /npy|projector/.test(format) ? await exportEmbedding(embedding, { format: "ids" }) : undefined;
      const read = await readEmbedding(await exportEmbedding(embedding, { format }), { ids });
      if (`${read.ids} ${read.vectors}` !== `${karate.ids} ${embedding.vectors}`) failures.push(format);
    }
    return failures;
  });
  assert.deepEqual([changed, errors], [[], []]);
});
