import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { runJob } from "../runtime/run-job.js";
import {
  type NearestNeighborsOptions,
  nearestNeighborsSchema,
  type OutlierOptions,
  outlierSchema,
} from "./options/analysis.js";
import { scatter, selectionOf, trainedRows } from "./selection.js";

export interface NearestNeighbors {
  ids: readonly string[];
  /** As asked, or the number of other trained nodes if that is less. */
  k: number;
  /** Row-major, `ids.length` by `k`: the rows of each node's neighbours, nearest first. -1 for an untrained node. */
  neighbors: Int32Array;
  /** Their scores, as `mostSimilar` gives them. */
  scores: Float32Array;
  untrained: string[];
}

/** `mostSimilar` for every node at once. */
export async function nearestNeighbors(
  embedding: Embedding,
  options?: NearestNeighborsOptions,
): Promise<NearestNeighbors> {
  const { ids, untrained } = requireEmbedding("nearestNeighbors", embedding);
  const { k, metric, approximate, ...run } = parseOptions("nearestNeighbors", nearestNeighborsSchema, options);
  const rows = trainedRows(embedding);
  const { result } = await runJob(
    {
      name: "nearestNeighbors",
      args: [selectionOf(embedding, rows), k, metric, approximate],
      seconds: secondsFor.nearestNeighbors(ids.length, embedding.dimensions),
    },
    run,
  );
  const size = ids.length * result.k;
  const neighbors = result.rows.map((index) => rows[index]);
  return {
    ids,
    k: result.k,
    neighbors: scatter(new Int32Array(size).fill(-1), rows, neighbors),
    scores: scatter(new Float32Array(size), rows, result.scores),
    untrained,
  };
}

export interface OutlierScores {
  ids: readonly string[];
  /** Each node's mean distance to its nearest neighbours: higher is odder. -1 for an untrained node. */
  scores: Float32Array;
  untrained: string[];
}

/** Scores each node by how far it lies from all others, for anomaly detection. */
export async function outlierScores(embedding: Embedding, options?: OutlierOptions): Promise<OutlierScores> {
  const { ids, untrained } = requireEmbedding("outlierScores", embedding);
  const { k, metric, ...run } = parseOptions("outlierScores", outlierSchema, options);
  const rows = trainedRows(embedding);
  const { result } = await runJob(
    {
      name: "outlierScores",
      args: [selectionOf(embedding, rows, metric), k],
      seconds: secondsFor.nearestNeighbors(ids.length, embedding.dimensions),
    },
    run,
  );
  return { ids, scores: scatter(new Float32Array(ids.length).fill(-1), rows, result), untrained };
}
