/** Where the vectors will come from, and the graph that has a row for each. */
import { withMatchedFeatures, withVectorFiles } from "../api/vector-files.js";
import { runAsync } from "../base/scheduler.js";
import {
  describeOptions,
  type Embedding,
  EmbeddingError,
  type EmbedOptions,
  type Graph,
  type RunOptions,
} from "../index.js";
import { inSameRows } from "../model/alignment.js";
import { isTrainingOption } from "./attributes.js";
import type { Inputs } from "./inputs.js";
import { type EmbeddingSource, embeddingFrom } from "./sources.js";

export interface VectorPlan {
  graph: Graph;
  /** Saved vectors. Without them, `options` are for training. */
  embedding?: Embedding;
  options?: EmbedOptions;
  /** Options of other methods. They are passed over, so that `method` can be changed by itself. */
  unused?: string[];
}

/** Undefined if there is nothing to show. */
export async function planVectorSource(
  inputs: Inputs,
  graph: Graph | undefined,
  run: RunOptions,
): Promise<VectorPlan | undefined> {
  const read = (source: unknown) => embeddingFrom(source as EmbeddingSource, run);
  if (inputs.embedding) return runAsync(inSameRows("graph-embedding", graph, await read(inputs.embedding)), run.signal);
  if (!graph || (graph.ids.length === 0 && !graph.origin.format)) return undefined;

  const given = Object.entries(inputs.training).filter(([, value]) => value !== undefined);
  const own = new Set(describeOptions(inputs.training as EmbedOptions).map(({ name }) => name));
  const isForeign = (name: string) => isTrainingOption(name) && !own.has(name);
  const kept = Object.fromEntries(given.filter(([name]) => !isForeign(name)));
  if (graph.sources.length === 0 && kept.features === undefined) {
    const found = graph.ids.length > 0 ? "The graph has nodes but no edges" : "The graph's file has no rows of edges";
    const problem = `${found}, so there is nothing to learn from. Give it edges, each with a source and a target.`;
    throw new EmbeddingError("INVALID_GRAPH", problem);
  }
  const loaded = await withVectorFiles(kept as EmbedOptions, graph, read);
  const { shown, options } = await withMatchedFeatures(graph, loaded, run.signal);
  const unused = given.flatMap(([name, value]) => (isForeign(name) && typeof value !== "function" ? name : []));
  return { graph: shown, options, unused };
}
