/** Which row names the columns, and which rows above it are a title. */
import { type Advice, advice, remedy } from "../advice.js";
import { Fault } from "../fault.js";
import { findName } from "../graph-attributes.js";
import { isMissingText } from "../missing.js";
import { isSquareMatrix } from "../square.js";
import { BY_OPTION, Column } from "./column.js";
import { DESCRIPTION, endNames, endsInId, ID, INDEX, isNoun, LABELS, MEASURE, plain, WEIGHTS } from "./names.js";
import { isInteger, isNumber, roughly } from "./numbers.js";
import type { PlanOptions } from "./plan.js";
import { BLANKS } from "./rows.js";
import { type Sample, type SampleRow, split, usualWidth } from "./sample.js";

export interface Header {
  names?: string[];
  /** The rows that are a title, and then the header's row if it has one. */
  above: SampleRow[];
  row?: SampleRow;
  reason: string;
  notes: Advice[];
}

const MAX_TITLE_ROWS = 20;
/** Fewer rows than this do not show what a column's values are like. */
export const ENOUGH_ROWS = 10;
export const NO_HEADER = remedy("If it is data", { header: false });
export const HEADER = remedy("If it is a header", { header: true });

const isWord = (cell: string) =>
  !isMissingText(cell) && !isNumber(cell) && !/^[-+]?(inf(inity)?|\d[\d.,]*)$/i.test(cell);
const isAbove = (body: readonly SampleRow[], column: number, test: RegExp | typeof isNumber) =>
  new Column(column, undefined, body).holds(test);

/** Whether a word of the row is data below it too, or is numbered as some are: `node1` above `node3`. */
function recurs({ fields }: SampleRow, body: readonly SampleRow[]): boolean {
  const shapeOf = (cell = "") => cell.replace(/\d+/g, "0");
  return fields.slice(0, 12).some((cell, column) => {
    const [shape, columns] = [shapeOf(cell), column < 2 ? [0, 1] : [column]];
    return isWord(cell) && body.some((row) => columns.some((at) => shapeOf(row.fields[at]) === shape));
  });
}

/** Whether the names could hardly be data: they are the ones that options ask for, or `source` and `target`. */
function isSure(fields: string[], { source, target, weight, idColumn, column }: PlanOptions): boolean {
  const asked = [source, target, weight, idColumn, column].filter((name) => name !== undefined && !isInteger(name));
  if (asked.length > 0 && asked.every((name) => findName(fields, name!) !== undefined)) return true;
  const keys = fields.map(plain);
  const [ends] = endNames(keys);
  const hasNumber = fields.some((cell) => cell !== "0" && isNumber(cell));
  return !!ends && !hasNumber && (ends.doubt < 1 || (keys[ends.source] === "from" && keys[ends.target] === "to"));
}

function isFamiliar(fields: string[], body: readonly SampleRow[], { kind }: PlanOptions): boolean {
  const keys = fields.map((cell) => (cell.length > 1 ? plain(cell) : "?"));
  const [ends] = endNames(keys);
  // BRCA1 and BRCA2 look like a pair of names, except above other ids that end in a digit.
  const numbered = body.filter((row) => /\d$/.test(row.fields[ends?.source])).length;
  const isKnown = (key: string) =>
    isNoun(key) || MEASURE.test(key) || DESCRIPTION.test(key) || WEIGHTS.includes(key) || LABELS.includes(key);
  return (
    (ends && (ends.doubt < 3 ? body.length > 0 : numbered * 2 < body.length && body.length >= ENOUGH_ROWS)) ||
    keys.some((key, at) => ID.test(key) || endsInId(fields[at]) || (key !== "" && INDEX.test(key))) ||
    keys.filter(isKnown).length > (body.length >= ENOUGH_ROWS ? 0 : 1) ||
    (kind !== "graph" && (isNoun(keys[0]) || keys.slice(1).some((key) => LABELS.includes(key))))
  );
}

