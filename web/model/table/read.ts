/** Carries out a plan: gives each row of data to a reader, and counts every line that is not one. */
import { addNotes, type Noted, remedy } from "../advice.js";
import { Fault } from "../fault.js";
import type { Steps } from "../steps.js";
import { ambiguous, isInteger, isNumber, Numbers } from "./numbers.js";
import { columnsOf, type Plan } from "./plan.js";
import { PLAIN_QUOTES, Rows } from "./rows.js";

/** How a table was read. */
export interface TableOrigin extends Noted {
  /** The format that it was read as. */
  format?: string;
  /** What held the table, if it was not delimited text: "xlsx", "parquet", "jsonl", "json" or "rows". */
  container?: string;
  /** What separated the columns. A space stands for any run of spaces and tabs. */
  delimiter?: string;
  /** The columns or edge attributes that were used: by name, or as "column 3" where there is no header. */
  columns?: { source?: string; target?: string; weight?: string; id?: string; label?: string };
  unusedColumns?: string[];
  /** The rows of data. */
  rows?: number;
  /** Every other line, by what it held. A header counts each time that it is repeated. */
  skippedLines?: { title: number; header: number; comment: number; blank: number };
}

export interface RowReader<T> {
  row(row: Rows): void;
  comment?(text: string, line: number): void;
  finish(origin: TableOrigin): Steps<T>;
}

export type ReaderFor<T> = (plan: Plan) => RowReader<T>;

/** A reader for the numbers of a table, of which `values` are the first. Semicolons go with decimal commas. */
export function numbersOf({ sample: { dialect }, options: { decimal } }: Plan, values: readonly string[]): Numbers {
  if (!dialect) return new Numbers(decimal ?? ".");
  const hasSemicolons = dialect.delimiter === ";";
  const hint = hasSemicolons && values.some((value) => value.includes(",")) ? ["0,5"] : [];
  const pointed = values.filter((value) => /[.,]/.test(value));
  const mayBeThousands = pointed.length > 0 && pointed.every((value) => /^[1-9]\d{0,2}\.\d{3}$/.test(value));
  if (hasSemicolons && !decimal && mayBeThousands && values.some(isInteger)) throw ambiguous(pointed[0]);
  return new Numbers(decimal, [...values, ...hint]);
}

/** In TSV, two stray quotation marks make one field of all the whole rows between them. */
function refuseJoinedRows(row: Rows, width: number): void {
  const lines = row.from(0).split(/\r\n?|\n/);
  if (lines.some((line) => line.split("\t").length !== width || !/^[^\t]+\t"?[^\t"]/.test(line))) return;
  const problem = `a quotation mark opens here and joins ${lines.length} lines, each of which looks like a row`;
  throw new Fault(problem).with(PLAIN_QUOTES, remedy("If they are one row", { quotes: true }));
}

function originOf(plan: Plan): TableOrigin {
  const { layout, sample, columns, notes } = plan;
  const origin: TableOrigin = { format: layout, notes: [] };
  if (sample.dialect) origin.delimiter = sample.dialect.delimiter;
  if (sample.container) origin.container = sample.container;
  addNotes(origin, ...notes);
  if (layout === "adjlist" || layout === "sif" || layout === "matrix") return origin;
  const used = (["source", "target", "weight", "id", "label"] as const).flatMap((role) => {
    const titles = columnsOf(plan, role).map(({ title }) => title);
    return titles.length > 0 ? [[role, titles.join(", ")]] : [];
  });
  const unused = columns.filter(({ role, cells }) => role === "unused" && cells.some(Boolean));
  return { ...origin, columns: Object.fromEntries(used), unusedColumns: unused.map(({ title }) => title) };
}

/** Write all of the table to `rows`, from its first line, and then call `finish`. */
export function follow<T>(plan: Plan, readerFor: ReaderFor<T>): { rows: Rows; finish(): Steps<T> } {
  plan.options.onPlan?.(plan);
  if (plan.question) throw plan.question;
  const { sample, above, headerRow, columns, options } = plan;
  const dialect = sample.dialect ?? { delimiter: "", comments: "", skipLines: options.skipLines };
  const reader = readerFor(plan);
  const headers = headerRow ? 1 : 0;
  const skipped = { title: (dialect.skipLines ?? 0) + above.length - headers, header: headers, comment: 0, blank: 0 };
  const names = headerRow?.fields ?? [];
  const word = names.findIndex((name) => name !== "" && !isNumber(name));
  const repeatsHeader = (row: Rows) => row.count === names.length && names.every((name, at) => row.field(at) === name);
  const doubtsQuotes = dialect.delimiter === "\t" && options.quotes === undefined;
  let count = -above.length;

  const rows = new Rows(dialect, (row) => {
    if (count++ < 0) return;
    if (row.innerLines > 0 && doubtsQuotes) refuseJoinedRows(row, columns.length);
    if (word >= 0 && row.text.startsWith(names[word], row.starts[word]) && repeatsHeader(row)) {
      skipped.header++;
      count--;
    } else reader.row(row);
  });
  rows.onComment = (text) => {
    skipped.comment++;
    reader.comment?.(text, rows.line);
  };
  const finish = () =>
    reader.finish({ ...originOf(plan), rows: count, skippedLines: { ...skipped, blank: rows.blankLines } });
  return { rows, finish };
}

/** `origin` with the report of the table that it came from, whose notes go first. */
export function withTable<T extends Noted>(origin: T, table: TableOrigin): T & TableOrigin {
  const advice = [...(table.advice ?? []), ...(origin.advice ?? [])];
  return { ...origin, ...table, notes: [...table.notes, ...origin.notes], ...(advice.length > 0 && { advice }) };
}

export function tooManyFields(row: Rows, { hasHeader, columns }: Plan): Fault {
  const expected = `${hasHeader ? "the header" : "the first row"} has ${columns.length}`;
  const extra = JSON.stringify(row.field(columns.length).slice(0, 60));
  const fix = "Put quotes around a field that holds the delimiter";
  return new Fault(`the row goes on with ${extra}: it has ${row.count} fields, but ${expected}. ${fix}`);
}
