/** Finds the nodes and the edges in what graphology, Cytoscape, d3 and networkx hold or export. */

import { isId } from "../base/ids.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { type AnyRecord, isRecord } from "../base/values.js";
import { isSquareMatrix, isSymmetric } from "../graph/square-matrix.js";

export interface NodeLink {
  nodes: readonly unknown[];
  edges: readonly unknown[];
  /** The direction of the edges that do not state their own. */
  directed: boolean;
  /** networkx 1 gave the ends of links as positions. Its last releases wrote the same keys as later ones. */
  writer?: "networkx 1" | "networkx";
  note?: string;
}

export const IF_MATRIX = 'For a matrix, write { "matrix": […] }';

export const arrayOrEmpty = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Cytoscape keeps an element's fields in `data`. */
export function fieldsOf(item: AnyRecord): AnyRecord {
  return isRecord(item.data) && !("id" in item || "source" in item) ? item.data : item;
}

/** The direction that a graph or an edge states. */
export function directionOf({ directed, undirected }: AnyRecord): boolean | undefined {
  if (/^(true|false|1|0)$/i.test(String(directed))) return /^[t1]/i.test(String(directed));
  return undirected === true ? false : undefined;
}

function isSquare(rows: unknown[]): rows is number[][] {
  const isRow = (row: unknown) => arrayOrEmpty(row).length === rows.length && arrayOrEmpty(row).every(Number.isFinite);
  return rows.length > 0 && rows.every(isRow);
}

function fromMatrix(rows: number[][], names: unknown[], directed?: boolean): NodeLink {
  const nodes = names.length > 0 ? names : [...rows.keys()];
  if (nodes.length !== rows.length) throw new InputError(`there are ${nodes.length} nodes for ${rows.length} rows`, 0);
  const isWeighted = rows.some((row) => row.some((value) => value !== 0 && value !== 1));
  const end = (at: number) => (isRecord(nodes[at]) ? nodes[at] : String(nodes[at]));
  const edges = rows.flatMap((row, down) =>
    row.flatMap((value, across) => (value === 0 ? [] : [[end(down), end(across), isWeighted ? value : undefined]])),
  );
  return { nodes, edges, directed: directed ?? !isSymmetric(rows), note: "The numbers were read as a matrix." };
}

/** A matrix, Cytoscape's elements, or edges, perhaps below a header. */
function fromArray(items: unknown[], directed?: boolean): NodeLink {
  const isSquareOfNumbers = items.length > 2 && isSquare(items);
  if (isSquareOfNumbers && isSquareMatrix(items)) return fromMatrix(items, [], directed);
  const isNode = (item: unknown) => {
    if (!isRecord(item)) return false;
    if (item.group === "nodes" || item.group === "edges") return item.group === "nodes";
    return fieldsOf(item) !== item && !("source" in fieldsOf(item) && "target" in fieldsOf(item));
  };
  const hasHeader = /^(source,target|from,to)$/i.test(arrayOrEmpty(items[0]).slice(0, 2).filter(isId).join());
  return {
    nodes: items.filter(isNode),
    edges: items.slice(hasHeader ? 1 : 0).filter((item) => !isNode(item)),
    directed: directed ?? false,
    note: isSquareOfNumbers ? `The rows were read as edges. ${IF_MATRIX}.` : undefined,
  };
}

/** networkx's `adjacency_data`: a list of neighbours for each node. */
function fromAdjacency(nodes: unknown[], adjacency: unknown[]): AnyRecord[] {
  return adjacency.flatMap((neighbors, row) =>
    arrayOrEmpty(neighbors).map((link) => ({
      ...(link as AnyRecord),
      source: nodes[row],
      target: (link as AnyRecord | null)?.id,
    })),
  );
}

/** The JSON Graph Format keys its nodes by id. */
function nodesOf({ nodes, vertices }: AnyRecord): unknown[] {
  if (!isRecord(nodes)) return arrayOrEmpty(nodes ?? vertices);
  return Object.entries(nodes).map(([id, node]) => ({ ...(isRecord(node) && node), id }));
}

function writerOf(input: AnyRecord): NodeLink["writer"] {
  if (!("links" in input)) return undefined;
  return Array.isArray(input.graph) ? "networkx 1" : "multigraph" in input ? "networkx" : undefined;
}

const isBesideEdges = (key: string) => ["nodes", "attributes", "options"].includes(key);

export function nodeLinkOf(input: unknown, stated?: boolean): NodeLink {
  if (Array.isArray(input)) return fromArray(input, stated);
  if (isRecord(input)) {
    const method = ["export", "jsons", "elements"].find((name) => typeof input[name] === "function");
    if (method) return nodeLinkOf((input[method] as () => unknown)());

    const [directed, nodes, matrix] = [directionOf(input) ?? stated, nodesOf(input), arrayOrEmpty(input.matrix)];
    const edges = Array.isArray(input.adjacency) ? fromAdjacency(nodes, input.adjacency) : (input.links ?? input.edges);
    if (Array.isArray(edges) || (Array.isArray(input.nodes) && Object.keys(input).every(isBesideEdges))) {
      const type = isRecord(input.options) ? input.options.type : undefined;
      const isGraphology = isRecord(nodes[0]) && "key" in nodes[0] && !("id" in nodes[0]) && "edges" in input;
      const byDefault = type ? type !== "undirected" : isGraphology;
      return { nodes, edges: arrayOrEmpty(edges), directed: directed ?? byDefault, writer: writerOf(input) };
    }
    if (isSquare(matrix)) return fromMatrix(matrix, nodes, directed);
    const inner = input.elements ?? input.graph;
    if (inner && inner !== input) return nodeLinkOf(inner, directed);
  }
  const expected = "a graphology or Cytoscape graph, { nodes, links }, { nodes, edges }, a matrix or a list of edges";
  throw new InputError(`expected ${expected}, not ${show(input)}${isRecord(input) ? " without them" : ""}`, 0);
}