/** Why `row` is a header, if it is one. */
function headerReason(row: SampleRow, below: readonly SampleRow[], options: PlanOptions): string | undefined {
  const { fields } = row;
  const numbers = fields.filter(isNumber);
  const counts = numbers.every((cell, at) => cell === String(at + Math.min(1, Number(numbers[0]))));
  if (!numbers.every(isInteger) || new Set(numbers).size < numbers.length) return undefined;
  const text = fields.join();
  const body = below.filter((other) => other.fields[0] !== fields[0] || other.fields.join() !== text);
  const hasCorner = fields[0] === "" && fields.length > 2 && body.length > 0 && body.every((other) => other.fields[0]);
  if (numbers.length > 0) {
    // pandas numbers the columns that have no names, and a pivot table has ids along its top.
    const isMarked = hasCorner || (isFamiliar(fields, body, { kind: "nodes" }) && !recurs(row, body));
    const hasNames = () => fields.slice(1, 12).some((cell, at) => isWord(cell) && isAbove(body, at + 1, isNumber));
    if (isMarked && (numbers.length > (counts ? 1 : 2) || hasNames())) return "it numbers the columns";
    if (!counts || fields[0] !== "0" || numbers.length < fields.length || usualWidth([row, ...body]).share < 1) return;
    const values = () => body.map((other) => fields.map((_, at) => roughly(other.fields[at] || "0")));
    const isSquare = fields.length > 2 && body.length === fields.length && isSquareMatrix(values());
    const isUnlike = body.length > 0 && body.every((other) => !other.fields.slice(0, 2).some(isInteger));
    return isSquare || isUnlike || fields.length >= 12 ? "it numbers the columns" : undefined;
  }
  const areAboveNumbers = fields.slice(0, 12).map((cell, at) => isWord(cell) && isAbove(body, at, isNumber));
  const [isKnown, isAboveNumbers] = [
    isFamiliar(fields, body, options),
    areAboveNumbers.includes(true) && fields.every((cell) => cell === "" || isWord(cell)),
  ];
  const isOfMatrix = fields.length > 2 && areAboveNumbers.slice(1).every(Boolean);
  if (hasCorner || (fields[0] === "" && isAboveNumbers)) return "its first cell is empty";
  if (!isOfMatrix && !(isKnown && isAboveNumbers) && recurs(row, body)) return undefined;
  if (isKnown && fields.every((cell) => cell === "" || isWord(cell))) return "its names are familiar";
  const isAboveCodes = (cell: string, at: number) => /^\D+$/.test(cell) && isAbove(body, at, /\d/);
  if (isAboveNumbers || (body.length >= ENOUGH_ROWS && fields.some(isAboveCodes))) return "it has words above numbers";
}

/** Whether `row`, which stands above the header, cannot be one of the table's rows. */
function isTitle(row: SampleRow, at: number, rows: readonly SampleRow[]): boolean {
  const [header, body] = [rows[at], rows.slice(at + 1)];
  const cells = row.fields.filter(Boolean);
  const isAsWide = [header, ...body].some(({ fields }) => fields.length === row.fields.length);
  if (
    cells.length < 2 ||
    !isAsWide ||
    row.fields.some((cell, column) => isWord(cell) && isAbove(body, column, isNumber))
  )
    return true;
  const isApart = header.line > rows[at - 1].line + 1;
  return isApart && !rows.some((other) => other !== row && other.fields.some((cell) => cells.includes(cell)));
}

/** R's write.table gives its row names no cell in the header. */
function namesOf(header: SampleRow, body: readonly SampleRow[]): string[] {
  const names = Array.from({ length: header.width }, (_, at) => header.fields[at] ?? "");
  if (body.length === 0 || body.some(({ width }) => width !== header.width + 1)) return names;
  const first = new Column(0, undefined, body);
  const hasText = body.some(({ fields }) => !fields.every(isNumber));
  const isIndex =
    (header.startsQuoted && body.every(({ startsQuoted }) => startsQuoted)) ||
    (first.isCounting && (hasText || body.length >= ENOUGH_ROWS)) ||
    (first.isDistinct && !first.isNumeric && body.every(({ fields }) => fields.slice(1).every(isNumber)));
  return isIndex ? ["", ...names] : names;
}

