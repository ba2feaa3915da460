import { invalidInput } from "../base/errors.js";
import { IdIndex, type NodeId, toId } from "../base/ids.js";
import { show } from "../base/messages.js";
import type { EdgeFingerprint } from "./edge-fingerprint.js";

/** The embedding methods that `embed` can train. */
export type MethodName =
  | "node2vec"
  | "cleora"
  | "deepwalk"
  | "line"
  | "metapath2vec"
  | "metapath2vec++"
  | "struc2vec"
  | "harp"
  | "watch-your-step"
  | "spectral"
  | "hope"
  | "fastrp";

/** How an embedding was trained. It is plain data that JSON can hold. */
export interface Training {
  /**
   * The method of `embed`. Otherwise it is "skip-gram" after `trainOnWalks`, "update" after `updateEmbedding`, "graphs"
   * after `embedGraphs` and "subgraphs" after `embedSubgraphs`.
   */
  method: MethodName | "skip-gram" | "update" | "graphs" | "subgraphs";
  /** The options that determined the result, with their defaults filled in. */
  options: Record<string, unknown>;
  /** The random seed. */
  seed: number;
  /** The number of threads that were used. */
  threads: number;
  /** Which WebAssembly build ran. A page gets the threaded one only if it is cross-origin isolated. */
  build: "threaded" | "single-threaded";
  /** The mean loss per training pair at the end, for methods that have a loss. */
  loss?: number;
  /** The weights that Watch Your Step learned for pairs 1, 2, 3 and more steps apart. They add up to 1. */
  attention?: number[];
  /** The decay per step of the Katz index that HOPE used. */
  beta?: number;
  /** How much of each node's features `cleora` took from its neighbours, if it was given features. */
  smoothing?: number;
  /** The number of existing nodes that `updateEmbedding` placed again. */
  moved?: number;
  /** In a bipartite graph, the type of the sources and the type of the targets. */
  sides?: readonly [string, string];
  /** A fingerprint of the training edges, by which a link test notices vectors that have seen its held-out edges. */
  edges?: EdgeFingerprint;
  /** The time that training took. */
  seconds: number;
  /** Anything that you should know about this run, such as that most walks ended early. */
  warnings: string[];
}

/** The fields of an `Embedding` as plain data, which is what survives `structuredClone`. */
export interface EmbeddingData {
  /** The id of each row. */
  ids: readonly string[];
  /** The vectors, as a row-major matrix of `ids.length` by `dimensions`. */
  vectors: Float32Array;
  /** The length of each vector. */
  dimensions: number;
  /** The context vectors, in the same shape as `vectors`, if they were kept. */
  context?: Float32Array;
  /** Each node's type, if the graph had several types of node. */
  types?: readonly string[];
  /** How the vectors were trained. */
  training?: Training;
}

/** Numbers in row-major order, or one array per row. */
type MatrixInput = ArrayLike<number> | readonly ArrayLike<number>[];

/** Your own vectors, for `Embedding.from` and for the options `features` and `initial`. */
export interface EmbeddingInput extends Pick<EmbeddingData, "types" | "training"> {
  /** The id of each row. No id may appear twice. */
  ids: readonly NodeId[];
  /** One array of finite numbers per node, or all the numbers in one row-major array. */
  vectors: MatrixInput;
  /** Context vectors, in the same shape as `vectors`. */
  context?: MatrixInput;
  /** The length of each vector. By default, it follows from `vectors`. */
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
