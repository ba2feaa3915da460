/** Lines up the caller's features and starting vectors with a graph's nodes. */
import { Embedding } from "../../model/embedding.js";
import { checkEmbedding, type EmbeddingData, type EmbeddingInput } from "../../model/embedding-data.js";
import { EmbeddingError, show } from "../../model/errors.js";
import type { Graph } from "../../model/graph.js";
import { matchNodes, type Nodes } from "../../model/graph-ids.js";
import { isUntrained } from "../../model/similarity.js";
import { inSlices, type Steps } from "../../model/steps.js";
import type { Matrix } from "../../runtime/protocol.js";
import { attributeFeatures } from "./attributes.js";

/** Vectors for some nodes, with the node of each row. */
export interface NodeRows {
  vectors: Matrix;
  nodes: Uint32Array;
}

const NO_ROWS: NodeRows = { vectors: { dimensions: 0, values: new Float32Array() }, nodes: new Uint32Array() };
/** Ids that agree less often than this do so by accident. */
const LEAST_OVERLAP = 0.1;
/** In features this wide, a row of zeros is an empty text or an untrained node. In narrower ones it is a value. */
const WIDE = 16;

/** `input`, checked, with where each of its rows is among `nodes`. `where` names the option in errors. */
function* matched(where: string, nodes: Nodes, input: EmbeddingInput) {
  const data = input instanceof Embedding ? input : checkEmbedding(input, where);
  const matches = yield* matchNodes(where, nodes, data);
  const count = matches.rows.reduce((sum, row) => sum + Number(row >= 0), 0);
  if (count === 0 || count < LEAST_OVERLAP * Math.min(nodes.ids.length, data.ids.length)) {
    const some = ({ ids }: Nodes) => ids.slice(0, 3).map(show).join(", ");
    throw new EmbeddingError(
      "INVALID_INPUT",
      `${where}: ${count === 0 ? "none" : `only ${count}`} of its ${data.ids.length} ids are nodes of the graph. Its ids begin ${some(data)}, and the graph's begin ${some(nodes)}. Give both the same ids.`,
    );
  }
  return { data, ...matches };
}

/** The rows of `data` whose node is not -1. */
function* keptRows(where: string, { ids, vectors, dimensions }: EmbeddingData, nodes: Int32Array): Steps<NodeRows> {
  const rows = Uint32Array.from(nodes.keys()).filter((row) => nodes[row] >= 0);
  const values = rows.length === nodes.length ? vectors : new Float32Array(rows.length * dimensions);
  const copy = (start: number, end: number) => {
    for (let at = start; at < end; at++) {
      const row = vectors.subarray(rows[at] * dimensions, (rows[at] + 1) * dimensions);
      let zero = 0;
      for (let i = 0; i < dimensions; i++) zero += 0 * row[i];
      if (zero !== 0) {
        const problem = `the row of ${show(ids[rows[at]])} holds ${row.find((value) => !Number.isFinite(value))}`;
        throw new EmbeddingError("INVALID_INPUT", `${where}: ${problem}, not a finite number.`);
      }
      if (values !== vectors) values.set(row, at * dimensions);
    }
  };
  yield* inSlices(rows.length, copy, Math.ceil(2 ** 20 / dimensions));
  return { vectors: { dimensions, values }, nodes: rows.map((row) => nodes[row]) };
}

const withoutZeros = ({ vectors, dimensions }: EmbeddingData, nodes: Int32Array) =>
  nodes.map((node, row) => (isUntrained(vectors, dimensions, row) ? -1 : node));

/** `nodes` are the graph's, and then those that only the features have. `rows` has the node of each row of `data`. */
export function* addFeatureNodes(call: string, graph: Graph, features: EmbeddingInput) {
  const { data, ...matches } = yield* matched(`${call}, features`, graph, features);
  const ids = [...graph.ids];
  const types = graph.types && [...graph.types];
  // Features that describe one type of node, such as films, lend it to the nodes that only they have.
  const described = new Set(Array.from(matches.rows, (row) => graph.types?.[row]).filter((type) => type !== undefined));
  const rows = matches.rows.map((node, row) => {
    if (node >= 0) return node;
    types?.push(matches.types?.[row] ?? (described.size === 1 ? [...described][0] : ""));
    return ids.push(matches.ids[row]) - 1;
  });
  const nodes: Nodes = ids.length > graph.ids.length ? { ids, types, sides: graph.sides } : graph;
  return { data, nodes, rows };
}

/** `nodes` are as `addFeatureNodes` gives them. `names` are the attributes that were named. */
export function* alignFeatures(
  call: string,
  graph: Graph,
  features: EmbeddingInput | string | readonly string[] | undefined,
): Steps<{ nodes: Nodes; rows: NodeRows; names?: readonly string[]; warnings: string[] }> {
  if (features === undefined) return { nodes: graph, rows: NO_ROWS, warnings: [] };
  if (typeof features === "string" || !("ids" in features)) {
    const names = [features].flat();
    return { nodes: graph, rows: yield* attributeFeatures(call, graph, names), names, warnings: [] };
  }
  const { data, nodes, rows } = yield* addFeatureNodes(call, graph, features);
  const extra = nodes.ids.length - graph.ids.length;
  const warning = `Ids of the features that are not in the graph were added as nodes without edges: ${extra}, such as ${show(nodes.ids.at(-1))}.`;
  return {
    nodes,
    rows: yield* keptRows(`${call}, features`, data, data.dimensions < WIDE ? rows : withoutZeros(data, rows)),
    warnings: extra > 0 ? [warning] : [],
  };
}

/** Untrained rows, and those of nodes that are gone, are left out. */
export function* alignInitial(call: string, nodes: Nodes, initial: EmbeddingInput | undefined): Steps<NodeRows> {
  if (initial === undefined) return NO_ROWS;
  const where = `${call}, initial`;
  const { data, rows } = yield* matched(where, nodes, initial);
  return yield* keptRows(where, data, withoutZeros(data, rows));
}
