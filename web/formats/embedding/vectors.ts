/** The checks that every reader of embeddings makes. */

import { IdTable } from "../../base/id-table.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import type { EmbeddingData } from "../../model/embedding-data.js";

/** What a file holds. Some hold only vectors. */
export type StoredEmbedding = Omit<EmbeddingData, "ids"> & { ids?: readonly string[] };

const BLOCK_VALUES = 1 << 16;

export function checkDimensions(dimensions: number): number {
  if (dimensions > LIMITS.dimensions) throw overLimit("the number of dimensions", LIMITS.dimensions);
  if (!Number.isInteger(dimensions) || dimensions < 1) throw new InputError("a vector must have at least one number");
  return dimensions;
}

/** Collects vectors whose number is not known, or not to be trusted, in advance. */
export class VectorList {
  readonly dimensions: number;
  count = 0;
  readonly #blocks: Float32Array[] = [];
  readonly #rowsPerBlock: number;

  constructor(dimensions: number) {
    this.dimensions = checkDimensions(dimensions);
    this.#rowsPerBlock = Math.ceil(BLOCK_VALUES / dimensions);
  }

  /** The next vector, for the caller to fill. */
  next(): Float32Array {
    const start = (this.count++ % this.#rowsPerBlock) * this.dimensions;
    if (start === 0) this.#blocks.push(new Float32Array(this.#rowsPerBlock * this.dimensions));
    return this.#blocks.at(-1)!.subarray(start, start + this.dimensions);
  }

  finish(): Coroutine<Float32Array> {
    const size = this.#rowsPerBlock * this.dimensions;
    return concatArrays(
      Float32Array,
      this.#blocks.map((block, at) => block.subarray(0, this.count * this.dimensions - at * size)),
    );
  }
}

export function* checkStoredEmbedding(stored: EmbeddingData): Coroutine<EmbeddingData> {
  const { ids, vectors, context, types, dimensions } = stored;
  const lengths = {
    vectors: vectors.length / dimensions,
    "context vectors": context && context.length / dimensions,
    types: types?.length,
  };
  for (const [name, length = ids.length] of Object.entries(lengths)) {
    if (length !== ids.length) throw new InputError(`there are ${length} ${name} for ${ids.length} ids`, 0);
  }
  const seen = new IdTable();
  yield* inSlices(ids.length, (start, end) => {
    for (let row = start; row < end; row++) {
      if (typeof ids[row] !== "string" || (types && typeof types[row] !== "string"))
        throw new InputError(`row ${row} has an id or type that is not text`, 0);
      if (seen.add(ids[row]) !== row) throw new InputError(`the id ${show(ids[row])} appears twice`, 0);
    }
  });
  for (const values of context ? [vectors, context] : [vectors]) {
    yield* inSlices(values.length, (start, end) => {
      for (let at = start; at < end; at++) {
        if (Number.isFinite(values[at])) continue;
        throw new InputError(`the vector of ${show(ids[Math.floor(at / dimensions)])} holds ${values[at]}`, 0);
      }
    });
  }
  return stored;
}
