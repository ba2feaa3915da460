/** The command and the element let a file stand for an option that takes vectors. */
import type { Embedding } from "../model/embedding.js";
import { Graph } from "../model/graph.js";
import { findName } from "../model/graph-attributes.js";
import { pace } from "../model/steps.js";
import { listOptions, type OptionsSchema } from "../options/schema.js";
import type { CleoraOptions } from "./methods/cleora.js";
import { chooseMethod } from "./methods/registry.js";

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

/** `graph` with the nodes that training adds to it, so that its rows are the embedding's. */
export async function withFeatureNodes(graph: Graph, options: object, signal?: AbortSignal): Promise<Graph> {
  const { features } = options as CleoraOptions;
  if (typeof features !== "object" || !("ids" in features)) return graph;
  const { addFeatureNodes } = await import("./methods/node-vectors.js");
  const { nodes } = await pace(addFeatureNodes("cleora", graph, features), signal);
  return nodes === graph ? graph : new Graph({ ...graph, ...nodes });
}
