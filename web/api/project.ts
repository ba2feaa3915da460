import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { runJob } from "../runtime/run-job.js";
import { type PcaOptions, type ProjectOptions, projectSchema } from "./options/analysis.js";
import { scatter, selectionOf, trainedRows } from "./selection.js";

/** The options of `project` for one method. As in `EmbedOptions`, the first branch only lets a call infer the method. */
export type ProjectOptionsFor<Method> = [Method] extends [never]
  ? { method?: Method }
  : [Method] extends ["pca"]
    ? PcaOptions
    : ProjectOptions;

/** The result of `project`. */
export interface Projection {
  /** The id of each row, as in the embedding. */
  ids: readonly string[];
  /** The number of coordinates per node. */
  dimensions: number;
  /**
   * The coordinates, centred on 0, as a row-major matrix of `ids.length` by `dimensions`. An untrained node is given
   * zeros.
   */
  coordinates: Float32Array;
  /** With PCA, the fraction of the total variance that each axis explains. */
  explainedVariance?: number[];
  /** The nodes that were left out because their vectors are all zeros. */
  untrained: string[];
}

/** Projects the vectors to two or three coordinates per node for plotting, by PCA or UMAP. */
export async function project<Method extends "pca" | "umap" = "pca">(
  embedding: Embedding,
  options?: ProjectOptionsFor<Method>,
): Promise<Projection> {
  const { ids, untrained } = requireEmbedding("project", embedding);
  const given = parseOptions("project", projectSchema, options);
  const { method, metric, dimensions, neighbors, minDistance, iterations, ...run } = given;
  const rows = trainedRows(embedding);
  const selection = selectionOf(embedding, rows, metric);
  const projection = (values: Float32Array) => {
    return {
      ids,
      dimensions,
      coordinates: scatter(new Float32Array(ids.length * dimensions), rows, values),
      untrained,
    };
  };

  if (method === "pca") {
    const seconds = secondsFor.pca(ids.length, embedding.dimensions);
    const { result } = await runJob({ name: "pca", args: [selection, dimensions], seconds }, run);
    return { ...projection(result.coordinates.values), explainedVariance: [...result.explainedVariance] };
  }
  const epochs = iterations ?? (rows.length > 10_000 ? 200 : 500);
  const { result } = await runJob(
    {
      name: "umap",
      args: [selection, { dimensions, neighbors, minDistance, epochs }],
      seconds: secondsFor.umap(rows.length, epochs),
    },
    run,
  );
  return projection(result.values);
}
