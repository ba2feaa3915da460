import * as v from "valibot";
import { choice } from "../../options/schema.js";
import type { DeepwalkOptions, Node2vecOptions } from "../options/training.js";
import { embedEdges, type LineOptions, line } from "./line.js";
import { defineMethod } from "./method.js";
import { deepwalk, node2vec } from "./node2vec.js";
import { embedWalks } from "./skip-gram.js";

const BASE_NAMES = ["node2vec", "deepwalk", "line"] as const;
/** A method that HARP can train on each level. */
export type BaseName = (typeof BASE_NAMES)[number];
const bases = { node2vec, deepwalk, line } satisfies Record<BaseName, unknown>;

type HarpOptions =
  | ({ base?: "node2vec" } & Node2vecOptions)
  | ({ base: "deepwalk" } & DeepwalkOptions)
  | ({ base: "line" } & LineOptions);

const schema = v.strictObject({
  base: v.optional(
    choice(BASE_NAMES, {
      help: "The method that HARP trains on each level of the coarsened graph. HARP also takes that method's options.",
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
