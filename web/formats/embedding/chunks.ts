/** The pieces that writers are made of. */

import { yieldToEventLoop } from "../../base/scheduler.js";
import type { EmbeddingData } from "../../model/embedding-data.js";
import { MAX_FLOAT_BYTES, writeFloats } from "./float-text.js";

export type Chunk = string | Uint8Array | Blob;
/** Use each chunk before asking for the next, which may overwrite it. */
export type Chunks = Iterable<Chunk>;

const CHUNK_BYTES = 1 << 19;
const BATCH_ITEMS = 1 << 12;

export function* inBatches<T>(list: readonly string[], write: (batch: string[], start: number) => T): Generator<T> {
  for (let start = 0; start < list.length; start += BATCH_ITEMS)
    yield write(list.slice(start, start + BATCH_ITEMS), start);
}

/** The numbers as they are in memory, which is little-endian wherever WebAssembly runs. */
export function* floatBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Generator<Uint8Array> {
  for (let at = 0; at < byteLength; at += CHUNK_BYTES) {
    yield new Uint8Array(buffer, byteOffset + at, Math.min(CHUNK_BYTES, byteLength - at));
  }
}

/** For each node, the text `before` it and then its vector. `write` returns where in `out` it stopped. */
export function* rowChunks(
  { ids, vectors, dimensions }: EmbeddingData,
  before: (id: string, row: number) => string,
  write: (out: Uint8Array, at: number, vector: Float32Array) => number,
): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  let out = new Uint8Array(0);
  let at = 0;
  for (let row = 0; row < ids.length; row++) {
    const text = before(ids[row], row);
    const needed = 3 * text.length + dimensions * MAX_FLOAT_BYTES;
    if (at + needed > out.length) {
      if (at > 0) yield out.subarray(0, at);
      if (needed > out.length) out = new Uint8Array(Math.max(needed, CHUNK_BYTES));
      at = 0;
    }
    at += encoder.encodeInto(text, out.subarray(at)).written;
    at = write(out, at, vectors.subarray(row * dimensions, (row + 1) * dimensions));
  }
  yield out.subarray(0, at);
}

/** As `rowChunks`, with the vector in decimals. `separator` and `end` are single ASCII characters. */
export function textRows(
  embedding: EmbeddingData,
  separator: string,
  before: (id: string, row: number) => string,
  end = "\n",
) {
  return rowChunks(embedding, before, (out, start, vector) => {
    const at = writeFloats(out, start, vector, separator.charCodeAt(0));
    out[at - 1] = end.charCodeAt(0);
    return at;
  });
}

export async function toBlob(chunks: Chunks, signal?: AbortSignal, onBytes = (_bytes: number) => {}): Promise<Blob> {
  const parts: Blob[] = [];
  for (const chunk of chunks) {
    parts.push(new Blob([chunk as BlobPart]));
    onBytes(parts.at(-1)!.size);
    await yieldToEventLoop(signal);
  }
  return new Blob(parts);
}
