import * as v from "valibot";
import type { NodeId } from "../base/ids.js";
import { isIterable } from "../base/values.js";
import { choice, custom, flag, integer, number, type OptionsOf, text } from "./schema.js";

const bipartite = v.optional(
  flag({
    help: `Whether sources and targets are two different types of node, such as users and films, even where their ids
      are equal. By default they are not, unless a file's format or column names show it.`,
  }),
);

const prefixIds = v.optional(
  flag({
    help: `Start every id with its node's type, as in user:1. By default, ids get this prefix only if a source and a
      target of different types have the same id.`,
  }),
);

const areSides = (value: unknown) =>
  Array.isArray(value) &&
  value.length === 2 &&
  value[0] !== value[1] &&
  value.every((side) => typeof side === "string" && /^[^:]+$/.test(side));

export const fromEdgesSchema = v.strictObject({
  directed: v.optional(flag({ help: "Whether edges lead only from source to target." }), false),
  bipartite,
  sides: v.optional(
    custom<readonly [string, string]>(
      areSides,
      'two different names without colons, such as ["user", "movie"]',
      `The type of the sources and the type of the targets. Giving them makes the graph bipartite. By default, the
        types of a bipartite graph are source and target.`,
    ),
  ),
  prefixIds,
  nodes: v.optional(
    custom<Iterable<NodeId>>(
      isIterable,
      "a list of ids",
      `Nodes to add before any edge, which sets their order and can add isolated nodes. By default, nodes are added
        as the edges name them.`,
    ),
  ),
});
export type FromEdgesOptions = OptionsOf<typeof fromEdgesSchema>;

function array<T>(help: string): v.GenericSchema<T> {
  return custom((value) => Array.isArray(value) || ArrayBuffer.isView(value), "an array", help);
}

export const fromArraysSchema = v.strictObject({
  sources: array<ArrayLike<number>>("The source of each edge, as a node index counting from 0."),
  targets: array<ArrayLike<number>>("The target of each edge, as a node index counting from 0."),
  weights: v.optional(
    array<ArrayLike<number>>(
      "The weight of each edge, which must not be negative. By default, the graph is unweighted.",
    ),
  ),
  ids: v.optional(
    array<readonly NodeId[]>(
      "The id of each node. By default, the ids are the indices, up to the highest that an edge uses.",
    ),
  ),
  types: v.optional(array<readonly string[]>("The type of each node. By default, nodes have no types.")),
  directed: fromEdgesSchema.entries.directed,
});
/** A graph as arrays of node indices, for `Graph.fromArrays`. */
export type GraphArrays = OptionsOf<typeof fromArraysSchema>;

export const fromSchema = v.strictObject({
  directed: v.optional(
    flag({
      help: `Whether edges lead only from source to target. By default, the graph is directed only if the input says
        so.`,
    }),
  ),
  weighted: v.optional(
    flag({
      help: `Whether to use edge weights: true requires the input to have them, and false ignores them. By default,
        they are used if there are any.`,
    }),
  ),
  weight: v.optional(
    text({ help: "The edge attribute that holds the weights. The default is the one named weight or value." }),
  ),
  bipartite,
  prefixIds,
  idAttribute: v.optional(
    text({
      help: `The node attribute whose values become the ids, or "id" to keep the original ids. By default, the
        input's own ids are kept, except in file formats that keep a node's name in its label.`,
    }),
  ),
  typeAttribute: v.optional(
    text({
      help: `The node attribute that holds each node's type. The default is the one named type, node_type or
        bipartite, if every node has it.`,
    }),
  ),
});
export type FromOptions = OptionsOf<typeof fromSchema>;
export type AttributeOptions = Pick<FromOptions, "idAttribute" | "typeAttribute" | "bipartite" | "prefixIds">;

const direction = choice(["out", "in", "both"], {
  help: "Which edges count in a directed graph: those that leave the node (out), those that reach it (in), or both.",
});
export type Direction = v.InferOutput<typeof direction>;

export const neighborsSchema = v.strictObject({ direction: v.optional(direction, "out") });
export type NeighborsOptions = OptionsOf<typeof neighborsSchema>;

export const degreeSchema = v.strictObject({ direction: v.optional(direction, "both") });
export type DegreeOptions = OptionsOf<typeof degreeSchema>;

/** The command applies these in this order. */
export const graphFilterSchema = v.strictObject({
  minWeight: v.optional(
    number({
      min: 0,
      max: 1e300,
      help: "Remove the edges that weigh less than this, and keep their nodes. By default, all edges are kept.",
    }),
  ),
  minDegree: v.optional(
    integer({
      min: 0,
      max: 1e9,
      help: `Remove nodes with fewer edges than this, repeatedly, until none is left. The result is the graph's
        k-core. By default, all nodes are kept.`,
    }),
  ),
  largestComponent: v.optional(
    flag({
      help: "Keep only the largest connected component, ignoring edge direction. By default, all components are kept.",
    }),
  ),
});
