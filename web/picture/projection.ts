import { counted } from "../base/messages.js";
import { type Embedding, project, type RunOptions } from "../index.js";
import { type Points, procrustesAligned } from "./geometry.js";
import { MANY_NODES } from "./ranked-graph.js";

export interface PlaneProjection {
  points: Points;
  caption: string;
}

/** UMAP shows groups best, but has little to work with in a tiny graph and is slow on a huge one. */
export function chooseProjection({ ids, dimensions }: Embedding): "pca" | "umap" {
  return dimensions > 2 && ids.length > 50 && ids.length <= 30_000 ? "umap" : "pca";
}

/** The embedding in the plane, turned to resemble `guide`. Untrained nodes are left out, and the caption says so. */
export async function projectToPlane(
  embedding: Embedding,
  method: "pca" | "umap",
  guide: Points,
  run: RunOptions,
): Promise<PlaneProjection> {
  const { ids, dimensions } = embedding;
  // With few points, UMAP's defaults pile each group on one spot and fling the groups apart.
  const spread =
    ids.length > MANY_NODES ? {} : ids.length > 300 ? { minDistance: 0.5 } : { minDistance: 1, neighbors: 35 };
  const options = method === "umap" ? ({ metric: "cosine", ...spread } as const) : {};
  const { coordinates, untrained, explainedVariance } = await project(embedding, { ...run, ...options, method });
  for (const id of untrained) coordinates.fill(Number.NaN, 2 * embedding.rowOf(id), 2 * embedding.rowOf(id) + 2);

  const kept = explainedVariance && Math.round(100 * (explainedVariance[0] + explainedVariance[1]));
  const how = method === "umap" ? "UMAP" : dimensions > 2 && `PCA, ${kept}% of variance`;
  const caption = [
    counted(dimensions, "dimension"),
    how,
    untrained.length > 0 && `${untrained.length} untrained, not drawn`,
  ];
  return { points: procrustesAligned(coordinates, guide), caption: caption.filter(Boolean).join(" · ") };
}
