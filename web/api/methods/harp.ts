import * as v from "valibot";
import { choice } from "../../options/schema.js";
import type { DeepwalkOptions, Node2vecOptions } from "../options/training.js";
import { embedEdges, type LineOptions, line } from "./line.js";
import { defineMethod } from "./method.js";
import { deepwalk, node2vec } from "./node2vec.js";
import { embedWalks } from "./skip-gram.js";

const bases = { node2vec, deepwalk, line };

type HarpOptions =
  | ({ base?: "node2vec" } & Node2vecOptions)
  | ({ base: "deepwalk" } & DeepwalkOptions)
  | ({ base: "line" } & LineOptions);

const schema = v.strictObject({
  base: v.optional(
    choice(Object.keys(bases) as (keyof typeof bases)[], {
      help: "harp: the method that trains each level. It takes that method's options.",
    }),
    "node2vec",
  ),
});

export const harp = defineMethod<typeof schema, HarpOptions>({
  schema,
  bases,
  // The options also hold the base's, which the schema above does not show.
  train: (name, graph, options, given) =>
    options.base === "line"
      ? embedEdges(name, graph, options as never, given, true)
      : embedWalks(name, "harp", graph, options as never, given),
});
