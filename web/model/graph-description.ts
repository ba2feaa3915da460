import type { GraphOrigin } from "../graph/origin.js";
import { componentsOf } from "../graph/subgraphs.js";
import { type Graph, requireGraph } from "./graph.js";

/** The result of `describeGraph`. It is plain data that JSON can hold. */
export interface GraphDescription extends GraphOrigin {
  /** The number of nodes. */
  nodes: number;
  /** The number of distinct edges, including self-loops. */
  edges: number;
  /** Whether edges lead only from source to target. */
  directed: boolean;
  /** Whether the edges have weights. */
  weighted: boolean;
  /** The number of distinct self-loops. */
  selfLoops: number;
  /** The number of nodes without any edge. */
  isolated: number;
  /** The number of connected components, ignoring edge direction. An isolated node counts as one. */
  components: number;
  /** The number of nodes in the largest component. */
  largestComponent: number;
  /** The number of nodes of each type, if the graph has types. */
  types?: Record<string, number>;
  /** The names of the node attributes. */
  attributes: string[];
}

function tally(values: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Counts the nodes, edges and components of a graph, and reports what was assumed in reading it. */
export function describeGraph(graph: Graph): GraphDescription {
  const { ids, sources, targets, weights, directed, types, attributes, origin } = requireGraph("describeGraph", graph);
  const hasEdge = new Uint8Array(ids.length);
  let selfLoops = 0;
  for (let edge = 0; edge < sources.length; edge++) {
    hasEdge[sources[edge]] = hasEdge[targets[edge]] = 1;
    if (sources[edge] === targets[edge]) selfLoops++;
  }
  const sizes = componentsOf(graph).sizes.filter((size) => size > 0);
  return {
    nodes: ids.length,
    edges: sources.length,
    directed,
    weighted: weights !== undefined,
    selfLoops,
    isolated: hasEdge.reduce((count, has) => count - has, ids.length),
    components: sizes.length,
    largestComponent: sizes.reduce((largest, size) => Math.max(largest, size), 0),
    ...(types && { types: tally(types) }),
    attributes: Object.keys(attributes),
    ...structuredClone(origin),
  };
}
