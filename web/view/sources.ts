/** Turns what a page gives the element into the library's own objects. */

import { listNames, show } from "../base/messages.js";
import {
  type CleoraOptions,
  type Edge,
  Embedding,
  EmbeddingError,
  type EmbeddingInput,
  type EmbedOptions,
  Graph,
  type Input,
  type Labels,
  type ReadGraphOptions,
  type ReadLabelsOptions,
  type RunOptions,
  readEmbedding,
  readGraph,
  readLabels,
} from "../index.js";
import { fromEdgesSchema, fromSchema } from "../options/graph.js";

/** A `Graph`, a file or URL, a list of edges, or anything that `Graph.from` takes. */
export type GraphSource = Graph | Input | Iterable<Edge> | object;
export type LabelsSource = Labels | Input;
export type EmbeddingSource = Embedding | EmbeddingInput | Input;
/** Options for `embed`, in which a file or its URL can stand for vectors. */
export type TrainingOptions =
  | EmbedOptions
  | (Omit<CleoraOptions, "features" | "initial"> & {
      method?: "cleora";
      features?: EmbeddingSource | readonly string[];
      initial?: EmbeddingSource;
    });

function isFile(source: unknown): source is Input {
  const kinds = [URL, Blob, Response, ArrayBuffer, ReadableStream];
  return typeof source === "string" || ArrayBuffer.isView(source) || kinds.some((kind) => source instanceof kind);
}

export async function graphFrom(source: GraphSource, options: ReadGraphOptions): Promise<Graph> {
  if (source instanceof Graph) return source;
  if (isFile(source)) return readGraph(source, options);
  const only = ({ entries }: { entries: object }) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => name in entries));
  const isEdgeList = Array.isArray(source) && source.every(Array.isArray);
  return isEdgeList ? Graph.fromEdges(source as Edge[], only(fromEdgesSchema)) : Graph.from(source, only(fromSchema));
}

export async function loadExample(name: string): Promise<Graph> {
  const examples: Record<string, Graph> = { ...(await import("../datasets/index.js")) };
  if (Object.hasOwn(examples, name)) return examples[name];
  throw new EmbeddingError(
    "INVALID_OPTION",
    `There is no example ${show(name)}. Choose from ${listNames(Object.keys(examples))}.`,
  );
}

export async function labelsFrom(source: LabelsSource, options: ReadLabelsOptions): Promise<Labels> {
  return isFile(source) ? readLabels(source, options) : source;
}

export async function embeddingFrom(source: EmbeddingSource, run: RunOptions): Promise<Embedding> {
  if (source instanceof Embedding) return source;
  return isFile(source) ? readEmbedding(source, run) : Embedding.from(source);
}
