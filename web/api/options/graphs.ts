import * as v from "valibot";
import { isId, type NodeId } from "../../base/ids.js";
import { choice, custom, integer, text, withDefault } from "../../options/schema.js";
import { walkTrainingSchema } from "./training.js";

const training = v.omit(walkTrainingSchema, ["keepContext", "onSnapshot", "snapshots"]).entries;

export const embedGraphsSchema = v.strictObject({
  pooling: v.optional(
    choice(["sum", "mean", "virtual-node"], { aliases: ["pool"], help: "How a graph gets its vector from its nodes." }),
    "sum",
  ),
  nodeLabel: v.optional(
    text({
      help: 'The node attribute that ties nodes across graphs, or "degree". By default, labels or types that recur.',
    }),
  ),
  depth: v.optional(integer({ min: 0, max: 10, help: "Rounds of Weisfeiler-Lehman refinement of the labels." }), 1),
  ids: v.optional(
    custom<readonly NodeId[]>(
      (value) => Array.isArray(value) && value.every(isId),
      "an array of ids",
      "The graphs' ids. By default 0, 1, …",
    ),
  ),
  ...training,
  walkLength: withDefault(training.walkLength, 20),
  windowSize: withDefault(training.windowSize, 2),
});
export type EmbedGraphsOptions = v.InferInput<typeof embedGraphsSchema>;
