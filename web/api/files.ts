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
  type ReadGraphOptions,
  type ReadLabelsOptions,
  type Rows,
  readEmbeddingSchema,
  readGraphSchema,
  readLabelsSchema,
} from "../options/files.js";
import { type RunOptions, runSchema } from "../options/run.js";
import { parseOptions } from "../options/schema.js";

export { type Diagnostic, explain, type OptionValues, type Remedy, type Wording } from "../base/diagnostics.js";
export type { Attributes, AttributeValue } from "../graph/data.js";
export type { GraphArrays } from "../graph/from-arrays.js";
export type { GraphOrigin, TableOrigin } from "../graph/origin.js";
export { describeGraph, type GraphDescription } from "../model/graph-description.js";
export { summarize } from "../model/summary.js";
export type { EmbeddingFormat, FromRowsOptions, GraphFormat, NodeTableOptions } from "../options/files.js";
export type { FromEdgesOptions, FromOptions } from "../options/graph.js";
export type { ColumnRole } from "../tables/column.js";
export type {
  ExportOptions,
  GraphCollection,
  Input,
  LabelTable,
  PreviewOptions,
  ReadEmbeddingOptions,
  ReadGraphOptions,
  ReadLabelsOptions,
  Rows,
  TablePreview,
};

/** Reads a graph in any known format, gzipped or not. `describeGraph` tells what was assumed. */
export async function readGraph(input: Input, options?: ReadGraphOptions): Promise<Graph> {
  const resolved = parseOptions("readGraph", readGraphSchema, options);
  return (await import("../formats/graph/read.js")).readGraph("readGraph", input, resolved);
}

/** As `readGraph`, for text that is already in a string. */
export async function parseGraph(text: string, options?: ReadGraphOptions): Promise<Graph> {
  const resolved = parseOptions("parseGraph", readGraphSchema, options);
  if (typeof text !== "string") {
    throw invalidInput("parseGraph", `expected text, not ${show(text)}. Use readGraph for files`);
  }
  return (await import("../formats/graph/read.js")).parseGraph(text, resolved);
}

/**
 * How a table would be read with these options: its first rows, each column's role with the reason, and any open
 * question with the options that settle it. Only the top of a text is read.
 */
export async function previewTable(input: Input | Rows, options?: PreviewOptions): Promise<TablePreview> {
  const resolved = parseOptions("previewTable", previewSchema, options);
  return (await import("../formats/preview.js")).previewTable(input, resolved);
}

/** Reads a TU collection of graphs from its zip archive, a list of its files or, in Node, its folder. */
export async function readGraphCollection(
  input: Input | Iterable<Blob | string | URL>,
  options?: RunOptions,
): Promise<GraphCollection> {
  const resolved = parseOptions("readGraphCollection", runSchema, options);
  return (await import("../formats/graph/collection.js")).readGraphCollection(input, resolved);
}

/** Reads a table of nodes and labels. A node has several labels if it has several rows, or several on its row. */
export async function readLabels(input: Input, options?: ReadLabelsOptions): Promise<LabelTable> {
  const resolved = parseOptions("readLabels", readLabelsSchema, options);
  return (await import("../formats/table/labels.js")).readLabels(input, resolved);
}

/** Reads any format that `exportEmbedding` writes, and GloVe's, gzipped or not. */
export async function readEmbedding(input: Input, options?: ReadEmbeddingOptions): Promise<Embedding> {
  const resolved = parseOptions("readEmbedding", readEmbeddingSchema, options);
  return (await import("../formats/embedding/read.js")).readEmbedding(input, resolved);
}

/** The embedding as a file. Every format keeps each number exactly; `n2v` and `json` keep everything else too. */
export async function exportEmbedding(embedding: Embedding, options?: ExportOptions): Promise<Blob> {
  requireEmbedding("exportEmbedding", embedding);
  const { format, ...rest } = parseOptions("exportEmbedding", exportSchema, options);
  const name = format === "emb" ? "word2vec" : format === "bin" ? "word2vec-binary" : format;
  return (await import("../formats/embedding/write.js")).exportEmbedding(embedding, name, rest);
}
