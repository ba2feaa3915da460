import * as v from "valibot";
import { choice, flag, integer, text } from "./schema.js";

/** How `<graph-embedding>` and `node2vec plot` draw. */
export const displaySchema = v.strictObject({
  colorBy: v.optional(text({ help: "label, type, cluster, none or a node attribute. By default the first there is." })),
  nameBy: v.optional(text({ help: "The node attribute to show and search in place of the id, such as title." })),
  clusters: v.optional(integer({ min: 1, max: 1000, help: "How many clusters to colour. By default, chosen." })),
  projection: v.optional(
    choice(["pca", "umap"], { help: "How vectors become points. By default UMAP from 51 to 30,000 nodes, else PCA." }),
  ),
  panes: v.optional(choice(["both", "graph", "embedding"], { help: "Which pictures to show." }), "both"),
  list: v.optional(
    choice(["nearest", "links"], {
      help: "What a page lists for the selected node: nearest nodes, or suggested links.",
    }),
    "nearest",
  ),
  neighbors: v.optional(integer({ min: 1, max: 100, help: "How many nodes are listed and marked." }), 10),
  theme: v.optional(choice(["light", "dark"], { help: "By default a page follows the system, and an SVG is light." })),
  compact: v.optional(flag({ help: "Leave out the toolbar and the list of neighbours." }), false),
});
export type DisplayOptions = v.InferOutput<typeof displaySchema>;

export const imageSchema = v.strictObject({
  format: v.optional(choice(["png", "svg"], { help: "The kind of picture." }), "png"),
});
export type ImageOptions = v.InferInput<typeof imageSchema>;
