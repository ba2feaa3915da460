import type { GraphOrigin } from "../graph/origin.js";
import { componentsOf } from "../graph/subgraphs.js";
import { type Graph, requireGraph } from "./graph.js";

/** What a graph holds, and what was done to the input on the way. Plain data that JSON can hold. */
export interface GraphDescription extends GraphOrigin {
  nodes: number;
  /** Distinct edges, self-loops included. */
  edges: number;
  directed: boolean;
  weighted: boolean;
  /** Distinct self-loops. The input listed `mergedSelfLoops` more. */
  selfLoops: number;
  /** Nodes without any edge. */
  isolated: number;
  /** Connected components, ignoring direction. An isolated node is one. */
  components: number;
  /** The number of nodes in the largest component. */
  largestComponent: number;
  /** How many nodes have each type, if the graph has types. */
  types?: Record<string, number>;
  /** The names of the node attributes. */
  attributes: string[];
}

function tally(values: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Counts what `graph` holds, and says what was assumed in reading it. */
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
