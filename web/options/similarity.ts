import * as v from "valibot";
import { callback, choice, integer, type OptionsOf } from "./schema.js";

export const METRICS = ["cosine", "dot", "euclidean"] as const;
/** A way to compare two vectors. */
export type Metric = (typeof METRICS)[number];

export const similaritySchema = v.strictObject({
  metric: v.optional(
    choice(METRICS, {
      help: `How vectors are compared. A higher score always means more similar, so euclidean gives the negative of
        the distance.`,
    }),
    "cosine",
  ),
});
export type SimilarityOptions = OptionsOf<typeof similaritySchema>;

export const mostSimilarSchema = v.strictObject({
  ...similaritySchema.entries,
  k: v.optional(
    integer({ min: 1, max: 2 ** 31, aliases: ["topn"], help: "The number of nearest neighbours to return." }),
    10,
  ),
  filter: v.optional(
    callback<(id: string, type: string | undefined) => boolean>(
      "A test of each candidate's id and type. It is applied before the top k are chosen.",
    ),
  ),
});
export type MostSimilarOptions = OptionsOf<typeof mostSimilarSchema>;

export const EDGE_OPERATORS = ["hadamard", "average", "sum", "l1", "l2", "concatenate"] as const;
/** A way to combine two nodes' vectors into one for their edge. */
export type EdgeOperator = (typeof EDGE_OPERATORS)[number];

export const edgeVectorSchema = v.strictObject({
  operator: v.optional(
    choice(EDGE_OPERATORS, {
      help: `How the two vectors are combined, element by element: their product (hadamard), average, sum, absolute
        difference (l1) or squared difference (l2). With concatenate, one follows the other.`,
    }),
    "hadamard",
  ),
});
export type EdgeVectorOptions = OptionsOf<typeof edgeVectorSchema>;

export const poolSchema = v.strictObject({
  method: v.optional(
    choice(["mean", "sum"], { help: "Whether to take the mean or the sum of the nodes' vectors." }),
    "mean",
  ),
});
export type PoolOptions = OptionsOf<typeof poolSchema>;
