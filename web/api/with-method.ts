/** Calls that train on the caller's behalf take `embed`'s options flat, beside their own. */
import * as v from "valibot";
import { runAsync } from "../base/scheduler.js";
import type { Graph } from "../model/graph.js";
import { type Labels, type MatchedLabels, matchLabels } from "../model/labels.js";
import { type OptionsSchema, parseOptions } from "../options/schema.js";
import { chooseMethod, type EmbedOptions } from "./methods/registry.js";

/** The given options that `entries` declares. */
export function pick<Entries extends v.ObjectEntries>(options: object, entries: Entries) {
  const picked = Object.entries(options).filter(([name]) => Object.hasOwn(entries, name));
  return Object.fromEntries(picked) as v.InferInput<v.ObjectSchema<Entries, undefined>>;
}

/** A call's own `schema`, together with that of the method which `options` name. */
export function withMethodSchema(call: string, schema: OptionsSchema, options: object = {}): OptionsSchema {
  return v.strictObject({ ...chooseMethod(call, options).schema.entries, ...schema.entries });
}

/** Checks all the options, and returns the call's own, resolved, and those for `embed`, as they were given. */
export function parseWithMethod<S extends OptionsSchema>(call: string, schema: S, options: object = {}) {
  const { entries } = chooseMethod(call, options).schema;
  const own = parseOptions(call, withMethodSchema(call, schema, options), options) as v.InferOutput<S>;
  return { own, training: pick(options, entries) as EmbedOptions };
}

/** Finds before training what is wrong with the labels. A node with no edge will be untrained. */
export function matchGraphLabels(
  call: string,
  graph: Graph,
  labels: Labels,
  signal?: AbortSignal,
): Promise<MatchedLabels> {
  const joined = new Uint8Array(graph.ids.length);
  for (const ends of [graph.sources, graph.targets]) for (const row of ends) joined[row] = 1;
  const untrained = graph.ids.filter((_, row) => joined[row] === 0);
  return runAsync(matchLabels(call, { ids: graph.ids, types: graph.types, untrained }, labels), signal);
}
