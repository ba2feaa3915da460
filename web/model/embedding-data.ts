import { invalidInput } from "../base/errors.js";
import { IdIndex, type NodeId, toId } from "../base/ids.js";
import { show } from "../base/messages.js";
import type { EdgeFingerprint } from "./edge-fingerprint.js";

/** How an embedding was made. Plain data that JSON can hold. */
export interface Training {
  method: string;
  /** The options that decide the result, with defaults filled in. */
  options: Record<string, unknown>;
  seed: number;
  threads: number;
  build: "threaded" | "single-threaded";
  /** The mean loss per pair at the end of training, for methods that have one. */
  loss?: number;
  /** Watch Your Step's learned weights for pairs 1, 2, … steps apart. They add up to 1. */
  attention?: number[];
  /** HOPE's factor for each step of a path. */
  beta?: number;
  /** How much of each node's features `cleora` took from its neighbours, if it was given features. */
  smoothing?: number;
  /** How many old nodes an update placed anew. */
  moved?: number;
  /** In two-mode data, the type of the sources and that of the targets. */
  sides?: readonly [string, string];
  /** Lets a link test notice that the vectors have seen its held-out edges. */
  edges?: EdgeFingerprint;
  seconds: number;
  /** What a user should know about this run, such as most walks ending early. */
  warnings: string[];
}

/** An embedding as plain data: what survives `postMessage`. */
export interface EmbeddingData {
  ids: readonly string[];
  /** Row-major, `ids.length` by `dimensions`. */
  vectors: Float32Array;
  dimensions: number;
  /** The context vectors, shaped as `vectors`, if `keepContext` was set or the method scores edges by them. */
  context?: Float32Array;
  /** Each node's type, where the graph had several kinds of node. */
  types?: readonly string[];
  training?: Training;
}

/** Numbers in row-major order, or one array per row. */
type MatrixInput = ArrayLike<number> | readonly ArrayLike<number>[];

export interface EmbeddingInput extends Pick<EmbeddingData, "types" | "training"> {
  ids: readonly NodeId[];
  vectors: MatrixInput;
  context?: MatrixInput;
  dimensions?: number;
}

const isArrayLike = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

function flatten(call: string, name: string, matrix: MatrixInput, ids: string[], dimensions: number): Float32Array {
  const nested = isArrayLike(matrix[0]);
  const size = ids.length * dimensions;
  if (matrix.length !== (nested ? ids.length : size)) {
    throw invalidInput(
      call,
      `${name} has ${matrix.length} ${nested ? "rows" : "numbers"}, which does not fit ${ids.length} ids`,
    );
  }
  const flat = new Float32Array(size);
  for (let row = 0; row < ids.length; row++) {
    const values = (nested ? matrix[row] : matrix) as ArrayLike<number>;
    if (nested && values?.length !== dimensions) {
      throw invalidInput(call, `the row of ${show(ids[row])} in ${name} does not have ${dimensions} numbers`);
    }
    const start = nested ? 0 : row * dimensions;
    for (let i = 0; i < dimensions; i++) {
      const value = values[start + i];
      if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
        throw invalidInput(
          call,
          `the row of ${show(ids[row])} in ${name} holds ${show(value)}, not a finite 32-bit number`,
        );
      }
      flat[row * dimensions + i] = value;
    }
  }
  return flat;
}

/** A checked copy of `input`. `call` names the public function in errors. */
export function checkEmbedding(input: EmbeddingInput, call = "Embedding.from"): EmbeddingData {
  if (!Array.isArray(input?.ids) || !isArrayLike(input.vectors))
    throw invalidInput(call, "expected { ids, vectors }, both arrays");
  const { vectors, context, types, training } = input;
  const ids = input.ids.map((id) => toId(id, `${call}, ids`));
  const repeated = new IdIndex(ids).repeated();
  if (repeated !== undefined) throw invalidInput(call, `the id ${show(repeated)} appears twice`);
  if (types && types.length !== ids.length)
    throw invalidInput(call, `there are ${types.length} types for ${ids.length} ids`);

  const dimensions = input.dimensions ?? (isArrayLike(vectors[0]) ? vectors[0].length : vectors.length / ids.length);
  if (!Number.isInteger(dimensions) || dimensions < 1) {
    throw invalidInput(call, `${vectors.length} numbers cannot be split into a row for each of ${ids.length} ids`);
  }
  return {
    ids,
    dimensions,
    vectors: flatten(call, "vectors", vectors, ids, dimensions),
    context: context && flatten(call, "context", context, ids, dimensions),
    types,
    training,
  };
}
