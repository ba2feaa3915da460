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

/** The result of `nearestNeighbors`. */
export interface NearestNeighbors {
  /** The id of each row, as in the embedding. */
  ids: readonly string[];
  /** The number of neighbours per node. It is less than was asked for if there are not enough trained nodes. */
  k: number;
  /**
   * The row numbers of each node's neighbours, nearest first, as a row-major matrix of `ids.length` by `k`. An
   * untrained node's entries are -1.
   */
  neighbors: Int32Array;
  /** The similarity of each entry of `neighbors`, as `mostSimilar` gives it. */
  scores: Float32Array;
  /** The nodes that were left out because their vectors are all zeros. */
  untrained: string[];
}

/**
 * Finds the `k` nearest neighbours of every node at once. The search is exact and takes time quadratic in the number of
 * nodes, unless you set `approximate`. For a single node, use `embedding.mostSimilar`.
 */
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

/** The result of `outlierScores`. */
export interface OutlierScores {
  /** The id of each row, as in the embedding. */
  ids: readonly string[];
  /** Each node's mean distance to its nearest neighbours. Higher means more unusual. It is -1 for an untrained node. */
  scores: Float32Array;
  /** The nodes that were left out because their vectors are all zeros. */
  untrained: string[];
}

/**
 * Scores each node by its mean distance to its nearest neighbours, for anomaly detection. Above 20,000 nodes, the
 * search for neighbours is approximate.
 */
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
