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
import { type GraphArrays, graphFromArrays } from "../graph/from-arrays.js";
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

/** Distinct edges between numbered nodes. Node `i` is `ids[i]`, in order of first appearance. Treat it as read-only. */
export class Graph implements GraphData {
  readonly ids: readonly string[];
  readonly sources: Uint32Array;
  readonly targets: Uint32Array;
  /** Positive and finite; absent when the graph is unweighted. */
  readonly weights?: Float64Array;
  readonly directed: boolean;
  /** Each node's type, where the graph has several kinds of node. */
  readonly types?: readonly string[];
  /** In two-mode data, the type of the sources and that of the targets. */
  readonly sides?: readonly [string, string];
  /** Node attributes as columns: `attributes[name][i]` belongs to node `i`. */
  readonly attributes: Attributes;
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

  /** A graph of `[source, target]` or `[source, target, weight]` edges. */
  static fromEdges(edges: Iterable<Edge>, options?: FromEdgesOptions): Graph {
    return new Graph(graphFromEdges(edges, parseOptions("Graph.fromEdges", fromEdgesSchema, options)));
  }

  /** A graph of numbered nodes. The arrays are copied. */
  static fromArrays(arrays: GraphArrays): Graph {
    return new Graph(graphFromArrays(parseOptions("Graph.fromArrays", fromArraysSchema, arrays), "Graph.fromArrays"));
  }

  /**
   * A graph with an edge for each row object, as a database, DuckDB or an Arrow table gives them. The columns get their
   * roles as those of a file do.
   */
  static fromRows(rows: Rows, options?: FromRowsOptions): Graph {
    return new Graph(runSync(graphFromRows(rows, parseOptions("Graph.fromRows", fromRowsSchema, options))));
  }

  /**
   * A copy of a graphology or Cytoscape graph or its export, or of d3's nodes and links, before or after d3-force has
   * run. The ids are the ones that the library uses. It also takes a `Graph`, and revives one that went through
   * `postMessage` or IndexedDB.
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

  has(id: NodeId): boolean {
    return this.#index.find(id) !== undefined;
  }

  /** The row of `id`. Throws `UNKNOWN_NODE` if there is none. */
  rowOf(id: NodeId): number {
    return this.#index.require(id);
  }

  /** The nodes that `id` has an edge to, each once, in the order of the edges. */
  neighbors(id: NodeId, options?: NeighborsOptions): string[] {
    this.#adjacency ??= new Adjacency(this);
    return this.#adjacency.neighbors(this.#index.require(id), directionIn("neighbors", neighborsSchema, options));
  }

  /** How many edges end at `id`, whatever their weights. A self-loop ends there twice. */
  degree(id: NodeId, options?: DegreeOptions): number {
    this.#adjacency ??= new Adjacency(this);
    return this.#adjacency.degree(this.#index.require(id), directionIn("degree", degreeSchema, options));
  }

  /** Every node, and the edges that pass `keep`. In an unweighted graph each weighs 1. */
  filterEdges(keep: (edge: { source: string; target: string; weight: number }) => unknown): Graph {
    if (typeof keep !== "function") {
      throw invalidInput("filterEdges", `expected a function of an edge, not ${show(keep)}`);
    }
    const { ids, sources, targets, weights } = this;
    const passes = (edge: number) =>
      keep({ source: ids[sources[edge]], target: ids[targets[edge]], weight: weights ? weights[edge] : 1 });
    return new Graph(keepEdges(this, passes));
  }

  /** The listed nodes, or those that pass a test, in this graph's order, with the edges between them. */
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

  /** The connected component with the most nodes, ignoring direction. */
  largestComponent(): Graph {
    return new Graph(largestComponent(this));
  }

  /** This graph with more edges, from a list or another graph. Old nodes keep their ids and rows, and new ones follow. */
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
