/** A table's plan with its first rows, for a page to show. */
import type { Diagnostic } from "../base/diagnostics.js";
import { EmbeddingError } from "../base/errors.js";
import { InputError } from "../base/input-error.js";
import { runAsync } from "../base/scheduler.js";
import { isIterable } from "../base/values.js";
import type { Input, PreviewOptions, Rows } from "../options/files.js";
import type { ColumnRole } from "../tables/column.js";
import { readRows } from "../tables/from-rows.js";
import { nodesReader } from "../tables/nodes.js";
import type { TablePlan } from "../tables/plan.js";
import type { ReaderFor } from "../tables/read.js";
import { vectorsReader } from "./embedding/read-table.js";
import { documentOf, formatOf } from "./graph/registry.js";
import { graphReader } from "./graph/table-reader.js";
import { withSource } from "./io/source.js";
import type { Head } from "./io/text.js";
import { labelsReader } from "./table/labels.js";
import { readTable } from "./table/read.js";

/** The result of `previewTable`. It is plain data that JSON can hold. */
export interface TablePreview {
  /**
   * The format, as the option `format` names it, or "labels" or "vectors". A format that is not a table, such as "gml",
   * has no columns.
   */
  format: string;
  /** What holds the table, if it is not delimited text. */
  container?: string;
  /** What separates the columns. A space stands for any run of spaces and tabs. */
  delimiter?: string;
  /** Whether the first row holds the names of the columns. */
  header: boolean;
  /** Why that format, delimiter and header were chosen. */
  reasons: { format?: string; delimiter?: string; header?: string };
  /** Each column's role, and the reason for it. `name` is absent if there is no header. */
  columns: { name?: string; role: ColumnRole; reason: string }[];
  /** The first rows of data, as text. */
  rows: string[][];
  /** The types of the sources and of the targets, if there are two kinds of node. */
  sides?: readonly [string, string];
  /** What was assumed where the input did not say. */
  notes: Diagnostic[];
  /**
   * Why reading would be refused, with the options that would settle it. A large file may have other problems further
   * down.
   */
  question?: Diagnostic;
}

const READERS = { graph: graphReader, nodes: nodesReader, labels: labelsReader, vectors: vectorsReader };

/** Thrown to stop reading. */
const STOP_READING = Symbol();

function previewOf(plan: TablePlan, count: number): TablePreview {
  const { layout, sample, hasHeader, reasons, columns, body, sides, notes } = plan;
  // Where the rules stopped before the header, every row is shown.
  const rows = (columns.length > 0 ? body : sample.rows).slice(0, count);
  return {
    format: layout,
    container: sample.container,
    delimiter: sample.dialect?.delimiter,
    header: hasHeader,
    reasons,
    columns: columns.map(({ name, role, reason }) => ({ name, role, reason })),
    rows: rows.map(({ fields, width }) =>
      Array.from({ length: Math.max(width, columns.length) }, (_, at) => fields[at] ?? ""),
    ),
    sides,
    notes,
  };
}

export async function previewTable(
  input: Input | Rows,
  { rows: count, ...given }: PreviewOptions & { rows: number; kind: keyof typeof READERS },
): Promise<TablePreview> {
  let preview: TablePreview = {
    format: given.format ?? "edgelist",
    header: false,
    reasons: {},
    columns: [],
    rows: [],
    notes: [],
  };
  // A table that fits in its sample is read to the end, so that the preview has every question about it.
  const onPlan = (plan: TablePlan) => {
    preview = previewOf(plan, count);
    if (!plan.question && !plan.sample.isWhole && !plan.sample.isMalformed) throw STOP_READING;
  };
  const [options, readerFor] = [
    { ...given, comments: given.kind !== "vectors" && given.comments, onPlan },
    READERS[given.kind] as ReaderFor<unknown>,
  ];
  const onText = async (head: Head) => {
    const format = given.format ?? formatOf(head);
    if (given.kind !== "graph" || !documentOf(format) || (format === "json" && /^\s*\[\s*\{/.test(head.text)))
      return undefined;
    preview.format = format!;
    throw STOP_READING;
  };
  try {
    const isRows = isIterable(input) && !ArrayBuffer.isView(input);
    if (isRows) await runAsync(readRows(input as Rows, options, readerFor), given.signal);
    else await withSource("previewTable", input, given, (source) => readTable(source, options, readerFor, onText));
  } catch (thrown) {
    const error = thrown instanceof InputError ? thrown.toEmbeddingError("The rows") : thrown;
    const isOfTable =
      error instanceof EmbeddingError &&
      (error.code === "PARSE_ERROR" || (error.code === "INVALID_OPTION" && preview.columns.length > 0));
    if (isOfTable) preview.question = { problem: error.problem, remedies: error.remedies };
    else if (error !== STOP_READING) throw error;
  }
  return JSON.parse(JSON.stringify(preview));
}
