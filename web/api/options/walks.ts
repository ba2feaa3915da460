import * as v from "valibot";
import { isId, type NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { runEntries, unusedRunEntries } from "../../options/run.js";
import {
  custom,
  flag,
  integer,
  isListOf,
  list,
  number,
  type OptionsOf,
  parseOptions,
  textOfForm,
  unlisted,
} from "../../options/schema.js";

export const walkEntries = {
  walkLength: v.optional(
    integer({
      min: 2,
      max: 100_000,
      help: `The number of nodes in each walk, including its start. Raising it gives more training pairs per walk,
        and takes longer in proportion.`,
    }),
    80,
  ),
  walksPerNode: v.optional(
    integer({
      min: 1,
      max: 1_000_000,
      aliases: ["num-walks"],
      help: `The number of walks that start at each node. Raising it reduces noise, and takes longer in proportion.
        Most methods raise the default on a dense graph with even weights.`,
    }),
    10,
  ),
};

export const biasEntries = {
  p: v.optional(
    number({
      min: 1e-9,
      max: 1e9,
      help: `The return parameter of node2vec. Raising it makes a walk less likely to step straight back to the node
        that it came from.`,
    }),
    1,
  ),
  q: v.optional(
    number({
      min: 1e-9,
      max: 1e9,
      help: `The in-out parameter of node2vec. Above 1, walks tend to stay near where they have been, like a
        breadth-first search. Below 1, they tend to move outwards, like a depth-first search.`,
    }),
    1,
  ),
  extend: v.optional(
    flag({
      help: `Use node2vec+, in which q treats a weak edge as nearly absent. It makes a difference only on a weighted
        graph, and only if q is not 1.`,
    }),
    false,
  ),
  gamma: v.optional(
    number({
      min: -100,
      max: 100,
      requires: { extend: true },
      help: `In node2vec+, an edge is weak if it weighs less than its node's mean edge weight plus this many standard
        deviations. Raising it makes more edges weak.`,
    }),
    0,
  ),
};

const biasSchema = v.strictObject(biasEntries);
export type WalkBias = v.InferOutput<typeof biasSchema>;

/** The walk bias among a method's options. A method without such options gets the defaults, which are unbiased. */
export function biasOf({ p, q, extend, gamma }: Record<string, unknown>): WalkBias {
  return parseOptions("training.options", biasSchema, { p, q, extend, gamma });
}

/** A sequence of node types: an array, names joined by hyphens ("author-paper-author"), or their initials ("APA"). */
export type Metapath = string | readonly string[];

const isText = (value: unknown) => typeof value === "string";
const isMetapath = (value: unknown) => isText(value) || (Array.isArray(value) && value.every(isText));

export const metapathEntries = {
  metapaths: v.optional(
    list<string | readonly Metapath[]>((value) => isText(value) || isListOf(value, isMetapath), {
      items: "text",
      expected: 'a list of metapaths, such as ["author-paper-author"]',
      aliases: ["metapath"],
      help: `The sequences of node types that walks follow, such as author-paper-author. Each must end on the type
        that it starts with, and the graph can have at most 256 types. By default, metapath2vec uses A-B-A for every
        two types that an edge joins, and plain walks ignore types.`,
    }),
  ),
};

export function parseShard(text: string): { index: number; count: number } | undefined {
  const [, index, count] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  return index >= 1 && index <= count ? { index, count } : undefined;
}

export const randomWalksSchema = v.strictObject({
  ...biasEntries,
  ...walkEntries,
  ...metapathEntries,
  startNodes: v.optional(
    list<Iterable<NodeId>>(isIterable, {
      items: "id",
      expected: "a list of ids",
      help: "The nodes at which walks start. The default is every node.",
    }),
  ),
  shard: v.optional(
    textOfForm<`${number}/${number}`>((text) => parseShard(text) !== undefined, {
      expected: "i/n, with i from 1 to n",
      help: `Make only part i of n equal parts of the walks, written as i/n and counting from 1, to share the work
        between machines. The parts in order are exactly the whole, which is the default.`,
    }),
  ),
  ...runEntries,
});
export type RandomWalksOptions = OptionsOf<typeof randomWalksSchema>;

export const transitionSchema = v.strictObject({
  previous: v.optional(
    custom<NodeId>(
      isId,
      "a node id",
      `The node that the walk came from, which must have an edge to current. By default there is none, as in a walk's
        first step.`,
    ),
  ),
  current: custom<NodeId>(isId, "a node id", "The node that the walk is at."),
  ...biasEntries,
  signal: runEntries.signal,
  ...unlisted({ onProgress: runEntries.onProgress }),
  ...unusedRunEntries,
});
export type TransitionOptions = OptionsOf<typeof transitionSchema>;
