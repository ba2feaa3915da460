/** The top of a table, which is all that a plan is made from. */
import { InputError } from "../base/input-error.js";
import { type Dialect, RowScanner } from "./row-scanner.js";

export interface SampleRow {
  line: number;
  /** Without the empty ones at the end. */
  fields: string[];
  /** The number of fields, with the empty ones at the end. */
  width: number;
  startsQuoted?: boolean;
}

export interface Sample {
  rows: SampleRow[];
  /** Whether `rows` are all the rows there are. */
  isWhole: boolean;
  extension?: string;
  /** What holds the table, if it is not text. */
  container?: string;
  /** The columns' names, where the format keeps them apart from the rows. */
  names?: string[];
  /** Only delimited text has these three. `comments` are those above the first row. */
  dialect?: Dialect;
  comments?: string[];
  isMalformed?: boolean;
}

/** Text that is yet to be split. */
export interface TextSample {
  text: string;
  isWhole: boolean;
  extension?: string;
}

export const SAMPLE_ROWS = 1000;
const SAMPLE_LENGTH = 1 << 16;

/** The first whole lines. Comments and blank lines do not count towards `count`. */
export function firstLines({ text, isWhole }: TextSample, count: number, skipLines: number): TextSample {
  let [lines, end] = [-skipLines, 0];
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/gy)) {
    if (lines >= count || (lines >= 3 && end > SAMPLE_LENGTH) || (!isWhole && end + line.length === text.length)) break;
    end += line.length;
    if (lines < 0 || /^\s*[^\s#%]/.test(line)) lines++;
  }
  return { text: text.slice(0, end), isWhole: isWhole && text.slice(end).trim() === "" };
}

/** Stops at a row that is malformed: the real reading will say why. */
export function split({ text, isWhole }: TextSample, dialect: Dialect): Sample {
  const [rows, comments] = [[] as SampleRow[], [] as string[]];
  const reader = new RowScanner(dialect, (row) => {
    rows.push({ line: row.line, fields: row.fields(), width: row.width, startsQuoted: row.isQuoted(0) });
  });
  reader.onComment = (comment) => rows.length === 0 && comments.push(comment);
  try {
    reader.write(`${text}\n`);
    reader.end();
    return { rows, isWhole, dialect, comments };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { rows, isWhole: false, dialect, comments, isMalformed: true };
  }
}

/** The most common of the rows' widths, and the share of the rows that have it. */
export function modalWidth(rows: readonly SampleRow[]): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const { width } of rows) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, share: count / (rows.length || 1) };
}
