import * as v from "valibot";
import type { EmbeddingInput } from "../../model/embedding-data.js";
import { flag, vectors, withDefault } from "../../options/schema.js";
import { embedGraphsSchema } from "./graphs.js";
import { walkTrainingSchema } from "./training.js";
import { biasEntries } from "./walks.js";

const training = v.omit(walkTrainingSchema, ["dimensions", "keepContext", "subsample"]).entries;

/** The walk and training options are for new nodes that mostly join each other. p and q default to those of training. */
export const updateSchema = v.strictObject({
  freeze: v.optional(
    flag({ aliases: ["frozen"], help: "Keep the old vectors exactly. If not, they adapt to the new edges." }),
    true,
  ),
  dropMissing: v.optional(flag({ help: "Leave out the old nodes that the graph no longer has." }), false),
  features: v.optional(
    vectors<EmbeddingInput | string | readonly string[]>({
      orAttributes: true,
      help: "One vector per node, old and new, or the attributes that hold it. By default, the attributes of training.",
    }),
  ),
  p: v.optional(biasEntries.p.wrapped),
  q: v.optional(biasEntries.q.wrapped),
  ...training,
  walkLength: withDefault(training.walkLength, 20),
  walksPerNode: withDefault(training.walksPerNode, 20),
});
export type UpdateOptions = v.InferInput<typeof updateSchema>;

export const embedSubgraphsSchema = v.strictObject({
  ids: embedGraphsSchema.entries.ids,
  ...v.omit(updateSchema, ["freeze", "dropMissing", "features", "onSnapshot", "snapshots"]).entries,
});
export type EmbedSubgraphsOptions = v.InferInput<typeof embedSubgraphsSchema>;
