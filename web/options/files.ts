import * as v from "valibot";
import { rethrowNestedIn } from "../base/errors.js";
import type { NodeId } from "../base/ids.js";
import { isIterable } from "../base/values.js";
import { fromSchema } from "./graph.js";
import { progressEntries, unusedRunEntries } from "./run.js";
import {
  choice,
  custom,
  flag,
  integer,
  list,
  nameOrPosition,
  type OptionsOf,
  type OptionsSchema,
  parseOptions,
  text,
} from "./schema.js";

/**
 * Something to read. A string is a URL if it starts with "http:" or "https:". Any other string is a file path in Node
 * and a relative URL in a browser.
 */
export type Input =
  | string
  | URL
  | Blob
  | Response
  | ArrayBuffer
  | ArrayBufferView
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>;

/** Row objects with one field per column, as a database query returns them, or an Apache Arrow table. */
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
/** The formats that `readGraph` reads. */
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
/** The formats that `exportEmbedding` writes. */
export type EmbeddingFormat = (typeof EMBEDDING_FORMATS)[number];

const isInput = (value: unknown) => typeof value === "string" || (typeof value === "object" && value !== null);
const ioEntries = { ...progressEntries, ...unusedRunEntries };
const column = (what: string) =>
  v.optional(
    nameOrPosition({
      help: `${what}, given by its name or by its number, counting from 1. By default, it is detected.`,
    }),
  );

const encoding = v.optional(
  text({ help: "The encoding of the text, such as windows-1252 or utf-16le. The default is UTF-8." }),
);

const tableEntries = {
  encoding,
  delimiter: v.optional(
    text({ help: 'The text that separates columns, such as "," or "tab". By default, it is detected.' }),
  ),
  header: v.optional(
    flag({ help: "Whether the first row holds the names of the columns. By default, this is detected." }),
  ),
  skipLines: v.optional(
    integer({
      min: 0,
      max: 1000,
      help: `The number of lines to skip at the top of a table. By default, titles and comments are detected and
        skipped.`,
    }),
  ),
  quotes: v.optional(
    flag({ help: "Whether quotation marks enclose fields, as they do in CSV. By default, this is detected." }),
  ),
  decimal: v.optional(choice([".", ","], { help: "The decimal separator in numbers. By default, it is detected." })),
  sheet: v.optional(
    nameOrPosition({
      help: `The sheet of an Excel workbook, given by its name or by its number, counting from 1. The default is the
        only sheet that holds a table, or the one with a name such as edges, nodes, labels or vectors.`,
    }),
  ),
};
const comments = flag({
  help: `Whether lines that start with # or % are comments. Turn it off if ids can start with them, as hashtags do.
    It is on by default.`,
});
const idColumn = column("The column of node ids");
const missing = v.optional(
  list<readonly string[]>((value) => Array.isArray(value) && value.every((item) => typeof item === "string"), {
    help: `The cell values that mean a label or attribute is missing. The default is NA, NaN, null, #N/A and their
      usual variants. An empty cell is always missing.`,
    expected: "a list of strings",
    items: "text",
  }),
);

/** The options of a table with a row per node, which labels have too. */
export const nodeTableSchema = v.strictObject({
  idColumn,
  type: v.optional(
    text({
      help: `The type of the nodes in this table, in a graph with several types. By default, it comes from the name
        of the id column: movieId means the type movie.`,
    }),
  ),
  missing,
  ...tableEntries,
  comments: v.optional(comments),
});
export type NodeTableOptions = OptionsOf<typeof nodeTableSchema>;

/** Its check throws the error of the inner option that is wrong, which says more than one about `nodeOptions` would. */
function nodeOptionsOf<Schema extends OptionsSchema>(schema: Schema, help: string) {
  const check = (value: unknown) => {
    try {
      return Boolean(parseOptions("nodeOptions", schema, value));
    } catch (error) {
      return rethrowNestedIn("nodeOptions")(error);
    }
  };
  return v.optional(custom<OptionsOf<Schema>>(check, "an object", `${help} By default, its layout is detected.`));
}

