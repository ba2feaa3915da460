import { EmbeddingError, invalidInput } from "../base/errors.js";
import { IdIndex, isId, type NodeId } from "../base/ids.js";
import { show } from "../base/messages.js";
import { isIterable } from "../base/values.js";
import { parseOptions } from "../options/schema.js";
import {
  type EdgeVectorOptions,
  edgeVectorSchema,
  type MostSimilarOptions,
  mostSimilarSchema,
  type PoolOptions,
  poolSchema,
  type SimilarityOptions,
  similaritySchema,
} from "../options/similarity.js";
import { edgeVector } from "./edge-vector.js";
import { checkEmbedding, type EmbeddingData, type EmbeddingInput, type Training } from "./embedding-data.js";
import { isUntrained, nearestRows, norm, similarity } from "./similarity.js";

/** A node in the result of `mostSimilar`. */
export interface Neighbor {
  /** The node's id. */
  id: string;
  /** Its similarity to the query. Higher means more similar. */
  score: number;
}

/**
 * One vector per node. Row `i` of `vectors` belongs to `ids[i]`. Get one by training, or from `readEmbedding` or
 * `Embedding.from`, and do not change it. A row of zeros marks an untrained node, such as an isolated one, which has no
 * similar nodes and is never listed as one.
 */
export class Embedding implements EmbeddingData {
  /** The id of each row. */
  readonly ids: readonly string[];
  /** The vectors, as a row-major matrix of `ids.length` by `dimensions`. */
  readonly vectors: Float32Array;
  /** The length of each vector. */
  readonly dimensions: number;
  /**
   * The context vectors, in the same shape as `vectors`. They are present if `keepContext` was set, or if the method
   * scores edges with them.
   */
  readonly context?: Float32Array;
  /** Each node's type, if the graph had several types of node. */
  readonly types?: readonly string[];
  /** How the vectors were trained. It is absent if they came from a format that does not keep this record. */
  readonly training?: Training;
  readonly #index: IdIndex;

  /** @internal Trusts `data`; `Embedding.from` checks it. */
  constructor(data: EmbeddingData) {
    this.ids = data.ids;
    this.vectors = data.vectors;
    this.dimensions = data.dimensions;
    this.context = data.context;
    this.types = data.types;
    this.training = data.training;
    this.#index = new IdIndex(data.ids, data.types);
  }

  /**
   * Makes an embedding from a copy of your own vectors, or restores one that has been through `structuredClone`,
   * `postMessage` or IndexedDB.
   */
  static from(input: EmbeddingInput): Embedding {
    return new Embedding(checkEmbedding(input));
  }

  /** The ids of the nodes whose vectors are all zeros, because training never reached them. */
  get untrained(): string[] {
    return this.ids.filter((_, row) => isUntrained(this.vectors, this.dimensions, row));
  }

  /** Returns whether the node has a row. */
  has(id: NodeId): boolean {
    return this.#index.find(id) !== undefined;
  }

  /** Returns the node's row number. It throws `UNKNOWN_NODE` if there is no such node. */
  rowOf(id: NodeId): number {
    return this.#index.require(id);
  }

  /** Returns a copy of the node's vector. */
  get(id: NodeId): Float32Array {
    return this.#row(this.rowOf(id)).slice();
  }

