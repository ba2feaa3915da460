import * as v from "valibot";
import { embedGraphsSchema } from "./graphs.js";
import { flag, withDefault } from "./schema.js";
import { walkTrainingSchema } from "./training.js";
import { biasEntries } from "./walks.js";

const training = v.omit(walkTrainingSchema, ["dimensions", "keepContext", "subsample"]).entries;

/** Options with no default here are taken from the embedding's own training. */
export const updateSchema = v.strictObject({
  freeze: v.optional(
    flag({ aliases: ["frozen"], help: "Keep the old vectors exactly. If not, they adapt to the new edges." }),
    true,
  ),
  p: v.optional(biasEntries.p.wrapped),
  q: v.optional(biasEntries.q.wrapped),
  ...training,
  walkLength: withDefault(training.walkLength, 20),
  learningRate: withDefault(training.learningRate, 0.01),
  walksPerNode: withDefault(training.walksPerNode, 20),
});
export type UpdateOptions = v.InferInput<typeof updateSchema>;

export const embedSubgraphsSchema = v.strictObject({
  ids: embedGraphsSchema.entries.ids,
  ...v.omit(updateSchema, ["freeze", "onSnapshot", "snapshots"]).entries,
});
export type EmbedSubgraphsOptions = v.InferInput<typeof embedSubgraphsSchema>;
