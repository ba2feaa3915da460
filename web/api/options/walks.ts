import * as v from "valibot";
import { isId, type NodeId } from "../../base/ids.js";
import { isIterable } from "../../base/values.js";
import { runEntries } from "../../options/run.js";
import { custom, flag, integer, isListOf, list, number, parseOptions, textOfForm } from "../../options/schema.js";

export const walkEntries = {
  walkLength: v.optional(integer({ min: 2, max: 100_000, help: "Nodes in a walk, its start included." }), 80),
  walksPerNode: v.optional(
    integer({ min: 1, max: 1_000_000, aliases: ["num-walks"], help: "Walks that start at each node." }),
    10,
  ),
};

export const biasEntries = {
  p: v.optional(number({ min: 1e-9, max: 1e9, help: "Return parameter. Raising it makes walks step back less." }), 1),
  q: v.optional(
    number({ min: 1e-9, max: 1e9, help: "In-out parameter. Above 1 walks stay near their start; below 1 they roam." }),
    1,
  ),
  extend: v.optional(
    flag({ help: "node2vec+: q treats a weak edge as nearly absent. Only weights make a difference." }),
    false,
  ),
  gamma: v.optional(
    number({
      min: -100,
      max: 100,
      help: "With extend, an edge is weak below its node's mean plus this many deviations.",
    }),
    0,
  ),
};

const biasSchema = v.strictObject(biasEntries);
export type WalkBias = v.InferOutput<typeof biasSchema>;

/** The bias that a method trains, or was trained, with. One that has none walks as the defaults do. */
export function biasOf({ p, q, extend, gamma }: Record<string, unknown>): WalkBias {
  return parseOptions("training.options", biasSchema, { p, q, extend, gamma });
}

/** Types in order, as a list or joined by hyphens: "author-paper-author". Their initials will do: "APA". */
export type Metapath = string | readonly string[];

const isText = (value: unknown) => typeof value === "string";
const isMetapath = (value: unknown) => isText(value) || (Array.isArray(value) && value.every(isText));

export const metapathEntries = {
  metapaths: v.optional(
    list<string | readonly Metapath[]>((value) => isText(value) || isListOf(value, isMetapath), {
      items: "text",
      expected: 'a list of metapaths, such as ["author-paper-author"]',
      aliases: ["metapath"],
      help: "The cycles of node types that walks follow, such as author-paper-author.",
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
      help: "Where walks start. By default, every node.",
    }),
  ),
  shard: v.optional(
    textOfForm<`${number}/${number}`>((text) => parseShard(text) !== undefined, {
      expected: "i/n, with i from 1 to n",
      help: "Makes only part i/n, counting from 1. The parts in order are exactly the whole.",
    }),
  ),
  ...runEntries,
});
export type RandomWalksOptions = v.InferInput<typeof randomWalksSchema>;

export const transitionSchema = v.strictObject({
  previous: v.optional(custom<NodeId>(isId, "a node id", "Where the walk came from. Leave it out for a first step.")),
  current: custom<NodeId>(isId, "a node id", "Where the walk is."),
  ...biasEntries,
  ...runEntries,
});
export type TransitionOptions = v.InferInput<typeof transitionSchema>;
