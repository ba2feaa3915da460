import * as v from "valibot";
import { Graph } from "../../model/graph.js";
import { runEntries } from "../../options/run.js";
import { choice, custom, flag, integer, number, type OptionsOf, withHelp } from "../../options/schema.js";
import { mostSimilarSchema, similaritySchema } from "../../options/similarity.js";

export const nearestNeighborsSchema = v.strictObject({
  ...similaritySchema.entries,
  k: mostSimilarSchema.entries.k,
  approximate: v.optional(
    flag({
      help: `Use an approximate search on more than 20,000 nodes. It misses a few neighbours, but takes near-linear
        time where the exact search takes quadratic time.`,
    }),
    false,
  ),
  ...runEntries,
});
export type NearestNeighborsOptions = OptionsOf<typeof nearestNeighborsSchema>;

const distanceEntries = {
  metric: v.optional(
    choice(["euclidean", "cosine"], {
      help: `The distance between vectors. With cosine, each vector is first scaled to length 1, so that only its
        direction counts.`,
    }),
    "euclidean",
  ),
  ...runEntries,
};

export const outlierSchema = v.strictObject({
  k: v.optional(
    integer({
      min: 1,
      max: 100,
      help: `The number of nearest neighbours over which a node's distance is averaged. Raise it to also find small
        groups of outliers.`,
    }),
    10,
  ),
  ...distanceEntries,
});
export type OutlierOptions = OptionsOf<typeof outlierSchema>;

const requires = { method: "umap" };
const umapEntries = {
  neighbors: v.optional(
    integer({
      min: 2,
      max: 200,
      requires,
      help: `The number of neighbours per node that UMAP tries to keep close. Raising it favours the overall shape
        over local detail.`,
    }),
    15,
  ),
  minDistance: v.optional(
    number({
      min: 0,
      max: 1,
      requires,
      help: "The smallest distance that UMAP aims to leave between points. Raising it spreads clusters out.",
    }),
    0.1,
  ),
  iterations: v.optional(
    integer({
      min: 1,
      max: 100_000,
      requires,
      help: `The number of optimisation passes that UMAP makes. The default is 500, or 200 for more than 10,000
        nodes.`,
    }),
  ),
};

export const pcaSchema = v.strictObject({
  method: v.optional(
    choice(["pca", "umap"], {
      help: `The projection method. PCA is fast and keeps the directions of greatest variance. UMAP is slower and
        keeps each node near its nearest neighbours.`,
    }),
    "pca",
  ),
  dimensions: v.optional(integer({ min: 2, max: 3, help: "The number of coordinates per node." }), 2),
  ...distanceEntries,
});
export type PcaOptions = OptionsOf<typeof pcaSchema>;

export const projectSchema = v.strictObject({ ...pcaSchema.entries, ...umapEntries });
export type ProjectOptions = OptionsOf<typeof projectSchema>;

export const clusterSchema = v.strictObject({
  k: v.optional(
    integer({
      min: 1,
      max: 100_000,
      help: `The number of clusters, which cannot exceed the number of distinct trained vectors. By default, it is
        the number with the best silhouette score.`,
    }),
  ),
  maxK: v.optional(
    integer({ min: 2, max: 1000, help: "The largest number of clusters to try when k is not given." }),
    20,
  ),
  restarts: v.optional(
    integer({
      min: 1,
      max: 1000,
      help: `The number of times that k-means is run from different starting centres. The run with the lowest inertia
        is kept.`,
    }),
    10,
  ),
  graph: v.optional(
    custom<Graph>(
      (value) => value instanceof Graph,
      "a Graph",
      "A graph on which to measure the clusters' modularity. By default, modularity is not measured.",
    ),
  ),
  ...distanceEntries,
});
export type ClusterOptions = OptionsOf<typeof clusterSchema>;

export const evaluateClusteringSchema = v.strictObject({
  ...v.omit(clusterSchema, ["maxK"]).entries,
  k: withHelp(clusterSchema.entries.k, "The number of clusters. The default is the number of classes."),
});
export type EvaluateClusteringOptions = OptionsOf<typeof evaluateClusteringSchema>;
