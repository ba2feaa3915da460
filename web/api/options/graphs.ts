import * as v from "valibot";
import { isId, type NodeId } from "../../base/ids.js";
import { choice, custom, integer, type OptionsOf, text, withDefault, withHelp } from "../../options/schema.js";
import { walkTrainingSchema } from "./training.js";

const training = v.omit(walkTrainingSchema, ["keepContext", "onSnapshot", "snapshots"]).entries;

export const embedGraphsSchema = v.strictObject({
  pooling: v.optional(
    choice(["sum", "mean", "virtual-node"], {
      aliases: ["pool"],
      help: `How a graph's vector is made: as the sum of its nodes' vectors, which reflects its size, as their mean,
        or as the vector of a virtual node that is joined to them all.`,
    }),
    "sum",
  ),
  nodeLabel: v.optional(
    text({
      help: `The node attribute that makes nodes comparable across graphs, such as an atom's element, or "degree" to
        use none. The default is the attribute label or the node's type, if their values repeat, and otherwise the
        degree.`,
    }),
  ),
  depth: v.optional(
    integer({
      min: 0,
      max: 10,
      help: `The number of rounds of Weisfeiler-Lehman refinement of the node labels. Raising it makes each label
        describe a wider neighbourhood.`,
    }),
    1,
  ),
  ids: v.optional(
    custom<readonly NodeId[]>(
      (value) => Array.isArray(value) && value.every(isId),
      "an array of ids",
      "The id of each graph or subgraph in the result. By default, they are numbered from 0.",
    ),
  ),
  ...training,
  walkLength: withDefault(training.walkLength, 20),
  windowSize: withDefault(training.windowSize, 2),
  subsample: withDefault(
    withHelp(
      training.subsample,
      "The frequency above which a node label is randomly skipped in walks, as in word2vec. At 0, none is skipped.",
    ),
    0,
  ),
});
export type EmbedGraphsOptions = OptionsOf<typeof embedGraphsSchema>;
