import { EmbeddingError, invalidInput } from "../base/errors.js";
import { IdIndex, type NodeId } from "../base/ids.js";
import { asGraphError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { runSync } from "../base/scheduler.js";
import { isIterable } from "../base/values.js";
import { Adjacency } from "../graph/adjacency.js";
import { withIds, withTypes } from "../graph/attributes.js";
import { copyGraph, isGraphData } from "../graph/copy.js";
import type { Attributes, GraphData } from "../graph/data.js";
import { type Edge, graphFromEdges, withEdgeList, withGraph } from "../graph/edge-lists.js";
import { graphFromArrays } from "../graph/from-arrays.js";
import type { GraphOrigin } from "../graph/origin.js";
import { keepEdges, keepNodes, largestComponent } from "../graph/subgraphs.js";
import { graphFromObject } from "../interop/from-object.js";
import { type FromRowsOptions, fromRowsSchema, type Rows } from "../options/files.js";
import {
  type DegreeOptions,
  type Direction,
  degreeSchema,
  type FromEdgesOptions,
  type FromOptions,
  fromArraysSchema,
  fromEdgesSchema,
  fromSchema,
  type GraphArrays,
  type NeighborsOptions,
  neighborsSchema,
} from "../options/graph.js";
import { parseOptions } from "../options/schema.js";
import { graphFromRows } from "../tables/from-rows.js";

export type { Edge };

/** Checking options by their schema costs more than a look-up, so plainly valid ones skip it. */
function directionIn(
  call: string,
  schema: typeof degreeSchema | typeof neighborsSchema,
  options?: DegreeOptions,
): Direction {
  if (options === undefined) return schema.entries.direction.default;
  const direction = options?.direction;
  const isValid =
    (direction === "out" || direction === "in" || direction === "both") && Object.keys(options).length === 1;
  return isValid ? direction : parseOptions(call, schema, options).direction;
}

/**
 * A graph with distinct edges between numbered nodes. Node `i` has the id `ids[i]`, and nodes are in order of first
 * appearance. Get one from `readGraph` or a `Graph.from` method, and do not change it: the methods that alter a graph
 * return a new one.
 */
export class Graph implements GraphData {
  /** The id of each node. */
  readonly ids: readonly string[];
  /** The source of each edge, as an index into `ids`. */
  readonly sources: Uint32Array;
  /** The target of each edge, as an index into `ids`. */
  readonly targets: Uint32Array;
  /** The weight of each edge, which is positive and finite. It is absent if the graph is unweighted. */
  readonly weights?: Float64Array;
  /** Whether edges lead only from source to target. */
  readonly directed: boolean;
  /** Each node's type, if the graph has several types of node. */
  readonly types?: readonly string[];
  /** In a bipartite graph, the type of the sources and the type of the targets. */
  readonly sides?: readonly [string, string];
  /** The node attributes as columns: `attributes[name][i]` belongs to node `i`. */
  readonly attributes: Attributes;
  /** How the input was read, and what was merged or assumed. */
  readonly origin: GraphOrigin;
  readonly #index: IdIndex;
  #adjacency: Adjacency | undefined;

  /** @internal `data` must come from a `GraphBuilder` or obey its rules. */
  constructor(data: GraphData) {
    this.ids = data.ids;
    this.sources = data.sources;
    this.targets = data.targets;
    this.weights = data.weights;
    this.directed = data.directed;
    this.types = data.types;
    this.sides = data.sides;
    this.attributes = data.attributes ?? {};
    this.origin = data.origin;
    this.#index = new IdIndex(data.ids, data.types);
  }

  /** Makes a graph from a list of `[source, target]` or `[source, target, weight]` edges. */
  static fromEdges(edges: Iterable<Edge>, options?: FromEdgesOptions): Graph {
    return new Graph(graphFromEdges(edges, parseOptions("Graph.fromEdges", fromEdgesSchema, options)));
  }

  /** Makes a graph from arrays of node indices. The arrays are copied. */
  static fromArrays(arrays: GraphArrays): Graph {
    return new Graph(graphFromArrays(parseOptions("Graph.fromArrays", fromArraysSchema, arrays), "Graph.fromArrays"));
  }

  /**
   * Makes a graph with one edge per row object, as a database query or an Arrow table gives them. The roles of the
   * columns are detected as they are in a file.
   */
  static fromRows(rows: Rows, options?: FromRowsOptions): Graph {
    return new Graph(runSync(graphFromRows(rows, parseOptions("Graph.fromRows", fromRowsSchema, options))));
  }

  /**
   * Copies a graph from graphology or Cytoscape (an instance or its export), or from d3's `{ nodes, links }`, before or
   * after d3-force has run. The ids are the ones that library uses. It also restores a `Graph` that has been through
   * `structuredClone`, `postMessage` or IndexedDB.
   */
  static from(input: object, options?: FromOptions): Graph {
    const resolved = parseOptions("Graph.from", fromSchema, options);
    if (input instanceof Graph && options === undefined) return input;
    try {
      const isCopy = isGraphData(input);
      const given = isCopy ? copyGraph(input, resolved) : runSync(graphFromObject(input, resolved));
      const graph = runSync(withIds(given, resolved, []));
      return new Graph(isCopy && options === undefined ? graph : runSync(withTypes(graph, resolved)));
    } catch (error) {
      throw asGraphError("Graph.from", error);
    }
  }

  /** Returns whether the graph has this node. */
  has(id: NodeId): boolean {
    return this.#index.find(id) !== undefined;
  }

  /** Returns the node's index in `ids`. It throws `UNKNOWN_NODE` if there is no such node. */
  rowOf(id: NodeId): number {
    return this.#index.require(id);
  }

  /** Returns the ids of the node's neighbours, each once, in the order of the edges. */
  neighbors(id: NodeId, options?: NeighborsOptions): string[] {
    this.#adjacency ??= new Adjacency(this);
    return this.#adjacency.neighbors(this.#index.require(id), directionIn("neighbors", neighborsSchema, options));
  }

  /**
   * Returns the number of edges at the node, whatever their weights. A self-loop counts twice when both directions are
   * counted.
   */
  degree(id: NodeId, options?: DegreeOptions): number {
    this.#adjacency ??= new Adjacency(this);
    return this.#adjacency.degree(this.#index.require(id), directionIn("degree", degreeSchema, options));
  }

  /**
   * Returns a graph with all the nodes, and only the edges for which `keep` returns true. In an unweighted graph, each
   * edge's weight is 1.
   */
  filterEdges(keep: (edge: { source: string; target: string; weight: number }) => unknown): Graph {
    if (typeof keep !== "function") {
      throw invalidInput("filterEdges", `expected a function of an edge, not ${show(keep)}`);
    }
    const { ids, sources, targets, weights } = this;
    const passes = (edge: number) =>
      keep({ source: ids[sources[edge]], target: ids[targets[edge]], weight: weights ? weights[edge] : 1 });
    return new Graph(keepEdges(this, passes));
  }

  /**
   * Returns a graph with the listed nodes, or those that pass a test, and the edges between them. The nodes keep their
   * order.
   */
  subgraph(nodes: Iterable<NodeId> | ((id: string, type: string | undefined) => unknown)): Graph {
    const { ids, types } = this;
    const isKept = new Uint8Array(ids.length);
    if (typeof nodes === "function") {
      for (let row = 0; row < ids.length; row++) isKept[row] = nodes(ids[row], types?.[row]) ? 1 : 0;
    } else if (isIterable(nodes)) {
      for (const id of nodes) isKept[this.rowOf(id)] = 1;
    } else {
      const expected = "a list of ids or a function of an id";
      throw invalidInput("subgraph", `expected ${expected}, not ${show(nodes)}`);
    }
    return new Graph(keepNodes(this, isKept));
  }

  /** Returns the connected component that has the most nodes, ignoring edge direction. */
  largestComponent(): Graph {
    return new Graph(largestComponent(this));
  }

  /**
   * Returns a graph with more edges, taken from a list or from another graph. Existing nodes keep their ids and
   * indices, and new ones follow them.
   */
  withEdges(edges: Iterable<Edge> | Graph): Graph {
    return new Graph(edges instanceof Graph ? withGraph(this, edges) : withEdgeList(this, edges));
  }
}

/** Guards the functions that take a graph. `call` names the function in the error. */
export function requireGraph(call: string, graph: unknown): Graph {
  if (graph instanceof Graph) return graph;
  const hint = graph instanceof Promise ? "Await it first." : "Make one with readGraph, Graph.fromEdges or Graph.from.";
  throw new EmbeddingError("INVALID_GRAPH", `${call}: expected a Graph, not ${show(graph)}. ${hint}`);
}
