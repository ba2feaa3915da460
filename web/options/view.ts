import * as v from "valibot";
import { choice, flag, integer, type OptionsOf, text } from "./schema.js";

/** How `<graph-embedding>` and `node2vec plot` draw. */
export const displaySchema = v.strictObject({
  colorBy: v.optional(
    text({
      help: `What the nodes are coloured by: label, type, cluster, none, or the name of a node attribute. The default
        is labels if there are any, then types, then clusters.`,
    }),
  ),
  nameBy: v.optional(
    text({ help: "The node attribute to show and search as a node's name, such as title. The default is the id." }),
  ),
  clusters: v.optional(
    integer({
      min: 1,
      max: 1000,
      help: `The number of k-means clusters when colouring by cluster. The default is the best of 2 to 14 by
        silhouette score, or 7 for more than 3,000 nodes.`,
    }),
  ),
  projection: v.optional(
    choice(["pca", "umap"], {
      help: `How the vectors are projected to two dimensions. The default is UMAP for 51 to 30,000 nodes with three
        or more dimensions, and otherwise PCA.`,
    }),
  ),
  panes: v.optional(
    choice(["both", "graph", "embedding"], { help: "Whether to show the graph, the embedding or both." }),
    "both",
  ),
  list: v.optional(
    choice(["nearest", "links"], {
      help: "What is listed for the selected node: its nearest nodes, or its suggested links.",
    }),
    "nearest",
  ),
  neighbors: v.optional(
    integer({ min: 1, max: 100, help: "The number of nodes that are listed and highlighted for the selected node." }),
    10,
  ),
  theme: v.optional(
    choice(["light", "dark"], {
      help: "The colour scheme. By default, a page follows the system's setting and an SVG file is light.",
    }),
  ),
  compact: v.optional(flag({ help: "Hide the toolbar and the list of neighbours." }), false),
});
export type DisplayOptions = v.InferOutput<typeof displaySchema>;

export const imageSchema = v.strictObject({
  format: v.optional(choice(["png", "svg"], { help: "The format of the image." }), "png"),
});
export type ImageOptions = OptionsOf<typeof imageSchema>;