  /**
   * Returns the similarity of two nodes, by default their cosine. Higher always means more similar. An untrained node
   * has a cosine of 0 with every node.
   */
  similarity(a: NodeId, b: NodeId, options?: SimilarityOptions): number {
    const { metric } = parseOptions("similarity", similaritySchema, options);
    return similarity(metric, this.#row(this.rowOf(a)), this.#row(this.rowOf(b)));
  }

  /**
   * Returns the nodes that are most similar to a query, best first. The query is an id, an array of ids (for the mean
   * of their vectors) or a vector as a typed array. The nodes of the query are left out of the result.
   */
  mostSimilar(
    query: NodeId | readonly NodeId[] | Float32Array | Float64Array,
    options?: MostSimilarOptions,
  ): Neighbor[] {
    const { k, metric, filter } = parseOptions("mostSimilar", mostSimilarSchema, options);
    const { vector, asked } = this.#resolve(query, metric === "cosine");
    if (norm(vector) === 0 && (asked.size > 0 || metric === "cosine")) return [];

    const { ids, types } = this;
    const eligible = (row: number) => !asked.has(row) && (!filter || filter(ids[row], types?.[row]));
    const best = nearestRows(metric, vector, this.vectors, k, eligible);
    return best.map(({ row, score }) => ({ id: ids[row], score }));
  }

  /**
   * Combines two nodes' vectors into features of the edge from `a` to `b`, for a classifier of your own. Both nodes
   * must be trained.
   */
  edgeVector(a: NodeId, b: NodeId, options?: EdgeVectorOptions): Float32Array {
    const { operator } = parseOptions("edgeVector", edgeVectorSchema, options);
    const [first, second] = [a, b].map((id) => {
      const row = this.rowOf(id);
      if (!isUntrained(this.vectors, this.dimensions, row)) return this.#row(row);
      throw new EmbeddingError("UNTRAINED_NODE", `edgeVector: ${show(id)} is untrained, so it has no vector to use.`);
    });
    return edgeVector(operator, first, second);
  }

  /**
   * Returns the mean or sum of the vectors of a set of nodes, such as a subgraph. Untrained nodes are left out, and the
   * result is all zeros if none is trained.
   */
  pool(ids: Iterable<NodeId>, options?: PoolOptions): Float32Array {
    const { method } = parseOptions("pool", poolSchema, options);
    const rows = new Set(isIterable(ids) ? Array.from(ids, (id) => this.rowOf(id)) : []);
    if (rows.size === 0) throw invalidInput("pool", "expected a list of one or more ids");
    const trained = [...rows].filter((row) => !isUntrained(this.vectors, this.dimensions, row)).sort((a, b) => a - b);
    const sum = new Float64Array(this.dimensions);
    for (const row of trained) {
      for (let i = 0; i < sum.length; i++) sum[i] += this.vectors[row * sum.length + i];
    }
    return Float32Array.from(sum, (value) => (method === "mean" ? value / Math.max(1, trained.length) : value));
  }

  #row(row: number): Float32Array {
    return this.vectors.subarray(row * this.dimensions, (row + 1) * this.dimensions);
  }

  /** Whether numbers in a plain array are meant as ids, even mistyped ones, and not as a vector. */
  #readsAsIds(numbers: number[]): boolean {
    if (numbers.every((id) => this.has(id))) return true;
    return numbers.every(Number.isInteger) && this.ids.some((id) => /^-?\d+$/.test(id));
  }

  #resolve(query: unknown, byDirection: boolean): { vector: Float32Array; asked: Set<number> } {
    const list = isId(query) ? [query] : (query as NodeId[]);
    if (!Array.isArray(list) && !ArrayBuffer.isView(list)) {
      throw invalidInput("mostSimilar", `expected an id, an array of ids or a vector, not ${show(query)}`);
    }
    const fits = list.length === this.dimensions && list.every(Number.isFinite);
    if (ArrayBuffer.isView(list) || (fits && !isId(query) && !this.#readsAsIds(list as number[]))) {
      if (!fits) throw invalidInput("mostSimilar", `a query vector must hold ${this.dimensions} finite numbers`);
      return { vector: Float32Array.from(list as number[]), asked: new Set() };
    }
    if (list.length === 0) throw invalidInput("mostSimilar", "the array of ids is empty");

    const asked = new Set(list.map((id) => this.rowOf(id)));
    const trained = [...asked].map((row) => this.#row(row)).filter((row) => norm(row) > 0);
    const vector = new Float32Array(this.dimensions);
    for (const row of trained) {
      const divisor = trained.length * (byDirection && trained.length > 1 ? norm(row) : 1);
      for (let i = 0; i < row.length; i++) vector[i] += row[i] / divisor;
    }
    return { vector, asked };
  }
}

/** An embedding that has just been trained, and so has a record of its training. */
export interface TrainedEmbedding extends Embedding {
  /** How the vectors were trained. */
  readonly training: Training;
}

/** Guards the functions that take an embedding. `call` names the function in the error. */
export function requireEmbedding(call: string, embedding: unknown): Embedding {
  if (embedding instanceof Embedding) return embedding;
  const hint = embedding instanceof Promise ? "Await it first." : "Train one, or make one with Embedding.from.";
  throw new EmbeddingError("INVALID_INPUT", `${call}: expected an Embedding, not ${show(embedding)}. ${hint}`);
}
