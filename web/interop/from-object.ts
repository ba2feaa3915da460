/** Makes a graph of another library's nodes and edges. */

import { DECIMAL } from "../base/decimal.js";
import { isId } from "../base/ids.js";
import { InputError } from "../base/input-error.js";
import { listNames } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { type AnyRecord, isRecord } from "../base/values.js";
import { withIds } from "../graph/attributes.js";
import type { GraphData } from "../graph/data.js";
import { GraphRecords, type RecordOptions } from "../graph/records.js";
import { arrayOrEmpty, directionOf, fieldsOf, IF_MATRIX, type NodeLink, nodeLinkOf } from "./node-link.js";

/** `source` and `target` name the fields of an edge that hold its ends. */
type Options = RecordOptions & { source?: string | number; target?: string | number };

const ITEMS_PER_SLICE = 1 << 11;

/** graphology keeps attributes in `attributes`, the JSON Graph Format in `metadata`, and React Flow in `data`. */
function flatFieldsOf(item: AnyRecord): AnyRecord {
  const fields = fieldsOf(item);
  const inner = [fields.attributes, fields.metadata, fields.data].find(isRecord);
  return inner ? { ...fields, ...inner } : fields;
}

/** networkx writes a tuple as an array. */
function textOf(id: unknown): string | undefined {
  return isId(id) ? String(id) : Array.isArray(id) && id.every(isId) ? `(${id.join(", ")})` : undefined;
}

/** The field that identifies nodes. Where there is none, links give a node's position, as in d3's examples. */
function idFieldOf({ nodes, edges }: NodeLink): string | undefined {
  const [node, edge] = [nodes[0], edges[0]];
  if (!isRecord(node)) return undefined;
  const isByName = typeof (isRecord(edge) ? fieldsOf(edge).source : arrayOrEmpty(edge)[0]) === "string";
  return ["id", "key", ...(isByName ? ["name", "label"] : [])].find((field) => field in fieldsOf(node));
}

/** Edge `number` as an object, if it is given as `[source, target, weight or attributes]`. */
function edgeAt({ edges }: NodeLink, number: number): AnyRecord {
  const edge = edges[number];
  if (isRecord(edge)) return edge;
  const [source, target, third, ...rest] = arrayOrEmpty(edge);
  if (rest.length > 0)
    throw new InputError(`edge ${number} has more than a source, a target and a weight. ${IF_MATRIX}`, 0);
  return isRecord(third) ? { ...third, source, target } : { source, target, weight: third };
}

function endsOf(edge: AnyRecord, options: Options): unknown[] {
  const fields = fieldsOf(edge);
  const { source, target, from, to, Source, Target } = fields;
  return [
    options.source === undefined ? (source ?? from ?? Source) : fields[options.source],
    options.target === undefined ? (target ?? to ?? Target) : fields[options.target],
  ];
}

/** networkx lists edges in the order of their sources, and an undirected edge under the earlier of its nodes. */
function* areInNodeOrder(nodeLink: NodeLink, rowOf: (end: unknown) => number): Coroutine<boolean> {
  for (let number = 0, last = 0; number < nodeLink.edges.length; number++) {
    const [source, target] = endsOf(edgeAt(nodeLink, number), {}).map(rowOf);
    if (source < last || (target < source && !nodeLink.directed)) return false;
    last = source;
    if (number % ITEMS_PER_SLICE === 0) yield;
  }
  return true;
}

/** Whether the numbers at the ends of the edges are positions in `ids`, not ids. */
function* areEndsPositions(nodeLink: NodeLink, ids: readonly string[], records: GraphRecords, options: Options) {
  let [arePositions, areIds, areAlike] = [true, true, true];
  const check = (start: number, end: number) => {
    for (let number = start; number < end && arePositions; number++) {
      for (const node of endsOf(edgeAt(nodeLink, number), options)) {
        if (typeof node !== "number" || ids[node] === String(node)) continue;
        arePositions &&= node in ids;
        areIds &&= records.rowOf(String(node)) >= 0;
        areAlike = false;
      }
    }
  };
  yield* inSlices(nodeLink.edges.length, check, ITEMS_PER_SLICE);
  if (!arePositions || areAlike) return false;
  if (!areIds || nodeLink.writer === "networkx 1") return true;
  if (nodeLink.writer !== "networkx" || !(yield* areInNodeOrder(nodeLink, Number))) return false;
  if (!(yield* areInNodeOrder(nodeLink, (end) => records.rowOf(String(end))))) return true;
  records.notes.push('The links were read as ids. If networkx 1 wrote them they are positions: set "graph" to [].');
  return false;
}

export function* graphFromObject(input: unknown, options: Options): Coroutine<GraphData> {
  const nodeLink = nodeLinkOf(input);
  const { nodes, edges } = nodeLink;
  const idField = idFieldOf(nodeLink);
  const records = new GraphRecords(options);
  if (nodeLink.note) records.notes.push(nodeLink.note);
  const ids: string[] = [];
  const addNodes = (start: number, end: number) => {
    for (let row = start; row < end; row++) {
      const node = nodes[row];
      const id = textOf(isRecord(node) ? (idField ? fieldsOf(node)[idField] : row) : node);
      if (id === undefined)
        throw new InputError(`node ${row} has no ${idField ?? "id"} that is a string or a number`, 0);
      const fields = isRecord(node) ? Object.entries(flatFieldsOf(node)).filter(([name]) => name !== idField) : [];
      ids[records.node(id, fields)] = id;
    }
  };
  yield* inSlices(nodes.length, addNodes, ITEMS_PER_SLICE);

  const isByPosition = yield* areEndsPositions(nodeLink, ids, records, options);
  if (isByPosition && DECIMAL.test(ids[0]))
    records.notes.push("The links give the nodes' positions, from 0, not their ids.");
  let rows: Map<unknown, number> | undefined;
  /** An end is an id, a position, or the node itself, which is what d3-force leaves there. */
  const idOf = (end: unknown): string | undefined => {
    if (typeof end === "number" && isByPosition) return ids[end];
    if (!isRecord(end)) return textOf(end);
    if (idField || nodes.length === 0) return textOf(end[idField ?? "id"]);
    rows ??= new Map(nodes.map((node, row) => [node, row]));
    return ids[rows.get(end) ?? (end.index as number)];
  };
  const addEdges = (start: number, end: number) => {
    for (let number = start; number < end; number++) {
      const edge = edgeAt(nodeLink, number);
      const [source, target] = endsOf(edge, options).map(idOf);
      if (source === undefined || target === undefined) {
        const found = isRecord(edges[number]) ? `. Its fields are ${listNames(Object.keys(fieldsOf(edge)))}` : "";
        throw new InputError(`edge ${number} needs a source and a target${found}`, 0);
      }
      records.edge(source, target, Object.entries(flatFieldsOf(edge)), directionOf(edge), 0);
    }
  };
  yield* inSlices(edges.length, addEdges, ITEMS_PER_SLICE);

  const graph = yield* records.build(nodeLink.directed);
  return idField || options.idAttribute ? graph : yield* withIds(graph, options, ["name", "label"]);
}
