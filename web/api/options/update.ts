import * as v from "valibot";
import type { EmbeddingInput } from "../../model/embedding-data.js";
import { flag, type OptionsOf, vectors, withDefault, withHelp } from "../../options/schema.js";
import { embedGraphsSchema } from "./graphs.js";
import { walkTrainingSchema } from "./training.js";
import { biasEntries } from "./walks.js";

const training = v.omit(walkTrainingSchema, ["dimensions", "keepContext", "subsample"]).entries;

export const updateSchema = v.strictObject({
  freeze: v.optional(
    flag({
      aliases: ["frozen"],
      help: `Keep the existing vectors exactly as they are. If it is off, nodes whose edges have changed are moved
        too.`,
    }),
    true,
  ),
  dropMissing: v.optional(
    flag({
      help: "Leave out the nodes of the embedding that are no longer in the graph. Otherwise they keep their vectors.",
    }),
    false,
  ),
  features: v.optional(
    vectors<EmbeddingInput | string | readonly string[]>({
      orAttributes: true,
      help: `Features of the old and new nodes together: one vector per node, or the names of numeric node
        attributes. The default is the attributes that the embedding was trained with, if any.`,
    }),
  ),
  p: withHelp(
    biasEntries.p,
    `The return parameter of node2vec. The default is the value that the embedding was trained with. Like the other
      walk and training options, it applies only to new nodes that are mostly joined to each other.`,
  ),
  q: withHelp(
    biasEntries.q,
    "The in-out parameter of node2vec. The default is the value that the embedding was trained with.",
  ),
  ...training,
  walkLength: withDefault(training.walkLength, 20),
  walksPerNode: withDefault(training.walksPerNode, 20),
});
export type UpdateOptions = OptionsOf<typeof updateSchema>;

export const embedSubgraphsSchema = v.strictObject({
  ids: embedGraphsSchema.entries.ids,
  ...v.omit(updateSchema, ["freeze", "dropMissing", "features", "onSnapshot", "snapshots"]).entries,
});
export type EmbedSubgraphsOptions = OptionsOf<typeof embedSubgraphsSchema>;
