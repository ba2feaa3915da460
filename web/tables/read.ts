/** Carries out a plan: gives each row of data to a reader, and counts every line that is not one. */
import { addNotes, type HasNotes, remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import type { Coroutine } from "../base/scheduler.js";
import type { TableOrigin } from "../graph/origin.js";
import { ambiguousNumber, isInteger, isNumber, NumberParser } from "./numbers.js";
import { columnsOf, type TablePlan } from "./plan.js";
import { PLAIN_QUOTES, RowScanner } from "./row-scanner.js";

export interface RowReader<T> {
  row(row: RowScanner): void;
  comment?(text: string, line: number): void;
  finish(origin: TableOrigin): Coroutine<T>;
}

export type ReaderFor<T> = (plan: TablePlan) => RowReader<T>;

/** A reader for the numbers of a table, of which `values` are the first. Semicolons go with decimal commas. */
export function numberParserOf(
  { sample: { dialect }, options: { decimal } }: TablePlan,
  values: readonly string[],
): NumberParser {
  if (!dialect) return new NumberParser(decimal ?? ".");
  const hasSemicolons = dialect.delimiter === ";";
  const hint = hasSemicolons && values.some((value) => value.includes(",")) ? ["0,5"] : [];
  const pointed = values.filter((value) => /[.,]/.test(value));
  const mayBeThousands = pointed.length > 0 && pointed.every((value) => /^[1-9]\d{0,2}\.\d{3}$/.test(value));
  if (hasSemicolons && !decimal && mayBeThousands && values.some(isInteger)) throw ambiguousNumber(pointed[0]);
  return new NumberParser(decimal, [...values, ...hint]);
}

/** In TSV, two stray quotation marks make one field of all the whole rows between them. */
function refuseJoinedRows(row: RowScanner, width: number): void {
  const lines = row.from(0).split(/\r\n?|\n/);
  if (lines.some((line) => line.split("\t").length !== width || !/^[^\t]+\t"?[^\t"]/.test(line))) return;
  const problem = `a quotation mark opens here and joins ${lines.length} lines, each of which looks like a row`;
  throw new InputError(problem).with(PLAIN_QUOTES, remedy("If they are one row", { quotes: true }));
}

function originOf(plan: TablePlan): TableOrigin {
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
export function executePlan<T>(plan: TablePlan, readerFor: ReaderFor<T>): { rows: RowScanner; finish(): Coroutine<T> } {
  plan.options.onPlan?.(plan);
  if (plan.question) throw plan.question;
  const { sample, above, headerRow, columns, options } = plan;
  const dialect = sample.dialect ?? { delimiter: "", comments: "", skipLines: options.skipLines };
  const reader = readerFor(plan);
  const headers = headerRow ? 1 : 0;
  const skipped = { title: (dialect.skipLines ?? 0) + above.length - headers, header: headers, comment: 0, blank: 0 };
  const names = headerRow?.fields ?? [];
  const word = names.findIndex((name) => name !== "" && !isNumber(name));
  const repeatsHeader = (row: RowScanner) =>
    row.count === names.length && names.every((name, at) => row.field(at) === name);
  const checksQuotes = dialect.delimiter === "\t" && options.quotes === undefined;
  let count = -above.length;

  const rows = new RowScanner(dialect, (row) => {
    if (count++ < 0) return;
    if (row.innerLines > 0 && checksQuotes) refuseJoinedRows(row, columns.length);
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
export function withTable<T extends HasNotes>(origin: T, table: TableOrigin): T & TableOrigin {
  const diagnostics = [...(table.diagnostics ?? []), ...(origin.diagnostics ?? [])];
  return {
    ...origin,
    ...table,
    notes: [...table.notes, ...origin.notes],
    ...(diagnostics.length > 0 && { diagnostics }),
  };
}

export function tooManyFields(row: RowScanner, { hasHeader, columns }: TablePlan): InputError {
  const expected = `${hasHeader ? "the header" : "the first row"} has ${columns.length}`;
  const extra = JSON.stringify(row.field(columns.length).slice(0, 60));
  const fix = "Put quotes around a field that holds the delimiter";
  return new InputError(`the row goes on with ${extra}: it has ${row.count} fields, but ${expected}. ${fix}`);
}
