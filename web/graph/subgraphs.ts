/** Parts of a graph. Each takes time linear in the graph, and shares with it whatever it does not change. */
import type { EdgeArrays, GraphData } from "./data.js";

/** The edges whose numbers are listed. */
function edgesAt({ sources, targets, weights }: EdgeArrays, edges: Uint32Array): EdgeArrays {
  const { length } = edges;
  const part = {
    sources: new Uint32Array(length),
    targets: new Uint32Array(length),
    weights: weights && new Float64Array(length),
  };
  for (let at = 0; at < length; at++) {
    part.sources[at] = sources[edges[at]];
    part.targets[at] = targets[edges[at]];
    if (weights) part.weights![at] = weights[edges[at]];
  }
  return part;
}

/** Every node, and the edges whose number passes `keeps`. */
export function keepEdges(graph: GraphData, keeps: (edge: number) => unknown): GraphData {
  const edges = new Uint32Array(graph.sources.length);
  let count = 0;
  for (let edge = 0; edge < edges.length; edge++) if (keeps(edge)) edges[count++] = edge;
  return { ...graph, ...edgesAt(graph, edges.subarray(0, count)) };
}

/** The nodes that `isKept` marks, in their order, and the edges between them. */
export function keepNodes(graph: GraphData, isKept: Uint8Array): GraphData {
  const kept: number[] = [];
  const rows = new Uint32Array(isKept.length);
  for (let row = 0; row < rows.length; row++) if (isKept[row]) rows[row] = kept.push(row) - 1;
  const part = keepEdges(graph, (edge) => isKept[graph.sources[edge]] & isKept[graph.targets[edge]]);
  const { sources, targets } = part;
  for (let edge = 0; edge < sources.length; edge++) {
    sources[edge] = rows[sources[edge]];
    targets[edge] = rows[targets[edge]];
  }
  const pick = <T>(column: readonly T[]) => kept.map((row) => column[row]);
  const columns = Object.entries(graph.attributes ?? {}).map(([name, column]) => [name, pick(column)]);
  return {
    ...part,
    ids: pick(graph.ids),
    types: graph.types && pick(graph.types),
    attributes: Object.fromEntries(columns),
  };
}

/** Union-find, ignoring direction: the root of each node's component, and each component's size at its root. */
export function componentsOf({ ids, sources, targets }: GraphData): { roots: Uint32Array; sizes: Uint32Array } {
  const parents = new Uint32Array(ids.length).map((_, row) => row);
  const sizes = new Uint32Array(ids.length).fill(1);
  const rootOf = (row: number) => {
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  };
  for (let edge = 0; edge < sources.length; edge++) {
    const a = rootOf(sources[edge]);
    const b = rootOf(targets[edge]);
    if (a === b) continue;
    const larger = sizes[a] >= sizes[b] ? a : b;
    sizes[larger] = sizes[a] + sizes[b];
    sizes[a + b - larger] = 0;
    parents[a + b - larger] = larger;
  }
  return { roots: parents.map(rootOf), sizes };
}

/** A tie goes to the component with the earliest node. */
export function largestComponent(graph: GraphData): GraphData {
  const { roots, sizes } = componentsOf(graph);
  const largest = roots.reduce((best, root) => (sizes[root] > sizes[best] ? root : best), roots[0]);
  return keepNodes(
    graph,
    new Uint8Array(roots.length).map((_, row) => Number(roots[row] === largest)),
  );
}
