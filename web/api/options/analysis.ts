import * as v from "valibot";
import { Graph } from "../../model/graph.js";
import { runEntries } from "../../options/run.js";
import { choice, custom, flag, integer, number } from "../../options/schema.js";
import { mostSimilarSchema, similaritySchema } from "../../options/similarity.js";

export const nearestNeighborsSchema = v.strictObject({
  ...similaritySchema.entries,
  k: mostSimilarSchema.entries.k,
  approximate: v.optional(flag({ help: "Above 20,000 nodes, miss a few neighbours to save most of the time." }), false),
  ...runEntries,
});
export type NearestNeighborsOptions = v.InferInput<typeof nearestNeighborsSchema>;

const distanceEntries = {
  metric: v.optional(
    choice(["euclidean", "cosine"], { help: "How vectors are compared. cosine first scales each to length 1." }),
    "euclidean",
  ),
  ...runEntries,
};

export const outlierSchema = v.strictObject({
  k: v.optional(integer({ min: 1, max: 100, help: "How many neighbours a node is measured against." }), 10),
  ...distanceEntries,
});
export type OutlierOptions = v.InferInput<typeof outlierSchema>;

export const projectSchema = v.strictObject({
  method: v.optional(choice(["pca", "umap"], { help: "PCA keeps the widest spread; UMAP keeps neighbours." }), "pca"),
  dimensions: v.optional(integer({ min: 2, max: 3, help: "Coordinates for each node." }), 2),
  neighbors: v.optional(integer({ min: 2, max: 200, help: "UMAP's neighbourhood. More shows coarser shape." }), 15),
  minDistance: v.optional(number({ min: 0, max: 1, help: "How far apart UMAP keeps neighbours." }), 0.1),
  iterations: v.optional(
    integer({ min: 1, max: 100_000, help: "UMAP's passes. By default 500, or 200 above 10,000 nodes." }),
  ),
  ...distanceEntries,
});
export type ProjectOptions = v.InferInput<typeof projectSchema>;

export const clusterSchema = v.strictObject({
  k: v.optional(integer({ min: 1, max: 100_000, help: "How many clusters. By default, chosen by silhouette." })),
  maxK: v.optional(integer({ min: 2, max: 1000, help: "The most clusters to try when k is not given." }), 20),
  restarts: v.optional(integer({ min: 1, max: 1000, help: "Runs of k-means, of which the tightest is kept." }), 10),
  graph: v.optional(custom<Graph>((value) => value instanceof Graph, "a Graph", "Where to measure modularity.")),
  ...distanceEntries,
});
export type ClusterOptions = v.InferInput<typeof clusterSchema>;
