import type { InferOutput } from "valibot";
import { EmbeddingError, invalidInput, invalidValue } from "../base/errors.js";
import { runAsync, runSync } from "../base/scheduler.js";
import { embeddingRowsOf } from "../model/alignment.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { type Labels, type LeftOut, matchLabels } from "../model/labels.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import {
  type ClusterOptions,
  clusterSchema,
  type EvaluateClusteringOptions,
  evaluateClusteringSchema,
} from "./options/analysis.js";
import { scatter, selectionOf, trainedRows } from "./selection.js";

/** The result of `cluster`. */
export interface Clustering {
  /** The id of each row, as in the embedding. */
  ids: readonly string[];
  /** The number of clusters. */
  k: number;
  /** Each node's cluster, numbered from 0 in order of first appearance. It is -1 for a node that took no part. */
  assignments: Int32Array;
  /** The centre of each cluster, as a row-major matrix of `k` rows by the embedding's dimensions. */
  centers: Float32Array;
  /** The sum of the squared distances from the nodes to their centres. */
  inertia: number;
  /**
   * The mean silhouette score, from -1 to 1. Higher means better separated. Above 5,000 nodes it is measured on a
   * sample.
   */
  silhouette: number;
  /** The modularity of the clusters in `options.graph`, if that was given. */
  modularity?: number;
  /** The nodes that were left out because their vectors are all zeros. */
  untrained: string[];
}

/** The result of `evaluateClustering`. */
export interface ClusteringEvaluation extends Clustering, LeftOut {
  /** The normalised mutual information between clusters and labels, from 0 to 1. */
  nmi: number;
  /** The adjusted Rand index, which is 1 for perfect agreement and about 0 for random clusters. */
  ari: number;
  /** The number of trained nodes that have no label. */
  unlabelled: number;
}

async function clusterRows(
  call: string,
  embedding: Embedding,
  rows: Uint32Array,
  { k, maxK, restarts, metric, graph, ...run }: InferOutput<typeof clusterSchema>,
): Promise<Clustering> {
  const { ids, dimensions, untrained } = embedding;
  if (rows.length === 0) throw new EmbeddingError("UNTRAINED_NODE", `${call}: there is no trained node to cluster.`);
  if (k !== undefined && k > rows.length) {
    throw invalidValue(call, "k", `must be at most the number of trained nodes, ${rows.length}, not ${k}`);
  }
  const graphRows = graph && runSync(embeddingRowsOf(call, graph, embedding));
  const { result } = await runJob(
    {
      name: "cluster",
      args: [selectionOf(embedding, rows, metric), { k: k ?? 0, maxK, restarts }],
      seconds: secondsFor.kMeans(rows.length, dimensions, restarts * (k ?? (maxK * maxK) / 2)),
    },
    run,
  );
  const { partition, silhouette } = result;
  const assignments = scatter(new Int32Array(ids.length).fill(-1), rows, partition.assignments);
  const { values: centers } = partition.centers;
  const { inertia } = partition;
  const clustering = { ids, k: centers.length / dimensions, assignments, centers, inertia, silhouette, untrained };
  if (!graph) return clustering;

  const groups = Uint32Array.from(graphRows!, (row) => assignments[row] ?? -1);
  const modularity = await runJob({ name: "modularity", args: [edgeListOf(graph), groups], seconds: 0 }, run);
  return { ...clustering, modularity: modularity.result };
}

/**
 * Groups the trained nodes by k-means, with k-means++ seeding and several restarts. Without `k`, it chooses the number
 * of clusters that has the best silhouette score. Large inputs are sampled for that choice, so the time stays linear in
 * the number of nodes.
 */
export async function cluster(embedding: Embedding, options?: ClusterOptions): Promise<Clustering> {
  const rows = trainedRows(requireEmbedding("cluster", embedding));
  return clusterRows("cluster", embedding, rows, parseOptions("cluster", clusterSchema, options));
}

/**
 * Clusters the labelled nodes and measures how well the clusters agree with their labels. Each node must have only one
 * label.
 */
export async function evaluateClustering(
  embedding: Embedding,
  labels: Labels,
  options?: EvaluateClusteringOptions,
): Promise<ClusteringEvaluation> {
  const call = "evaluateClustering";
  const given = parseOptions(call, evaluateClusteringSchema, options);
  const { rows, sets, unlabelled, unknown } = await runAsync(
    matchLabels(call, requireEmbedding(call, embedding), labels),
    given.signal,
  );
  if (sets.multiLabel) {
    throw invalidInput(call, "a node has several labels, and NMI needs one for each");
  }
  const k = given.k ?? sets.classCount;
  const clustering = await clusterRows(call, embedding, rows, { ...given, k, maxK: k });
  const found = rows.map((row) => clustering.assignments[row]);
  const { result } = await runJob({ name: "agreement", args: [found, sets.classes], seconds: 0 }, given);
  return { ...result, ...clustering, unlabelled, unknown };
}
