/** JSON as `exportEmbedding` writes it, or a plain object from each id to its vector. */

import { isId } from "../../base/ids.js";
import { InputError } from "../../base/input-error.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import type { Training } from "../../model/embedding-data.js";
import { type StoredEmbedding, VectorList } from "./vectors.js";

function* flatten(rows: unknown, dimensions: number): Coroutine<Float32Array> {
  if (!Array.isArray(rows)) throw new InputError("expected { ids, vectors }, or an object from each id to its vector");
  const vectors = new VectorList(dimensions);
  const copy = (start: number, end: number) => {
    for (let at = start; at < end; at++) {
      const row = rows[at];
      if (!Array.isArray(row) || row.length !== dimensions || !row.every((value) => typeof value === "number")) {
        throw new InputError(`vector ${at} is not a list of ${dimensions} numbers`);
      }
      vectors.next().set(row);
    }
  };
  yield* inSlices(rows.length, copy, 256);
  return yield* vectors.finish();
}

export function* embeddingFromJson(value: unknown): Coroutine<StoredEmbedding> {
  const object: Record<string, unknown> = Object(value);
  const {
    ids,
    vectors,
    context,
    types,
    training,
    dimensions: stated,
  } = Array.isArray(object.ids) && Array.isArray(object.vectors) && typeof object.vectors[0] !== "number"
    ? object
    : ({
        ids: Array.isArray(value) ? undefined : Object.keys(object),
        vectors: Object.values(object),
      } as typeof object);
  const first = (vectors as unknown[])[0];
  const dimensions = Array.isArray(first) ? first.length : Number(stated ?? 1);
  return {
    ids: (ids as string[] | undefined)?.map((id) => (isId(id) ? String(id) : id)),
    dimensions,
    vectors: yield* flatten(vectors, dimensions),
    context: context ? yield* flatten(context, dimensions) : undefined,
    types: Array.isArray(types) ? types : undefined,
    training: (training ?? undefined) as Training | undefined,
  };
}
