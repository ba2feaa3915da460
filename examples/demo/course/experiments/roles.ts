/** Lesson 4: whether clusters of Les Misérables' vectors follow communities or degrees. */
import { type EmbedOptions, embed, evaluateClustering, Graph } from "node2vec-wasm";
import { lesMiserables } from "node2vec-wasm/datasets";
import { deviation, mean, memoized } from "./common.js";

const { ids, sources, targets, labels } = lesMiserables;
export const GRAPH = Graph.fromArrays({ ids, sources, targets });
const logDegrees = ids.map((id) => Math.log(GRAPH.degree(id)));

/** The share of the variance in log degree that lies between the clusters. */
function degreeExplained(assignments: Int32Array): number {
  const clusterMeans = ids.map((_, row) =>
    mean(logDegrees.filter((_, other) => assignments[other] === assignments[row])),
  );
  return (deviation(clusterMeans) / deviation(logDegrees)) ** 2;
}

const trained = memoized((options: EmbedOptions, signal) => embed(GRAPH, { ...options, dimensions: 16, signal }));

export async function clustered(options: EmbedOptions, k: number, signal?: AbortSignal) {
  const embedding = await trained(options, signal);
  const { assignments, nmi } = await evaluateClustering(embedding, labels, { k, signal });
  return { embedding, assignments, communities: nmi, roles: degreeExplained(assignments) };
}
