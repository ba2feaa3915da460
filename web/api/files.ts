/** Reading and writing. Each format's code is loaded when it is first needed. docs/formats.md describes them. */

import { invalidInput } from "../base/errors.js";
import { show } from "../base/messages.js";
import type { GraphCollection } from "../formats/graph/collection.js";
import type { TablePreview } from "../formats/preview.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import type { Graph } from "../model/graph.js";
import type { LabelTable } from "../model/labels.js";
import {
  type ExportOptions,
  exportSchema,
  type Input,
  type PreviewOptions,
  previewSchema,
  type ReadEmbeddingOptions,
  type ReadGraphCollectionOptions,
  type ReadGraphOptions,
  type ReadLabelsOptions,
  type Rows,
  readEmbeddingSchema,
  readGraphCollectionSchema,
  readGraphSchema,
  readLabelsSchema,
} from "../options/files.js";
import { parseOptions } from "../options/schema.js";

export { type Diagnostic, explain, type OptionValues, type Remedy, type Wording } from "../base/diagnostics.js";
export type { Attributes, AttributeValue } from "../graph/data.js";
export type { GraphOrigin, TableOrigin } from "../graph/origin.js";
export { describeGraph, type GraphDescription } from "../model/graph-description.js";
export { summarize } from "../model/summary.js";
export type { EmbeddingFormat, FromRowsOptions, GraphFormat, NodeTableOptions } from "../options/files.js";
export type { FromEdgesOptions, FromOptions, GraphArrays } from "../options/graph.js";
export type { ColumnRole } from "../tables/column.js";
export type {
  ExportOptions,
  GraphCollection,
  Input,
  LabelTable,
  PreviewOptions,
  ReadEmbeddingOptions,
  ReadGraphCollectionOptions,
  ReadGraphOptions,
  ReadLabelsOptions,
  Rows,
  TablePreview,
};

/**
 * Reads a graph from a file, URL or stream in any supported format, gzipped or not. The format is detected from the
 * content. Ambiguous or damaged input is refused, with an error that names the line and any options that would settle
 * it. Use `summarize` to see what was read and what was assumed.
 */
export async function readGraph(input: Input, options?: ReadGraphOptions): Promise<Graph> {
  const resolved = parseOptions("readGraph", readGraphSchema, options);
  return (await import("../formats/graph/read.js")).readGraph("readGraph", input, resolved);
}

/** Reads a graph from a string that holds the text of a file. Otherwise it works as `readGraph` does. */
export async function parseGraph(text: string, options?: ReadGraphOptions): Promise<Graph> {
  const resolved = parseOptions("parseGraph", readGraphSchema, options);
  if (typeof text !== "string") {
    throw invalidInput("parseGraph", `expected text, not ${show(text)}. Use readGraph for files`);
  }
  return (await import("../formats/graph/read.js")).parseGraph(text, resolved);
}

/**
 * Shows how a table would be read with these options. It returns the first rows, the role given to each column with the
 * reason for it, and any open question with the options that would settle it. Only the start of a text file is read.
 */
export async function previewTable(input: Input | Rows, options?: PreviewOptions): Promise<TablePreview> {
  const resolved = parseOptions("previewTable", previewSchema, options);
  return (await import("../formats/preview.js")).previewTable(input, resolved);
}

/**
 * Reads a collection of graphs in the TUDataset format, from its zip archive, a list of its files or, in Node, its
 * folder.
 */
export async function readGraphCollection(
  input: Input | Iterable<Blob | string | URL>,
  options?: ReadGraphCollectionOptions,
): Promise<GraphCollection> {
  const resolved = parseOptions("readGraphCollection", readGraphCollectionSchema, options);
  return (await import("../formats/graph/collection.js")).readGraphCollection(input, resolved);
}

/**
 * Reads a table of node labels into a `Map` from each id to its labels. A node has several labels if it has several
 * rows, or several labels on its row.
 */
export async function readLabels(input: Input, options?: ReadLabelsOptions): Promise<LabelTable> {
  const resolved = parseOptions("readLabels", readLabelsSchema, options);
  return (await import("../formats/table/labels.js")).readLabels(input, resolved);
}

/**
 * Reads vectors in any format that `exportEmbedding` writes, or in GloVe's text format, gzipped or not. The format is
 * detected from the content.
 */
export async function readEmbedding(input: Input, options?: ReadEmbeddingOptions): Promise<Embedding> {
  const resolved = parseOptions("readEmbedding", readEmbeddingSchema, options);
  return (await import("../formats/embedding/read.js")).readEmbedding(input, resolved);
}

/**
 * Writes an embedding to a `Blob`, by default in word2vec's text format. Every format keeps the numbers exactly. Only
 * `n2v` and `json` also keep the node types, context vectors and training record.
 */
export async function exportEmbedding(embedding: Embedding, options?: ExportOptions): Promise<Blob> {
  requireEmbedding("exportEmbedding", embedding);
  const { format, ...rest } = parseOptions("exportEmbedding", exportSchema, options);
  const name = format === "emb" ? "word2vec" : format === "bin" ? "word2vec-binary" : format;
  return (await import("../formats/embedding/write.js")).exportEmbedding(embedding, name, rest);
}
