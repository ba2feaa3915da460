import type { EdgeRecord } from "./edge-record.js";
import { EmbeddingError, show } from "./errors.js";
import { IdIndex, type NodeId, toId } from "./ids.js";

/** How an embedding was made. Plain data that JSON can hold. */
export interface Training {
  method: string;
  /** The options that decide the result, with defaults filled in. */
  options: Record<string, unknown>;
  seed: number;
  threads: number;
  build: "threaded" | "single-threaded";
  /** The mean loss a pair at the end of training, for methods that have one. */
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
  edges?: EdgeRecord;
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

/** Numbers in row-major order, or one array a row. */
type Matrix = ArrayLike<number> | readonly ArrayLike<number>[];

export interface EmbeddingInput extends Pick<EmbeddingData, "types" | "training"> {
  ids: readonly NodeId[];
  vectors: Matrix;
  context?: Matrix;
  dimensions?: number;
}

type Invalid = (problem: string) => EmbeddingError;
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

function flatten(name: string, matrix: Matrix, ids: string[], dimensions: number, invalid: Invalid): Float32Array {
  const nested = isList(matrix[0]);
  const size = ids.length * dimensions;
  if (matrix.length !== (nested ? ids.length : size)) {
    throw invalid(`${name} has ${matrix.length} ${nested ? "rows" : "numbers"}, which does not fit ${ids.length} ids`);
  }
  const flat = new Float32Array(size);
  for (let row = 0; row < ids.length; row++) {
    const values = (nested ? matrix[row] : matrix) as ArrayLike<number>;
    if (nested && values?.length !== dimensions) {
      throw invalid(`the row of ${show(ids[row])} in ${name} does not have ${dimensions} numbers`);
    }
    const start = nested ? 0 : row * dimensions;
    for (let i = 0; i < dimensions; i++) {
      const value = values[start + i];
      if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
        throw invalid(`the row of ${show(ids[row])} in ${name} holds ${show(value)}, not a finite 32-bit number`);
      }
      flat[row * dimensions + i] = value;
    }
  }
  return flat;
}

/** A checked copy of `input`. `call` names the public function in errors. */
export function checkEmbedding(input: EmbeddingInput, call = "Embedding.from"): EmbeddingData {
  const invalid: Invalid = (problem) => new EmbeddingError("INVALID_INPUT", `${call}: ${problem}.`);
  if (!Array.isArray(input?.ids) || !isList(input.vectors)) throw invalid("expected { ids, vectors }, both arrays");
  const { vectors, context, types, training } = input;
  const ids = input.ids.map((id) => toId(id, `${call}, ids`));
  const repeated = new IdIndex(ids).repeated();
  if (repeated !== undefined) throw invalid(`the id ${show(repeated)} appears twice`);
  if (types && types.length !== ids.length) throw invalid(`there are ${types.length} types for ${ids.length} ids`);

  const dimensions = input.dimensions ?? (isList(vectors[0]) ? vectors[0].length : vectors.length / ids.length);
  if (!Number.isInteger(dimensions) || dimensions < 1) {
    throw invalid(`${vectors.length} numbers cannot be split into a row for each of ${ids.length} ids`);
  }
  return {
    ids,
    dimensions,
    vectors: flatten("vectors", vectors, ids, dimensions, invalid),
    context: context && flatten("context", context, ids, dimensions, invalid),
    types,
    training,
  };
}
