import * as v from "valibot";
import type { NodeId } from "../base/ids.js";
import { isIterable } from "../base/values.js";
import { choice, custom, flag, integer, number, text } from "./schema.js";

const bipartite = v.optional(
  flag({ help: "Sources and targets are two kinds of node, such as users and films, even where their ids are equal." }),
);

const prefixIds = v.optional(
  flag({ help: "Start every id with its node's type, as in user:1, even where no two kinds of node share an id." }),
);

const areSides = (value: unknown) =>
  Array.isArray(value) &&
  value.length === 2 &&
  value[0] !== value[1] &&
  value.every((side) => typeof side === "string" && /^[^:]+$/.test(side));

export const fromEdgesSchema = v.strictObject({
  directed: v.optional(flag({ help: "Follow edges only from source to target." }), false),
  bipartite,
  sides: v.optional(
    custom<readonly [string, string]>(
      areSides,
      'two different names without colons, such as ["user", "movie"]',
      "The types of the sources and of the targets. It implies bipartite.",
    ),
  ),
  prefixIds,
  nodes: v.optional(
    custom<Iterable<NodeId>>(isIterable, "a list of ids", "Nodes to add before the edges, in row order."),
  ),
});
export type FromEdgesOptions = v.InferInput<typeof fromEdgesSchema>;

function array<T>(help: string): v.GenericSchema<T> {
  return custom((value) => Array.isArray(value) || ArrayBuffer.isView(value), "an array", help);
}

export const fromArraysSchema = v.strictObject({
  sources: array<ArrayLike<number>>("Each edge's first node, as a number from 0."),
  targets: array<ArrayLike<number>>("Each edge's second node."),
  weights: v.optional(array<ArrayLike<number>>("Each edge's weight.")),
  ids: v.optional(array<readonly NodeId[]>("Each node's id. By default, its number.")),
  types: v.optional(array<readonly string[]>("Each node's type.")),
  directed: fromEdgesSchema.entries.directed,
});

export const fromSchema = v.strictObject({
  directed: v.optional(flag({ help: "Follow edges only from source to target. By default, as the input says." })),
  weighted: v.optional(flag({ help: "Use the edges' weights. By default they are used if there are any." })),
  weight: v.optional(text({ help: "The edge attribute that holds the weights. By default, weight or value." })),
  bipartite,
  prefixIds,
  idAttribute: v.optional(text({ help: 'The node attribute whose values become the ids. "id" keeps the originals.' })),
  typeAttribute: v.optional(text({ help: "The node attribute that holds each node's type. By default, type." })),
});
export type FromOptions = v.InferInput<typeof fromSchema>;
export type AttributeOptions = Pick<FromOptions, "idAttribute" | "typeAttribute" | "bipartite" | "prefixIds">;

const direction = choice(["out", "in", "both"], {
  help: "In a directed graph, the edges that leave the node, that reach it, or both.",
});
export type Direction = v.InferInput<typeof direction>;

export const neighborsSchema = v.strictObject({ direction: v.optional(direction, "out") });
export type NeighborsOptions = v.InferInput<typeof neighborsSchema>;

export const degreeSchema = v.strictObject({ direction: v.optional(direction, "both") });
export type DegreeOptions = v.InferInput<typeof degreeSchema>;

/** The command applies these in this order. */
export const graphFilterSchema = v.strictObject({
  minWeight: v.optional(number({ min: 0, max: 1e300, help: "Drop the edges that weigh less. Their nodes stay." })),
  minDegree: v.optional(
    integer({ min: 0, max: 1e9, help: "Drop nodes with fewer edges, until every node has this many: the k-core." }),
  ),
  largestComponent: v.optional(flag({ help: "Keep only the largest connected component, ignoring direction." })),
});
