/** Our own format, which keeps all of an embedding. docs/storage.md defines it. */

import { InputError } from "../../base/input-error.js";
import type { Coroutine } from "../../base/scheduler.js";
import { copyArray } from "../../base/typed-arrays.js";
import type { EmbeddingData } from "../../model/embedding-data.js";
import { CHECKSUM_BYTES, hasItsChecksum, uint32Bytes, withChecksum } from "../io/checksum.js";
import { type Chunks, floatBytes, inBatches } from "./chunks.js";
import { checkDimensions, type StoredEmbedding } from "./vectors.js";

const MAGIC = [0x89, 0x4e, 0x32, 0x56, 0x0d, 0x0a, 0x1a, 0x0a];
const VERSION = 1;
const HEADER_BYTES = 24;
const HAS_CONTEXT = 1;

function* content({ ids, vectors, dimensions, context, types, training }: EmbeddingData): Generator<Uint8Array> {
  const line = (value: object) => new TextEncoder().encode(`${JSON.stringify(value)}\n`);
  yield Uint8Array.from(MAGIC);
  yield uint32Bytes(VERSION, context ? HAS_CONTEXT : 0, ids.length, dimensions);
  yield* floatBytes(vectors);
  if (context) yield* floatBytes(context);
  yield line({ training });
  yield* inBatches(ids, (batch, start) => line({ ids: batch, types: types?.slice(start, start + batch.length) }));
}

export const writeN2v = (embedding: EmbeddingData): Chunks => withChecksum(content(embedding));

const damaged = () => new InputError("the .n2v file is cut short or damaged. Copy or export it again", 0);

function parseLine(bytes: Uint8Array): Partial<EmbeddingData> {
  try {
    const { ids = [], types = [], training } = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    return { ids: [...ids], types: [...types], training };
  } catch {
    throw damaged();
  }
}

/** `bytes` must start where its buffer does. */
export function* readN2v(bytes: Uint8Array): Coroutine<StoredEmbedding> {
  const end = bytes.length - CHECKSUM_BYTES;
  if (end < HEADER_BYTES) throw damaged();
  const [version, flags, rows, dimensions] = new Uint32Array(bytes.buffer, MAGIC.length, 4);
  if (!(yield* hasItsChecksum(bytes))) throw damaged();
  if (version !== VERSION || flags > HAS_CONTEXT) {
    throw new InputError(`this .n2v file (version ${version}) is from a later release. Update node2vec-wasm`, 0);
  }

  const size = rows * checkDimensions(dimensions);
  const textStart = HEADER_BYTES + 4 * size * (flags & HAS_CONTEXT ? 2 : 1);
  if (textStart >= end || bytes[end - 1] !== 10) throw damaged();
  const [ids, types] = [[] as string[], [] as string[]];
  let training: EmbeddingData["training"];
  for (let at = textStart; at < end; yield) {
    const lineEnd = bytes.indexOf(10, at);
    const line = parseLine(bytes.subarray(at, lineEnd));
    for (const id of line.ids!) ids.push(id);
    for (const type of line.types!) types.push(type);
    training ??= line.training;
    at = lineEnd + 1;
  }
  const matrix = (index: number) => copyArray(new Float32Array(bytes.buffer, HEADER_BYTES + 4 * size * index, size));
  const [vectors, context] = [yield* matrix(0), flags & HAS_CONTEXT ? yield* matrix(1) : undefined];
  return { ids, dimensions, vectors, context, types: types.length > 0 ? types : undefined, training };
}
