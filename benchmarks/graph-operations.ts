/** The operations of `Graph` beside the same work in graphology, on random graphs with ten edges per node. */
import { UndirectedGraph } from "graphology";
import { Graph } from "node2vec-wasm";
import { randomArrays, table } from "./support.js";

const isKept = (id: string) => id.charCodeAt(id.length - 1) % 2 === 0;
const BATCH = Array.from({ length: 100 }, (_, edge) => [`new ${edge}`, String(edge)]);

/** As graphology-operators' `subgraph`. */
function peerSubgraph(peer: UndirectedGraph, ids: Set<string>): UndirectedGraph {
  const part = peer.nullCopy();
  for (const id of ids) part.addNode(id, peer.getNodeAttributes(id));
  peer.forEachEdge((key, attributes, source, target) => {
    if (ids.has(source) && ids.has(target)) part.addEdgeWithKey(key, source, target, attributes);
  });
  return part;
}

const OPERATIONS: Record<
  string,
  [ours: (graph: Graph) => unknown, theirs: (peer: UndirectedGraph, ids: readonly string[]) => unknown]
> = {
  "`neighbors` of every node": [
    (graph) => graph.ids.reduce((sum, id) => sum + graph.neighbors(id).length, 0),
    (peer, ids) => ids.reduce((sum, id) => sum + peer.neighbors(id).length, 0),
  ],
  "`degree` of every node": [
    (graph) => graph.ids.reduce((sum, id) => sum + graph.degree(id), 0),
    (peer, ids) => ids.reduce((sum, id) => sum + peer.degree(id), 0),
  ],
  "`filterEdges`": [
    (graph) => graph.filterEdges(({ target }) => isKept(target)),
    (peer) => {
      const part = peer.emptyCopy();
      peer.forEachEdge((key, attributes, source, target) => {
        if (isKept(target)) part.addEdgeWithKey(key, source, target, attributes);
      });
    },
  ],
  "`subgraph`": [(graph) => graph.subgraph(isKept), (peer) => peerSubgraph(peer, new Set(peer.filterNodes(isKept)))],
  "`largestComponent`": [
    (graph) => graph.largestComponent(),
    (peer, ids) => {
      // A random graph this dense is connected, so one search finds it.
      const found = new Set([ids[0]]);
      for (const id of found) peer.forEachNeighbor(id, (other) => void found.add(other));
      peerSubgraph(peer, found);
    },
  ],
  "`withEdges`, of 100": [
    (graph) => graph.withEdges(BATCH),
    (peer) => {
      const grown = peer.copy();
      for (const [source, target] of BATCH) grown.mergeEdge(source, target);
    },
  ],
};

/** The best of several runs, so what a first call builds is left out, as is building graphology's graph. */
function milliseconds(run: () => unknown): number {
  let best = Infinity;
  for (let runs = 0, spent = 0; runs < 2 || (runs < 20 && spent < 100); runs++) {
    const started = performance.now();
    run();
    best = Math.min(best, performance.now() - started);
    spent += performance.now() - started;
  }
  return best;
}

export function graphOperations(): void {
  const [small, large] = [10_000, 100_000].map((nodes) => Graph.fromArrays(randomArrays(nodes, 10 * nodes)));
  const peer = new UndirectedGraph();
  for (const [edge, source] of small.sources.entries())
    peer.mergeEdge(small.ids[source], small.ids[small.targets[edge]]);
  const row = table("Milliseconds", "100,000 edges", "graphology", "1,000,000 edges");
  for (const [name, [ours, theirs]] of Object.entries(OPERATIONS)) {
    row(name, ...[() => ours(small), () => theirs(peer, small.ids), () => ours(large)].map(milliseconds));
  }
}
