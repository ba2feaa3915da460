/** The public calls that train by a method of the registry. */

import { fingerprintEdges } from "../model/edge-fingerprint.js";
import type { TrainedEmbedding } from "../model/embedding.js";
import type { MethodName } from "../model/embedding-data.js";
import { type Graph, requireGraph } from "../model/graph.js";
import { parseOptions } from "../options/schema.js";
import type { CleoraOptions } from "./methods/cleora.js";
import type { BaseName } from "./methods/harp.js";
import type { LineOptions } from "./methods/line.js";
import type { Method as AnyMethod } from "./methods/method.js";
import { chooseMethod, type EmbedOptions, METHODS } from "./methods/registry.js";
import { type EmbedGraphsOptions, embedGraphsSchema } from "./options/graphs.js";
import type { DeepwalkOptions, Node2vecOptions } from "./options/training.js";

function withEdgeFingerprint(graph: Graph, embedding: TrainedEmbedding): TrainedEmbedding {
  embedding.training.edges = fingerprintEdges(graph);
  return embedding;
}

/**
 * Trains one vector per node with the method that `options.method` names, which is node2vec by default. The other
 * options are that method's, and an option of another method is an error.
 */
export async function embed<Method extends MethodName = "node2vec", Base extends BaseName = "node2vec">(
  graph: Graph,
  options?: EmbedOptions<Method, Base>,
): Promise<TrainedEmbedding> {
  requireGraph("embed", graph);
  const { schema, train } = chooseMethod("embed", options);
  const { method, ...rest } = parseOptions("embed", schema, options);
  return withEdgeFingerprint(graph, await train(method, graph, rest, { ...options }));
}

async function embedBy(name: MethodName, graph: Graph, options?: object): Promise<TrainedEmbedding> {
  const { schema, train }: AnyMethod = METHODS[name];
  requireGraph(name, graph);
  return withEdgeFingerprint(graph, await train(name, graph, parseOptions(name, schema, options), { ...options }));
}

/**
 * Trains one vector per node with node2vec (Grover and Leskovec 2016), which runs skip-gram on random walks that `p`
 * and `q` bias. Unless you set `walksPerNode` or `epochs`, the amount of training is adjusted to the graph. A graph
 * that is too dense and evenly weighted for walks to learn from is refused: use `cleora` for it.
 */
export function node2vec(graph: Graph, options?: Node2vecOptions): Promise<TrainedEmbedding> {
  return embedBy("node2vec", graph, options);
}

/**
 * Trains one vector per node by repeatedly averaging over neighbours, after Cleora (Rychalska et al. 2021). It uses no
 * random walks, and is the method to try first for similar nodes, labels and clusters. It can mix in node `features`
 * and start from `initial` vectors. Edge direction and self-loops are ignored.
 */
export function cleora(graph: Graph, options?: CleoraOptions): Promise<TrainedEmbedding> {
  return embedBy("cleora", graph, options);
}

/**
 * Trains one vector per node with DeepWalk (Perozzi, Al-Rfou and Skiena 2014), using negative sampling. This is
 * node2vec with unbiased walks.
 */
export function deepwalk(graph: Graph, options?: DeepwalkOptions): Promise<TrainedEmbedding> {
  return embedBy("deepwalk", graph, options);
}

/**
 * Trains one vector per node with LINE (Tang et al. 2015), which runs skip-gram on the edges themselves instead of on
 * walks.
 */
export function line(graph: Graph, options?: LineOptions): Promise<TrainedEmbedding> {
  return embedBy("line", graph, options);
}

/**
 * Trains one vector per graph, all in the same space, so that whole graphs can be compared or classified. Row `i` of
 * the result belongs to `graphs[i]`. Edge direction is ignored.
 */
export async function embedGraphs(graphs: Iterable<Graph>, options?: EmbedGraphsOptions): Promise<TrainedEmbedding> {
  const resolved = parseOptions("embedGraphs", embedGraphsSchema, options);
  return (await import("./methods/whole-graphs.js")).embedGraphs(graphs, resolved);
}
