/** The public calls that add to trained vectors. */

import type { NodeId } from "../../base/ids.js";
import type { Embedding } from "../../model/embedding.js";
import { requireEmbedding } from "../../model/embedding.js";
import type { Graph } from "../../model/graph.js";
import { requireGraph } from "../../model/graph.js";
import { parseOptions } from "../../options/schema.js";
import type { EmbedSubgraphsOptions, UpdateOptions } from "../options/update.js";
import { embedSubgraphsSchema, updateSchema } from "../options/update.js";

/**
 * Gives vectors to the nodes of `graph` that `embedding` lacks, in the same space, and with `freeze: false` moves the old
 * nodes whose edges changed. The rows are those of `graph`, then any other nodes of `embedding`, which is left as it was.
 */
export async function updateEmbedding(embedding: Embedding, graph: Graph, options?: UpdateOptions): Promise<Embedding> {
  requireEmbedding("updateEmbedding", embedding);
  requireGraph("updateEmbedding", graph);
  const resolved = parseOptions("updateEmbedding", updateSchema, options);
  return (await import("./update.js")).updateEmbedding("updateEmbedding", embedding, graph, resolved);
}

/**
 * One vector for each set of nodes, in `embedding`'s space: that of a virtual node which is joined to the set in `graph`.
 * Row `i` belongs to `subgraphs[i]`. `embedding.pool` gives a set's sum or mean.
 */
export async function embedSubgraphs(
  embedding: Embedding,
  graph: Graph,
  subgraphs: Iterable<Iterable<NodeId>>,
  options?: EmbedSubgraphsOptions,
): Promise<Embedding> {
  requireEmbedding("embedSubgraphs", embedding);
  requireGraph("embedSubgraphs", graph);
  const resolved = parseOptions("embedSubgraphs", embedSubgraphsSchema, options);
  return (await import("./subgraphs.js")).embedSubgraphs(embedding, graph, subgraphs, resolved);
}
