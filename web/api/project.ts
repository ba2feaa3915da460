import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { runJob } from "../runtime/run-job.js";
import { type ProjectOptions, projectSchema } from "./options/analysis.js";
import { scatter, selectionOf, trainedRows } from "./selection.js";

export interface Projection {
  ids: readonly string[];
  dimensions: number;
  /** Row-major, `ids.length` by `dimensions`, and centred. An untrained node takes no part and is given zeros. */
  coordinates: Float32Array;
  /** For PCA, each axis's share of the total variance. */
  explainedVariance?: number[];
  untrained: string[];
}

/** Two or three coordinates for each node, by PCA or UMAP. */
export async function project(embedding: Embedding, options?: ProjectOptions): Promise<Projection> {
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
