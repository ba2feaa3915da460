/** Finds the nodes and the edges in what graphology, Cytoscape, d3 and networkx hold or export. */
import { show } from "./errors.js";
import { Fault } from "./fault.js";
import { isId } from "./ids.js";
import { isSquareMatrix, isSymmetric } from "./square.js";

export type Item = Record<string, unknown>;

export interface Lists {
  nodes: readonly unknown[];
  edges: readonly unknown[];
  /** The direction of the edges that do not state their own. */
  directed: boolean;
  /** networkx 1 gave the ends of links as positions. Its last releases wrote the same keys as later ones. */
  writer?: "networkx 1" | "networkx";
  note?: string;
}

export const IF_MATRIX = 'For a matrix, write { "matrix": […] }';

export const isItem = (value: unknown): value is Item =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Cytoscape keeps an element's fields in `data`. */
export function fieldsOf(item: Item): Item {
  return isItem(item.data) && !("id" in item || "source" in item) ? item.data : item;
}

/** The direction that a graph or an edge states. */
export function directionOf({ directed, undirected }: Item): boolean | undefined {
  if (/^(true|false|1|0)$/i.test(String(directed))) return /^[t1]/i.test(String(directed));
  return undirected === true ? false : undefined;
}

function isSquare(rows: unknown[]): rows is number[][] {
  const isRow = (row: unknown) => listOf(row).length === rows.length && listOf(row).every(Number.isFinite);
  return rows.length > 0 && rows.every(isRow);
}

function fromMatrix(rows: number[][], names: unknown[], directed?: boolean): Lists {
  const nodes = names.length > 0 ? names : [...rows.keys()];
  if (nodes.length !== rows.length) throw new Fault(`there are ${nodes.length} nodes for ${rows.length} rows`, 0);
  const isWeighted = rows.some((row) => row.some((value) => value !== 0 && value !== 1));
  const end = (at: number) => (isItem(nodes[at]) ? nodes[at] : String(nodes[at]));
  const edges = rows.flatMap((row, down) =>
    row.flatMap((value, across) => (value === 0 ? [] : [[end(down), end(across), isWeighted ? value : undefined]])),
  );
  return { nodes, edges, directed: directed ?? !isSymmetric(rows), note: "The numbers were read as a matrix." };
}

/** A matrix, Cytoscape's elements, or edges, perhaps below a header. */
function fromArray(items: unknown[], directed?: boolean): Lists {
  const isSquareOfNumbers = items.length > 2 && isSquare(items);
  if (isSquareOfNumbers && isSquareMatrix(items)) return fromMatrix(items, [], directed);
  const isNode = (item: unknown) => {
    if (!isItem(item)) return false;
    if (item.group === "nodes" || item.group === "edges") return item.group === "nodes";
    return fieldsOf(item) !== item && !("source" in fieldsOf(item) && "target" in fieldsOf(item));
  };
  const hasHeader = /^(source,target|from,to)$/i.test(listOf(items[0]).slice(0, 2).filter(isId).join());
  return {
    nodes: items.filter(isNode),
    edges: items.slice(hasHeader ? 1 : 0).filter((item) => !isNode(item)),
    directed: directed ?? false,
    note: isSquareOfNumbers ? `The rows were read as edges. ${IF_MATRIX}.` : undefined,
  };
}

/** networkx's `adjacency_data`: a list of neighbours for each node. */
function fromAdjacency(nodes: unknown[], adjacency: unknown[]): Item[] {
  return adjacency.flatMap((neighbors, row) =>
    listOf(neighbors).map((link) => ({ ...(link as Item), source: nodes[row], target: (link as Item | null)?.id })),
  );
}

/** The JSON Graph Format keys its nodes by id. */
function nodesOf({ nodes, vertices }: Item): unknown[] {
  if (!isItem(nodes)) return listOf(nodes ?? vertices);
  return Object.entries(nodes).map(([id, node]) => ({ ...(isItem(node) && node), id }));
}

function writerOf(input: Item): Lists["writer"] {
  if (!("links" in input)) return undefined;
  return Array.isArray(input.graph) ? "networkx 1" : "multigraph" in input ? "networkx" : undefined;
}

const isBesideEdges = (key: string) => ["nodes", "attributes", "options"].includes(key);

export function listsOf(input: unknown, stated?: boolean): Lists {
  if (Array.isArray(input)) return fromArray(input, stated);
  if (isItem(input)) {
    const method = ["export", "jsons", "elements"].find((name) => typeof input[name] === "function");
    if (method) return listsOf((input[method] as () => unknown)());

    const [directed, nodes, matrix] = [directionOf(input) ?? stated, nodesOf(input), listOf(input.matrix)];
    const edges = Array.isArray(input.adjacency) ? fromAdjacency(nodes, input.adjacency) : (input.links ?? input.edges);
    if (Array.isArray(edges) || (Array.isArray(input.nodes) && Object.keys(input).every(isBesideEdges))) {
      const type = isItem(input.options) ? input.options.type : undefined;
      const isGraphology = isItem(nodes[0]) && "key" in nodes[0] && !("id" in nodes[0]) && "edges" in input;
      const byDefault = type ? type !== "undirected" : isGraphology;
      return { nodes, edges: listOf(edges), directed: directed ?? byDefault, writer: writerOf(input) };
    }
    if (isSquare(matrix)) return fromMatrix(matrix, nodes, directed);
    const inner = input.elements ?? input.graph;
    if (inner && inner !== input) return listsOf(inner, directed);
  }
  const expected = "a graphology or Cytoscape graph, { nodes, links }, { nodes, edges }, a matrix or a list of edges";
  throw new Fault(`expected ${expected}, not ${show(input)}${isItem(input) ? " without them" : ""}`, 0);
}