/** The last comment, if it names as many columns as there are: SNAP's `# FromNodeId` or STRING's `#node1`. */
function commentedNames({ comments = [], dialect, rows }: Sample, options: PlanOptions): string[] | undefined {
  const text = comments.at(-1)?.replace(/^[#%]+\s*/, "") ?? "";
  const delimiter = dialect && text.includes(dialect.delimiter) ? dialect.delimiter : BLANKS;
  const [row] = split({ text, isWhole: true }, { delimiter, comments: "" }).rows;
  if (!row || row.fields.some(isNumber) || row.width !== rows[0]?.width || usualWidth(rows).share < 0.9) return;
  const keys = row.fields.map(plain);
  const nouns = keys.slice(0, options.kind === "graph" ? 2 : 1);
  const isNamed = nouns.every((key, at) => isNoun(key) || endsInId(row.fields[at]));
  return isNamed || isSure(row.fields, options) || endNames(keys).length > 0 ? namesOf(row, []) : undefined;
}

/** In a list of neighbours any row may be one cell long, so a title must stand above numbers. */
export function findHeader(sample: Sample, options: PlanOptions, isRagged: boolean): Header {
  const { rows } = sample;
  if (sample.names) return { names: sample.names, above: [], reason: "the format names its columns", notes: [] };
  const top = options.header === false ? [] : rows.slice(0, isRagged ? 1 : MAX_TITLE_ROWS);
  const result = (titles: number, reason: string, names?: string[], header?: SampleRow): Header => {
    const notes = titles > 0 ? [advice(`The text down to line ${rows[titles - 1].line} was skipped as a title.`)] : [];
    if (header && reason.includes("above")) notes.push(advice(`Line ${header.line} was read as a header.`, NO_HEADER));
    return { names, row: header, above: rows.slice(0, titles + (header ? 1 : 0)), reason, notes };
  };
  const headed = (at: number, reason: string) => result(at, reason, namesOf(rows[at], rows.slice(at + 1)), rows[at]);
  const areTitles = (at: number) => rows.slice(0, at).every((row) => isTitle(row, at, rows));

  const sure = top.findIndex(({ fields }) => isSure(fields, options));
  if (sure >= 0 && areTitles(sure)) return headed(sure, "its names are familiar");
  const { width, share } = usualWidth(rows.slice(1));
  for (const [at, row] of top.entries()) {
    if (!areTitles(at) || top.slice(0, at).some((title) => recurs(title, rows.slice(at)))) continue;
    const fits = isRagged || row.width >= width || share < 0.9 || namesOf(row, rows.slice(at + 1)).length === width;
    const isLone = row.fields.filter(Boolean).length < 2 && rows.some(({ fields }) => fields.length > 1);
    const reason = fits && !isLone && headerReason(row, rows.slice(at + 1), options);
    const isWider = row.width > width && share >= 0.9 && !isFamiliar(row.fields, [], options);
    if (reason && !isWider) return headed(at, reason);
  }
  if (sure >= 0 && !options.header) {
    const skip = remedy("If they are a title", { skipLines: rows[sure].line - 1 });
    const problem = "this looks like a header, but the rows above it look like data";
    throw new Fault(problem, rows[sure].line).with(skip, remedy("If all are data", { header: false }));
  }

  const isCaption = (row: SampleRow, at: number) => {
    const [cells, body] = [row.fields.filter(Boolean), rows.slice(at + 1)];
    if (!cells.every(isWord) || recurs(row, body)) return false;
    const isShort = cells.length === 1 && !isRagged && body.some(({ fields }) => fields.length > 1);
    return (
      isShort || (!options.header && options.header !== false && [0, 1].every((to) => isAbove(body, to, isNumber)))
    );
  };
  const titles = Math.max(
    0,
    rows.slice(0, MAX_TITLE_ROWS).findIndex((row, at) => !isCaption(row, at)),
  );
  if (options.header && rows.length > 0) return headed(titles, BY_OPTION);
  const names = options.header === false ? undefined : commentedNames(sample, options);
  const reason = names ? "a comment names the columns" : "no row is unlike those below it";
  return result(titles, options.header === false ? BY_OPTION : reason, names);
}
