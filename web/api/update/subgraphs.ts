/** A subgraph's vector as that of a virtual node (Li et al. 2016), fitted among vectors that are already trained. */
import type { InferOutput } from "valibot";
import { invalidInput } from "../../base/errors.js";
import type { NodeId } from "../../base/ids.js";
import { type Coroutine, runAsync } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import { isIterable } from "../../base/values.js";
import { Embedding, type TrainedEmbedding } from "../../model/embedding.js";
import { Graph } from "../../model/graph.js";
import { isUntrained } from "../../model/similarity.js";
import { idsFor } from "../methods/whole-graphs.js";
import type { embedSubgraphsSchema } from "../options/update.js";
import { updateEmbedding } from "./update.js";

const CALL = "embedSubgraphs";

/** `graph` with a new last node for each subgraph, joined to its trained members by edges of the mean weight. */
function* withVirtualNodes(embedding: Embedding, graph: Graph, subgraphs: readonly NodeId[][]): Coroutine<Graph> {
  const isTrained = (id: NodeId) => !isUntrained(embedding.vectors, embedding.dimensions, embedding.rowOf(id));
  const [sources, targets] = [[graph.sources], [graph.targets]];
  for (const [index, ids] of subgraphs.entries()) {
    const members = Uint32Array.from(new Set(ids.filter(isTrained).map((id) => graph.rowOf(id))));
    const virtual = members.map(() => graph.ids.length + index);
    sources.push(virtual, ...(graph.directed ? [members] : []));
    targets.push(members, ...(graph.directed ? [virtual] : []));
    yield;
  }
  const edges = {
    sources: yield* concatArrays(Uint32Array, sources),
    targets: yield* concatArrays(Uint32Array, targets),
  };
  const usual = graph.weights?.reduce((mean, weight, edge) => mean + (weight - mean) / (edge + 1), 1) ?? 1;
  const added = new Float64Array(edges.sources.length - graph.sources.length).fill(usual);

  let prefix = "subgraph ";
  while ([graph, embedding].some(({ ids }) => ids.some((id) => id.startsWith(prefix)))) prefix += "'";
  return new Graph({
    ...edges,
    ids: [...graph.ids, ...subgraphs.map((_, index) => prefix + index)],
    weights: graph.weights && (yield* concatArrays(Float64Array, [graph.weights, added])),
    directed: graph.directed,
    origin: graph.origin,
  });
}

export async function embedSubgraphs(
  embedding: Embedding,
  graph: Graph,
  input: Iterable<Iterable<NodeId>>,
  { ids: names, ...options }: InferOutput<typeof embedSubgraphsSchema>,
): Promise<TrainedEmbedding> {
  const subgraphs = isIterable(input) ? Array.from(input, (ids) => (isIterable(ids) ? [...ids] : [])) : [];
  if (subgraphs.length === 0 || subgraphs.some((ids) => ids.length === 0)) {
    const expected = 'a list of subgraphs, each a list of one or more ids, such as [["a", "b"]]';
    throw invalidInput(CALL, `expected ${expected}`);
  }
  const ids = idsFor(CALL, subgraphs, names);
  const grown = await runAsync(withVirtualNodes(embedding, graph, subgraphs), options.signal);
  const { vectors, dimensions, training } = await updateEmbedding(CALL, embedding, grown, {
    ...options,
    freeze: true,
    dropMissing: false,
    snapshots: 1,
  });
  return new Embedding({
    ids,
    dimensions,
    vectors: vectors.slice(graph.ids.length * dimensions, grown.ids.length * dimensions),
    training: { ...training, method: "subgraphs", warnings: [] },
  }) as TrainedEmbedding;
}
