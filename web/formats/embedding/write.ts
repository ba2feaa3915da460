/** Writes an embedding as a run of chunks, each of which takes a few milliseconds to make. */

import { runAsync } from "../../base/scheduler.js";
import type { EmbeddingData } from "../../model/embedding-data.js";
import type { EmbeddingFormat } from "../../options/files.js";
import { type ReadRun, reporter } from "../io/source.js";
import { type Chunk, type Chunks, inBatches, rowChunks, textRows, toBlob } from "./chunks.js";
import { checkIds, escapeFormula, quoteCell } from "./ids.js";

export interface WriteOptions extends ReadRun {
  escapeFormulas?: boolean;
}

type Writer = (embedding: EmbeddingData, options: WriteOptions) => Chunks | Promise<Chunks>;

function* word2vec(embedding: EmbeddingData): Chunks {
  yield `${embedding.ids.length} ${embedding.dimensions}\n`;
  yield* textRows(embedding, " ", (id) => `${id} `);
}

function* word2vecBinary(embedding: EmbeddingData): Chunks {
  yield `${embedding.ids.length} ${embedding.dimensions}\n`;
  yield* rowChunks(
    embedding,
    (id) => `${id} `,
    (out, at, row) => {
      out.set(new Uint8Array(row.buffer, row.byteOffset, row.byteLength), at);
      out[at + row.byteLength] = 10;
      return at + row.byteLength + 1;
    },
  );
}

function table(separator: string): Writer {
  return function* (embedding, { escapeFormulas = true }) {
    yield `${["id", ...Array.from({ length: embedding.dimensions }, (_, at) => `d${at}`)].join(separator)}\n`;
    yield* textRows(embedding, separator, (id) => quoteCell(escapeFormulas ? escapeFormula(id) : id) + separator);
  };
}

/** What `Embedding.from` takes. */
function* json(embedding: EmbeddingData): Chunks {
  const { ids, dimensions, types, context, training } = embedding;
  yield JSON.stringify({ dimensions, training }).slice(0, -1);
  for (const [name, list] of Object.entries({ ids, types })) {
    if (!list) continue;
    yield `,\n"${name}":[`;
    yield* inBatches(list, (batch, start) => (start > 0 ? "," : "") + JSON.stringify(batch).slice(1, -1));
    yield "]";
  }
  for (const [name, vectors] of Object.entries({ vectors: embedding.vectors, context })) {
    if (!vectors) continue;
    yield `,\n"${name}":[`;
    yield* textRows({ ids, dimensions, vectors }, ",", (_, row) => (row > 0 ? ",\n[" : "\n["), "]");
    yield "]";
  }
  yield "}\n";
}

const lines = (list: readonly string[]) => inBatches(list, (batch) => `${batch.join("\n")}\n`);

/** The Embedding Projector wants a header if, and only if, there are several columns. */
function* projectorMetadata({ ids, types }: EmbeddingData): Chunks {
  if (!types) return yield* lines(ids);
  yield "id\ttype\n";
  yield* inBatches(ids, (batch, start) =>
    batch.map((id, at) => `${id}\t${types[start + at].replace(/\s/g, " ")}\n`).join(""),
  );
}

async function npz(embedding: EmbeddingData, { signal }: WriteOptions): Promise<Chunk[]> {
  const [{ npyIds, npyVectors }, { zip }] = await Promise.all([import("./npy.js"), import("../io/zip.js")]);
  const files = {
    "IDs.npy": await toBlob(npyIds(embedding.ids), signal),
    "data.npy": await toBlob(npyVectors(embedding), signal),
  };
  return [await zip(files, signal)];
}

const WRITERS: Record<EmbeddingFormat, Writer> = {
  word2vec,
  "word2vec-binary": word2vecBinary,
  csv: table(","),
  tsv: table("\t"),
  json,
  npy: async (embedding) => (await import("./npy.js")).npyVectors(embedding),
  npz,
  n2v: async (embedding) => (await import("./n2v.js")).writeN2v(embedding),
  "projector-vectors": (embedding) => textRows(embedding, "\t", () => ""),
  "projector-metadata": projectorMetadata,
  ids: ({ ids }) => lines(ids),
};

const MEDIA_TYPES: Partial<Record<EmbeddingFormat, string>> = {
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  json: "application/json",
};

export async function writeEmbedding(
  embedding: EmbeddingData,
  format: EmbeddingFormat,
  options: WriteOptions,
): Promise<Chunks> {
  await runAsync(checkIds(embedding.ids, format), options.signal);
  return WRITERS[format](embedding, options);
}

/** Each chunk becomes a Blob as it comes, since making one Blob of them all would copy them in one long task. */
export async function exportEmbedding(
  embedding: EmbeddingData,
  format: EmbeddingFormat,
  options: WriteOptions,
): Promise<Blob> {
  options.signal?.throwIfAborted();
  const report = reporter("writing", options);
  const bytesPerValue = /^(word2vec-binary|npy|npz|n2v)$/.test(format) ? 4 : 12;
  let written = 0;
  report(0);
  const blob = await toBlob(await writeEmbedding(embedding, format, options), options.signal, (bytes) => {
    written += bytes;
    report(Math.min(0.99, written / (1 + embedding.vectors.length * bytesPerValue)));
  });
  report(1);
  return new Blob([blob], { type: MEDIA_TYPES[format] ?? "application/octet-stream" });
}
