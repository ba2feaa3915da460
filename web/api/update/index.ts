/** The public calls that add to trained vectors. */

import type { NodeId } from "../../base/ids.js";
import { type Embedding, requireEmbedding, type TrainedEmbedding } from "../../model/embedding.js";
import type { Graph } from "../../model/graph.js";
import { requireGraph } from "../../model/graph.js";
import { parseOptions } from "../../options/schema.js";
import type { EmbedSubgraphsOptions, UpdateOptions } from "../options/update.js";
import { embedSubgraphsSchema, updateSchema } from "../options/update.js";

/**
 * Adds vectors for the nodes of `graph` that `embedding` lacks, in the same space and without training again. With
 * `freeze: false`, it also moves the existing nodes whose edges have changed. The result is a new embedding that has
 * the nodes of `graph` first, and then any others of `embedding`. Vectors from struc2vec, `embedGraphs` and
 * `embedSubgraphs` cannot be updated.
 */
export async function updateEmbedding(
  embedding: Embedding,
  graph: Graph,
  options?: UpdateOptions,
): Promise<TrainedEmbedding> {
  requireEmbedding("updateEmbedding", embedding);
  requireGraph("updateEmbedding", graph);
  const resolved = parseOptions("updateEmbedding", updateSchema, options);
  return (await import("./update.js")).updateEmbedding("updateEmbedding", embedding, graph, resolved);
}

/**
 * Computes one vector per set of nodes, in the same space as `embedding`. It is the vector of a virtual node that is
 * joined to every trained node of the set. Row `i` of the result belongs to `subgraphs[i]`. For the plain sum or mean
 * of a set's vectors, use `embedding.pool`.
 */
export async function embedSubgraphs(
  embedding: Embedding,
  graph: Graph,
  subgraphs: Iterable<Iterable<NodeId>>,
  options?: EmbedSubgraphsOptions,
): Promise<TrainedEmbedding> {
  requireEmbedding("embedSubgraphs", embedding);
  requireGraph("embedSubgraphs", graph);
  const resolved = parseOptions("embedSubgraphs", embedSubgraphsSchema, options);
  return (await import("./subgraphs.js")).embedSubgraphs(embedding, graph, subgraphs, resolved);
}
