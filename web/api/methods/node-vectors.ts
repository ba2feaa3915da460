/** Lines up the caller's features and starting vectors with a graph's nodes. */

import { invalidInput } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import { matchNodes, type Nodes } from "../../graph/typed-ids.js";
import { gatherRows } from "../../model/alignment.js";
import { Embedding } from "../../model/embedding.js";
import { checkEmbedding, type EmbeddingData, type EmbeddingInput } from "../../model/embedding-data.js";
import type { Graph } from "../../model/graph.js";
import { isUntrained } from "../../model/similarity.js";
import type { Matrix } from "../../runtime/protocol.js";
import { attributeFeatures } from "./attributes.js";

/** Vectors for some nodes, with the node of each row. */
export interface NodeVectors {
  vectors: Matrix;
  nodes: Uint32Array;
}

const NO_ROWS: NodeVectors = { vectors: { dimensions: 0, values: new Float32Array() }, nodes: new Uint32Array() };
/** If a smaller fraction of the ids match the graph's, the matches are taken to be accidental. */
const MIN_OVERLAP = 0.1;
/** With this many columns or more, a row of zeros means a node without features. With fewer, it is a real value. */
const WIDE_DIMENSIONS = 16;

/** Checks `input`, and finds the position in `nodes` of each of its rows. `where` names the option in errors. */
function* matched(where: string, nodes: Nodes, input: EmbeddingInput) {
  const data = input instanceof Embedding ? input : checkEmbedding(input, where);
  const matches = yield* matchNodes(where, nodes, data);
  const count = matches.rows.reduce((sum, row) => sum + Number(row >= 0), 0);
  if (count === 0 || count < MIN_OVERLAP * Math.min(nodes.ids.length, data.ids.length)) {
    const some = ({ ids }: Nodes) => ids.slice(0, 3).map(show).join(", ");
    throw invalidInput(
      where,
      `${count === 0 ? "none" : `only ${count}`} of its ${data.ids.length} ids are nodes of the graph. Its ids begin ${some(data)}, and the graph's begin ${some(nodes)}. Give both the same ids`,
    );
  }
  return { data, ...matches };
}

/** The rows of `data` whose node is not -1. */
function* keptRows(
  where: string,
  { ids, vectors, dimensions }: EmbeddingData,
  nodes: Int32Array,
): Coroutine<NodeVectors> {
  const rows = Uint32Array.from(nodes.keys()).filter((row) => nodes[row] >= 0);
  const check = (start: number, end: number) => {
    for (let at = start; at < end; at++) {
      const row = vectors.subarray(rows[at] * dimensions, (rows[at] + 1) * dimensions);
      let zero = 0;
      for (let i = 0; i < dimensions; i++) zero += 0 * row[i];
      if (zero !== 0) {
        const problem = `the row of ${show(ids[rows[at]])} holds ${row.find((value) => !Number.isFinite(value))}`;
        throw invalidInput(where, `${problem}, not a finite number`);
      }
    }
  };
  yield* inSlices(rows.length, check, Math.ceil(2 ** 20 / dimensions));
  const values = yield* gatherRows(vectors, dimensions, rows);
  return { vectors: { dimensions, values }, nodes: rows.map((row) => nodes[row]) };
}

const withoutZeros = ({ vectors, dimensions }: EmbeddingData, nodes: Int32Array) =>
  nodes.map((node, row) => (isUntrained(vectors, dimensions, row) ? -1 : node));

/** Features that have been matched with a graph's nodes. Training on that graph takes them as they are. */
export class MatchedFeatures extends Embedding {
  constructor(
    data: EmbeddingData,
    readonly graph: Graph,
    /** The graph's nodes, and then those that only the features have. */
    readonly nodes: Nodes,
    /** The position in `nodes` of each row. */
    readonly rows: Int32Array,
  ) {
    super(data);
  }
}

export function* matchFeatures(call: string, graph: Graph, features: EmbeddingInput): Coroutine<MatchedFeatures> {
  if (features instanceof MatchedFeatures && features.graph === graph) return features;
  const { data, ...matches } = yield* matched(`${call}, features`, graph, features);
  const ids = [...graph.ids];
  const types = graph.types && [...graph.types];
  // If the features describe only one type of node, such as films, the nodes that they add get that type.
  const described = new Set(Array.from(matches.rows, (row) => graph.types?.[row]).filter((type) => type !== undefined));
  const rows = matches.rows.map((node, row) => {
    if (node >= 0) return node;
    types?.push(matches.types?.[row] ?? (described.size === 1 ? [...described][0] : ""));
    return ids.push(matches.ids[row]) - 1;
  });
  const nodes: Nodes = ids.length > graph.ids.length ? { ids, types, sides: graph.sides } : graph;
  return new MatchedFeatures(data, graph, nodes, rows);
}

/** `nodes` are as `matchFeatures` gives them. `names` are the attributes that were named. */
export function* alignFeatures(
  call: string,
  graph: Graph,
  features: EmbeddingInput | string | readonly string[] | undefined,
): Coroutine<{ nodes: Nodes; rows: NodeVectors; names?: readonly string[]; warnings: string[] }> {
  if (features === undefined) return { nodes: graph, rows: NO_ROWS, warnings: [] };
  if (typeof features === "string" || !("ids" in features)) {
    const names = [features].flat();
    return { nodes: graph, rows: yield* attributeFeatures(call, graph, names), names, warnings: [] };
  }
  const data = yield* matchFeatures(call, graph, features);
  const { nodes, rows } = data;
  const extra = nodes.ids.length - graph.ids.length;
  const warning = `Ids of the features that are not in the graph were added as nodes without edges: ${extra}, such as ${show(nodes.ids.at(-1))}.`;
  return {
    nodes,
    rows: yield* keptRows(
      `${call}, features`,
      data,
      data.dimensions < WIDE_DIMENSIONS ? rows : withoutZeros(data, rows),
    ),
    warnings: extra > 0 ? [warning] : [],
  };
}

/** Untrained rows, and those of nodes that are gone, are left out. */
export function* alignInitial(call: string, nodes: Nodes, initial: EmbeddingInput | undefined): Coroutine<NodeVectors> {
  if (initial === undefined) return NO_ROWS;
  const where = `${call}, initial`;
  const { data, rows } = yield* matched(where, nodes, initial);
  return yield* keptRows(where, data, withoutZeros(data, rows));
}
