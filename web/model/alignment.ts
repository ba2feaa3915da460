/** Lines an embedding up with a graph, whatever the order of their rows and however each writes two-mode ids. */

import { EmbeddingError, invalidInput } from "../base/errors.js";
import { show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { Sides } from "../graph/data.js";
import { areUnnamed, fullId, matchNodes, type NodeMatches, type Nodes, prefixOf } from "../graph/typed-ids.js";
import { Embedding } from "./embedding.js";
import { Graph } from "./graph.js";

/** The types that the ids start with, if there are two: all that a word2vec file keeps of them. */
function typesInIds(ids: readonly string[]): string[] | undefined {
  const types = ids.map(prefixOf);
  return !types.includes("") && new Set(types).size === 2 ? types : undefined;
}

/** The embedding's names for the two sides of `graph`, which an array of edges calls "source" and "target". */
function embeddingSides(call: string, known: Nodes, embedding: Embedding, graph: Graph): Sides | undefined {
  const { sides, ids } = graph;
  const types = [...new Set(known.types)];
  if (!sides || types.length !== 2 || sides.every((side) => types.includes(side))) return sides;
  if (known.sides) return known.sides;
  // Nothing was recorded, so go by the ids that both have, or else by the first two rows, which the first edge gave.
  let agreement = 0;
  for (const [row, id] of ids.entries()) {
    if (!embedding.has(id)) continue;
    agreement += types.indexOf(known.types![embedding.rowOf(id)]) === sides.indexOf(graph.types![row]) ? 1 : -1;
  }
  if (agreement !== 0 || known.types![0] !== known.types![1])
    return agreement < 0 ? [types[1], types[0]] : [types[0], types[1]];
  const [own, other] = [sides, types].map((names) => names.map(show).join(" and "));
  const fix = "Give the graph the embedding's types, with the option sides or with its columns' names";
  throw invalidInput(call, `the graph's types are ${own}, and the embedding's ${other}. ${fix}`);
}

interface Alignment extends NodeMatches {
  /** The types of the embedding's own rows: those it records, or else those that its ids start with. */
  embeddingTypes?: readonly string[];
  sides?: Sides;
  /** How many of the graph's nodes the embedding has. */
  sharedCount: number;
}

/** The graph's nodes as the embedding knows them, matched by type and name. Errors start with `call`. */
export function* alignToEmbedding(call: string, graph: Graph, embedding: Embedding): Coroutine<Alignment> {
  function* matchWith(types: readonly string[] | undefined): Coroutine<Alignment> {
    const known = { ids: embedding.ids, types, sides: embedding.training?.sides };
    const sides = embeddingSides(call, known, embedding, graph);
    const matches = yield* matchNodes(call, known, graph, sides);
    const sharedCount = matches.rows.reduce((count, row) => count + Number(row >= 0), 0);
    return { ...matches, embeddingTypes: types, sides: sides ?? known.sides, sharedCount };
  }
  const alignment = yield* matchWith(embedding.types);
  const mayHaveLostTypes = alignment.sharedCount === 0 && graph.sides && !embedding.types;
  return mayHaveLostTypes ? yield* matchWith(typesInIds(embedding.ids)) : alignment;
}

/** The sentence that shows why a graph and an embedding share no node. */
export const exampleIds = (graph: Nodes, embedding: Nodes) =>
  `Its ids look like ${show(graph.ids[0])}, and the embedding's like ${show(embedding.ids[0])}`;

const haveSameRows = ({ ids }: Graph, embedding: Embedding) =>
  ids === embedding.ids || (ids.length === embedding.ids.length && ids.every((id, row) => id === embedding.ids[row]));

/**
 * Whether the graph and the embedding mean the same by their types. They do not if a table of nodes renamed some, or
 * if the sides are known only by position and one of them has its columns the other way round.
 */
function haveSameTypes(
  graph: Graph,
  embedding: Embedding,
  { types = [], embeddingTypes = types, sharedCount }: Alignment,
): boolean {
  const isByPosition = [graph.sides, embedding.training?.sides].some((sides) => sides && areUnnamed(sides));
  const known = new Set(embeddingTypes);
  return types.every((type) => known.has(type)) && (sharedCount > 0 || !isByPosition);
}

/** The embedding's row for each of the graph's nodes, or -1. Throws `UNKNOWN_NODE` if it has none of them. */
export function* embeddingRowsOf(call: string, graph: Graph, embedding: Embedding): Coroutine<Int32Array> {
  if (haveSameRows(graph, embedding)) return new Int32Array(graph.ids.length).map((_, row) => row);
  const alignment = yield* alignToEmbedding(call, graph, embedding);
  const { rows } = haveSameTypes(graph, embedding, alignment)
    ? alignment
    : yield* matchNodes(call, embedding, { ids: graph.ids });
  if (rows.length === 0 || rows.some((row) => row >= 0)) return rows;
  throw new EmbeddingError(
    "UNKNOWN_NODE",
    `${call}: no node of the graph has a vector. ${exampleIds(graph, embedding)}.`,
  );
}

/** The given `rows` of a row-major matrix, with zeros for each -1. It is `values` itself if those are all, in order. */
export function* gatherRows(
  values: Float32Array,
  dimensions: number,
  rows: Int32Array | Uint32Array,
): Coroutine<Float32Array> {
  if (rows.length * dimensions === values.length && rows.every((row, at) => row === at)) return values;
  const gathered = new Float32Array(rows.length * dimensions);
  const copy = (start: number, end: number) => {
    for (let at = start; at < end; at++) {
      if (rows[at] >= 0)
        gathered.set(values.subarray(rows[at] * dimensions, (rows[at] + 1) * dimensions), at * dimensions);
    }
  };
  yield* inSlices(rows.length, copy, Math.ceil(2 ** 19 / dimensions));
  return gathered;
}

/** The embedding's rows that are not among `rows`, in order. */
export function otherRows({ ids }: Embedding, rows: Int32Array): number[] {
  const isListed = new Uint8Array(ids.length);
  for (const row of rows) if (row >= 0) isListed[row] = 1;
  return [...ids.keys()].filter((row) => !isListed[row]);
}

/** Saved vectors and their graph, if any, over the same rows. A node that only one of them has is kept. */
export function* inSameRows(
  call: string,
  graph: Graph | undefined,
  embedding: Embedding,
): Coroutine<{ graph: Graph; embedding: Embedding }> {
  const { ids: saved, types, dimensions, training } = embedding;
  if (!graph) return { graph: Graph.fromArrays({ sources: [], targets: [], ids: saved, types }), embedding };
  if (haveSameRows(graph, embedding)) return { graph, embedding };
  const shared = yield* embeddingRowsOf(call, graph, embedding);
  const extra = otherRows(embedding, shared);
  const idOf = (row: number) => (types && graph.has(saved[row]) ? fullId(saved[row], types[row]) : saved[row]);
  const whole = extra.length > 0 ? new Graph({ ...graph, ids: [...graph.ids, ...extra.map(idOf)] }) : graph;
  const vectors = yield* gatherRows(embedding.vectors, dimensions, Int32Array.from([...shared, ...extra]));
  return { graph: whole, embedding: new Embedding({ ids: whole.ids, vectors, dimensions, training }) };
}
