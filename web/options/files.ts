import * as v from "valibot";
import { rethrowNestedIn } from "../base/errors.js";
import type { NodeId } from "../base/ids.js";
import { isIterable } from "../base/values.js";
import { fromSchema } from "./graph.js";
import { runEntries } from "./run.js";
import { choice, custom, flag, integer, list, parseOptions, text } from "./schema.js";

/** Something to read. A string is a path in Node, and a URL in a browser or if it starts with "http(s):". */
export type Input =
  | string
  | URL
  | Blob
  | Response
  | ArrayBuffer
  | ArrayBufferView
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>;

/** Objects with a field per column, as a database gives them, or an Arrow table. */
export type Rows = Iterable<object>;

/** Ways to weigh an edge that is listed several times. */
export const DUPLICATES = ["count", "sum", "max", "last"] as const;
export type Duplicates = (typeof DUPLICATES)[number];

/** formats/graph/registry.ts has an entry for each. */
export const GRAPH_FORMATS = [
  "edgelist",
  "adjlist",
  "matrix",
  "nodes",
  "gml",
  "graphml",
  "gexf",
  "pajek",
  "mtx",
  "json",
  "jsonl",
  "sif",
  "xlsx",
  "parquet",
] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export const EMBEDDING_FORMATS = [
  "word2vec",
  "word2vec-binary",
  "csv",
  "tsv",
  "json",
  "npy",
  "npz",
  "n2v",
  "projector-vectors",
  "projector-metadata",
  "ids",
] as const;
export type EmbeddingFormat = (typeof EMBEDDING_FORMATS)[number];

const isInput = (value: unknown) => typeof value === "string" || (typeof value === "object" && value !== null);
const column = (help: string) => v.optional(text({ help: `${help}, by name or by number from 1.` }));

const encoding = v.optional(text({ help: "The text's encoding, such as windows-1252 or utf-16le, if not UTF-8." }));

const tableEntries = {
  encoding,
  delimiter: v.optional(text({ help: 'What separates columns, such as "," or "tab". By default it is detected.' })),
  header: v.optional(flag({ help: "The first row names the columns. By default this is detected." })),
  skipLines: v.optional(integer({ min: 0, max: 1000, help: "Lines to pass over at the top of a table." })),
  quotes: v.optional(flag({ help: "Quotation marks enclose fields, as in CSV. By default this is detected." })),
  decimal: v.optional(choice([".", ","], { help: "The decimal mark. By default it is detected." })),
  sheet: v.optional(text({ help: "The sheet of a workbook, by name or by number from 1." })),
};
const comments = flag({ help: "Lines that start with # or % are comments." });
const idColumn = column("The column of ids");
const missing = v.optional(
  list<readonly string[]>((value) => Array.isArray(value) && value.every((item) => typeof item === "string"), {
    help: "The texts that stand for a missing label or attribute. By default NA, NaN, null, #N/A and the like.",
    expected: "a list of strings",
    items: "text",
  }),
);

/** The options of a table with a row per node, which labels have too. */
export const nodeTableSchema = v.strictObject({
  idColumn,
  type: v.optional(
    text({ help: "The type of node that the table lists. By default, what its column of ids is named after." }),
  ),
  missing,
  ...tableEntries,
  comments: v.optional(comments),
});
export type NodeTableOptions = v.InferInput<typeof nodeTableSchema>;

/** Throws the error of the inner option that is wrong, which says more than one about `nodeOptions` would. */
function checkNodeOptions(value: unknown): true {
  try {
    parseOptions("nodeOptions", nodeTableSchema, value);
    return true;
  } catch (error) {
    return rethrowNestedIn("nodeOptions")(error);
  }
}

const edgeEntries = {
  ...fromSchema.entries,
  source: column("The column of sources"),
  target: column("The column of targets"),
  weight: column("The column or edge attribute of weights"),
  duplicates: v.optional(
    choice(DUPLICATES, {
      help: "The weight of an edge that is listed several times, in either direction if it is undirected.",
    }),
  ),
  nodeOptions: v.optional(
    custom<NodeTableOptions>(
      checkNodeOptions,
      "an object",
      "How to read the table of nodes: the options of readLabels, except column.",
    ),
  ),
};
const NODES_HELP = "A table of nodes, with their labels, types or other attributes.";

export const readGraphSchema = v.strictObject({
  format: v.optional(choice(GRAPH_FORMATS, { help: "The graph's format. By default it is detected." })),
  ...edgeEntries,
  nodes: v.optional(custom<Input>(isInput, "a file", NODES_HELP)),
  missing,
  ...tableEntries,
  comments: v.optional(comments, true),
  ...runEntries,
});
export type ReadGraphOptions = v.InferInput<typeof readGraphSchema>;

export const fromRowsSchema = v.strictObject({
  ...edgeEntries,
  nodes: v.optional(custom<Rows>(isIterable, "a list of row objects", NODES_HELP)),
  header: tableEntries.header,
  decimal: tableEntries.decimal,
});
export type FromRowsOptions = v.InferInput<typeof fromRowsSchema>;

export const readLabelsSchema = v.strictObject({
  column: column("The column of labels"),
  ...nodeTableSchema.entries,
  comments: v.optional(comments, true),
  ...runEntries,
});
export type ReadLabelsOptions = v.InferInput<typeof readLabelsSchema>;

export const readEmbeddingSchema = v.strictObject({
  ids: v.optional(
    custom<Input | readonly NodeId[]>(isInput, "a file or an array", "The ids, for a file that holds only vectors."),
  ),
  idColumn,
  ...tableEntries,
  ...runEntries,
});
export type ReadEmbeddingOptions = v.InferInput<typeof readEmbeddingSchema>;

export const previewSchema = v.strictObject({
  kind: v.optional(
    choice(["graph", "nodes", "labels", "vectors"], { help: "What the table is to be read as." }),
    "graph",
  ),
  rows: v.optional(integer({ min: 0, max: 1000, help: "The most rows to return." }), 10),
  ...readLabelsSchema.entries,
  ...readGraphSchema.entries,
});
export type PreviewOptions = v.InferInput<typeof previewSchema>;

export const exportSchema = v.strictObject({
  format: v.optional(choice([...EMBEDDING_FORMATS, "emb", "bin"], { help: "The kind of file to write." }), "word2vec"),
  escapeFormulas: v.optional(
    flag({ help: "In CSV and TSV, put ' before an id that a spreadsheet would run as a formula." }),
    true,
  ),
  ...runEntries,
});
export type ExportOptions = v.InferInput<typeof exportSchema>;
