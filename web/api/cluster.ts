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
import { type ClusterOptions, clusterSchema } from "./options/analysis.js";
import { scatter, selectionOf, trainedRows } from "./selection.js";

export interface Clustering {
  ids: readonly string[];
  k: number;
  /** Each node's cluster, from 0 in order of first appearance. -1 for a node that took no part. */
  assignments: Int32Array;
  /** Row-major, `k` by the embedding's dimensions. */
  centers: Float32Array;
  /** The sum of squared distances to the centres. */
  inertia: number;
  silhouette: number;
  /** Of the clustered nodes in `graph`, if that was given. */
  modularity?: number;
  untrained: string[];
}

export interface ClusteringEvaluation extends Clustering, LeftOut {
  /** Normalised mutual information with the labels. */
  nmi: number;
  /** The adjusted Rand index. */
  ari: number;
  /** How many trained nodes have no label, or one that is missing. */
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

/** k-means++ with restarts. Without `k`, the number of clusters with the best silhouette is chosen. */
export async function cluster(embedding: Embedding, options?: ClusterOptions): Promise<Clustering> {
  const rows = trainedRows(requireEmbedding("cluster", embedding));
  return clusterRows("cluster", embedding, rows, parseOptions("cluster", clusterSchema, options));
}

/** Clusters the labelled nodes, by default into as many clusters as there are classes, and compares the two. */
export async function evaluateClustering(
  embedding: Embedding,
  labels: Labels,
  options?: ClusterOptions,
): Promise<ClusteringEvaluation> {
  const call = "evaluateClustering";
  const given = parseOptions(call, clusterSchema, options);
  const { rows, sets, unlabelled, unknown } = await runAsync(
    matchLabels(call, requireEmbedding(call, embedding), labels),
    given.signal,
  );
  if (sets.multiLabel) {
    throw invalidInput(call, "a node has several labels, and NMI needs one for each");
  }
  const clustering = await clusterRows(call, embedding, rows, { ...given, k: given.k ?? sets.classCount });
  const found = rows.map((row) => clustering.assignments[row]);
  const { result } = await runJob({ name: "agreement", args: [found, sets.classes], seconds: 0 }, given);
  return { ...result, ...clustering, unlabelled, unknown };
}