const edgeEntries = {
  ...fromSchema.entries,
  source: column("The column of source nodes"),
  target: column("The column of target nodes"),
  weight: column("The column of weights (or, in a format without columns, the edge attribute)"),
  duplicates: v.optional(
    choice(DUPLICATES, {
      help: `How to weight an edge that is listed several times (in either direction, if the graph is undirected): by
        the count of its rows, or by their sum, max or last weight. By default, repeats in the same direction add
        their weights, or count once if there are no weights.`,
    }),
  ),
};
const NODES_HELP = `A table with one row per node, whose columns become node attributes. It sets the order of the
  nodes, and can add isolated ones. By default, the nodes are those of the main input.`;

export const readGraphSchema = v.strictObject({
  format: v.optional(choice(GRAPH_FORMATS, { help: "The format of the graph file. By default, it is detected." })),
  ...edgeEntries,
  nodeOptions: nodeOptionsOf(nodeTableSchema, "Options for reading the table of nodes."),
  nodes: v.optional(custom<Input>(isInput, "a file", NODES_HELP)),
  missing,
  ...tableEntries,
  comments: v.optional(comments, true),
  ...ioEntries,
});
export type ReadGraphOptions = OptionsOf<typeof readGraphSchema>;

/** Rows are not text, so they have no encoding, delimiter or comments. */
export const nodeRowsSchema = v.pick(nodeTableSchema, ["idColumn", "type", "missing", "header", "decimal"]);
export type NodeRowsOptions = OptionsOf<typeof nodeRowsSchema>;

export const fromRowsSchema = v.strictObject({
  ...edgeEntries,
  nodeOptions: nodeOptionsOf(nodeRowsSchema, "The idColumn, type, missing, header and decimal of the table of nodes."),
  nodes: v.optional(custom<Rows>(isIterable, "a list of row objects", NODES_HELP)),
  header: tableEntries.header,
  decimal: tableEntries.decimal,
});
export type FromRowsOptions = OptionsOf<typeof fromRowsSchema>;

export const readGraphCollectionSchema = v.strictObject(ioEntries);
export type ReadGraphCollectionOptions = OptionsOf<typeof readGraphCollectionSchema>;

export const readLabelsSchema = v.strictObject({
  column: column("The column of labels"),
  ...nodeTableSchema.entries,
  comments: v.optional(comments, true),
  ...ioEntries,
});
export type ReadLabelsOptions = OptionsOf<typeof readLabelsSchema>;

export const readEmbeddingSchema = v.strictObject({
  ids: v.optional(
    custom<Input | readonly NodeId[]>(
      isInput,
      "a file or an array",
      `The node ids, for a file that holds only vectors, such as a .npy file. By default, they come from the file
        itself.`,
    ),
  ),
  idColumn,
  ...tableEntries,
  ...ioEntries,
});
export type ReadEmbeddingOptions = OptionsOf<typeof readEmbeddingSchema>;

export const previewSchema = v.strictObject({
  kind: v.optional(
    choice(["graph", "nodes", "labels", "vectors"], {
      help: "What the table is meant to hold: a graph, a table of nodes, labels or vectors.",
    }),
    "graph",
  ),
  rows: v.optional(integer({ min: 0, max: 1000, help: "The largest number of rows to include in the preview." }), 10),
  ...readLabelsSchema.entries,
  ...readGraphSchema.entries,
});
export type PreviewOptions = OptionsOf<typeof previewSchema>;

export const exportSchema = v.strictObject({
  format: v.optional(
    choice([...EMBEDDING_FORMATS, "emb", "bin"], {
      help: `The format to write. emb is another name for word2vec, and bin for word2vec-binary. Only n2v and json
        keep the training record.`,
    }),
    "word2vec",
  ),
  escapeFormulas: v.optional(
    flag({ help: "In CSV and TSV, put an apostrophe before any id that a spreadsheet would run as a formula." }),
    true,
  ),
  ...ioEntries,
});
export type ExportOptions = OptionsOf<typeof exportSchema>;
