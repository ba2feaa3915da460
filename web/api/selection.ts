/** What the analyses share: only trained rows go to a job, and its results come back to the embedding's own rows. */
import type { Embedding } from "../model/embedding.js";
import { isUntrained } from "../model/similarity.js";

export function trainedRows({ ids, vectors, dimensions }: Embedding): Uint32Array {
  const rows = new Uint32Array(ids.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++) if (!isUntrained(vectors, dimensions, row)) rows[count++] = row;
  return rows.subarray(0, count);
}

export function selectionOf({ dimensions, vectors }: Embedding, rows: Uint32Array, metric?: string) {
  return { vectors: { dimensions, values: vectors }, rows, unitLength: metric === "cosine" };
}

/** Copies row `i` of the matrix `values` to row `rows[i]` of `target`. */
export function scatter<T extends Float32Array | Int32Array>(
  target: T,
  rows: Uint32Array,
  values: ArrayLike<number>,
): T {
  const width = values.length / rows.length;
  for (let index = 0; index < rows.length; index++) {
    for (let i = 0; i < width; i++) target[rows[index] * width + i] = values[index * width + i];
  }
  return target;
}
