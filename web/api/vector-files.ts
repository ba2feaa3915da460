/** The command and the element let a file stand for an option that takes vectors. */

import { runAsync } from "../base/scheduler.js";
import { findName } from "../graph/attributes.js";
import type { Embedding } from "../model/embedding.js";
import { Graph } from "../model/graph.js";
import { listOptions, type OptionsSchema } from "../options/schema.js";
import type { CleoraOptions } from "./methods/cleora.js";
import { chooseMethod, type EmbedOptions } from "./methods/registry.js";

/**
 * `options`, in which each one that takes vectors has been through `read`. Text that names the graph's node attributes,
 * split by commas, gives their names instead where the option takes them. The options are `embed`'s by default.
 */
export async function withVectorFiles<Options extends object>(
  options: Options,
  graph: Graph,
  read: (source: unknown, name: string) => Promise<Embedding>,
  schema: OptionsSchema = chooseMethod("embed", options).schema,
): Promise<Options> {
  const loaded = { ...options } as Record<string, unknown>;
  for (const { name, kind, orAttributes } of listOptions(schema)) {
    const source = loaded[name];
    if (kind !== "vectors" || source === undefined || Array.isArray(source)) continue;
    const names = orAttributes && typeof source === "string" ? source.split(",").map((word) => word.trim()) : [];
    const areAttributes = names.some((word) => findName(Object.keys(graph.attributes), word) !== undefined);
    loaded[name] = areAttributes ? names : await read(source, name);
  }
  return loaded as Options;
}

/**
 * Matches any features with the graph before training. `shown` is the graph with the nodes that they add, so its rows
 * are the embedding's. Train on `graph` itself, with the returned options.
 */
export async function withMatchedFeatures(
  graph: Graph,
  options: EmbedOptions,
  signal?: AbortSignal,
): Promise<{ shown: Graph; options: EmbedOptions }> {
  const { features: given } = options as CleoraOptions;
  if (typeof given !== "object" || !("ids" in given)) return { shown: graph, options };
  const { matchFeatures } = await import("./methods/node-vectors.js");
  const features = await runAsync(matchFeatures("cleora", graph, given), signal);
  const shown = features.nodes === graph ? graph : new Graph({ ...graph, ...features.nodes });
  return { shown, options: { ...options, features } as EmbedOptions };
}
