/** The public calls that train by a method of the registry. */

import { fingerprintEdges } from "../model/edge-fingerprint.js";
import type { Embedding } from "../model/embedding.js";
import { type Graph, requireGraph } from "../model/graph.js";
import { parseOptions } from "../options/schema.js";
import type { CleoraOptions } from "./methods/cleora.js";
import type { LineOptions } from "./methods/line.js";
import type { Method } from "./methods/method.js";
import { chooseMethod, type EmbedOptions, METHODS, type MethodName } from "./methods/registry.js";
import { type EmbedGraphsOptions, embedGraphsSchema } from "./options/graphs.js";
import type { DeepwalkOptions, Node2vecOptions } from "./options/training.js";

function withEdgeFingerprint(graph: Graph, embedding: Embedding): Embedding {
  embedding.training!.edges = fingerprintEdges(graph);
  return embedding;
}

/** Trains by the named `method`, node2vec by default, which takes the other options. docs/methods.md compares them. */
export async function embed(graph: Graph, options?: EmbedOptions): Promise<Embedding> {
  requireGraph("embed", graph);
  const { schema, train } = chooseMethod("embed", options);
  const { method, ...rest } = parseOptions("embed", schema, options);
  return withEdgeFingerprint(graph, await train(method, graph, rest, { ...options }));
}

async function embedBy(name: MethodName, graph: Graph, options?: object): Promise<Embedding> {
  const { schema, train }: Method = METHODS[name];
  requireGraph(name, graph);
  return withEdgeFingerprint(graph, await train(name, graph, parseOptions(name, schema, options), { ...options }));
}

/** node2vec (Grover and Leskovec 2016): skip-gram on walks that `p` and `q` steer. */
export function node2vec(graph: Graph, options?: Node2vecOptions): Promise<Embedding> {
  return embedBy("node2vec", graph, options);
}

/**
 * Whitened propagation, after Cleora (Rychalska et al. 2021): averaging over neighbours, with no walks. It can mix in
 * node `features`, and start from `initial` vectors.
 */
export function cleora(graph: Graph, options?: CleoraOptions): Promise<Embedding> {
  return embedBy("cleora", graph, options);
}

/** DeepWalk (Perozzi, Al-Rfou and Skiena 2014) with negative sampling: node2vec with unbiased walks. */
export function deepwalk(graph: Graph, options?: DeepwalkOptions): Promise<Embedding> {
  return embedBy("deepwalk", graph, options);
}

/** LINE (Tang et al. 2015): skip-gram on the edges themselves. */
export function line(graph: Graph, options?: LineOptions): Promise<Embedding> {
  return embedBy("line", graph, options);
}

/** One vector a graph, all in one space: row `i` belongs to `graphs[i]`. */
export async function embedGraphs(graphs: Iterable<Graph>, options?: EmbedGraphsOptions): Promise<Embedding> {
  const resolved = parseOptions("embedGraphs", embedGraphsSchema, options);
  return (await import("./methods/whole-graphs.js")).embedGraphs(graphs, resolved);
}
