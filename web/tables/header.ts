/** Which row names the columns, and which rows above it are a title. */
import { diagnostic, remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { isMissingText } from "../base/missing.js";
import { isSquareMatrix } from "../graph/square-matrix.js";
import { BY_OPTION, Column, MIN_INFORMATIVE_ROWS, namedPairs } from "./column.js";
import { isInteger, isNumber, parseLeniently } from "./numbers.js";
import type { PlanOptions, TablePlan } from "./plan.js";
import { BLANKS } from "./row-scanner.js";
import { modalWidth, type SampleRow, split } from "./sample.js";

const MAX_TITLE_ROWS = 20;
// The weak reasons for a header, of which the user is told in a note.
const WORDS_ABOVE_NUMBERS = "it has words above numbers";
const SHARES_NO_VALUE = "it alone shares no value with a row";
export const IF_NO_HEADER = remedy("If it is data", { header: false });
export const IF_HEADER = remedy("If it is a header", { header: true });

const isWord = (cell = "") => !isMissingText(cell) && !isNumber(cell) && !/^[-+]?(inf(inity)?|\d[\d.,]*)$/i.test(cell);
export const shapeOf = (cell = "") => cell.replace(/\d+/g, "0");

/** The first columns, taking the row as the header. Copies of it, which concatenated files have, are left out. */
function columnsUnder({ fields }: SampleRow, below: SampleRow[]): Column[] {
  const body = below.filter((row) => row.fields[0] !== fields[0] || row.fields.join() !== fields.join());
  return fields.slice(0, 30).map((name, at) => new Column(at, name, body));
}

/** Whether a word of the row also occurs in the data, apart from its digits: `node1` above `node3`. */
function recurs({ fields }: SampleRow, body: SampleRow[]): boolean {
  const isIn = (shape: string, at: number) => body.some((row) => shapeOf(row.fields[at]) === shape);
  return fields.slice(0, 12).some((cell, at) => isWord(cell) && [0, 1, at].some((to) => isIn(shapeOf(cell), to)));
}

/** Whether the names could hardly be data: they are the ones that options ask for, or `source` and `target`. */
function isCertainHeader(row: SampleRow, { source, target, weight, idColumn, column, kind }: PlanOptions): boolean {
  const asked = [source, target, weight, idColumn, column].flatMap((name) =>
    typeof name === "string" && isWord(name) ? name.toLowerCase() : [],
  );
  if (asked.length > 0 && asked.every((name) => row.fields.some((cell) => cell.toLowerCase() === name))) return true;
  const [first, second] = columnsUnder(row, []);
  if (kind !== "graph" && first.is("id") && second?.is("label")) return true;
  const isPlain = ({ pair, ambiguity }: ReturnType<typeof namedPairs>[0]) => ambiguity < 1 || pair[0].key === "from";
  return row.fields.every((cell) => cell === "0" || !isNumber(cell)) && namedPairs(columnsUnder(row, [])).some(isPlain);
}

/** Whether the names are known column names. With many rows below them, one known name is enough. */
function isFamiliar(columns: Column[], kind: PlanOptions["kind"]): boolean {
  const [first, rows] = [columns[0], columns[0].cells.length];
  const words = columns.filter(({ key }) => key.length > 1);
  const known = words.filter((it) => it.is("noun", "measure", "description", "weight", "label"));
  if (words.some((it) => it.is("id", "index") || it.endsInId())) return true;
  if (kind !== "graph" && words.some((it) => it.is(it === first ? "noun" : "label"))) return true;
  return (
    rows > 0 &&
    (known.length > (rows < MIN_INFORMATIVE_ROWS ? 1 : 0) || namedPairs(words).some(({ ambiguity }) => ambiguity < 3))
  );
}

/** pandas numbers the columns that have no names, and a pivot table has ids along its top. */
function numbersColumns({ fields }: SampleRow, body: SampleRow[], isMarked: boolean): boolean {
  const numbers = fields.filter(isNumber);
  const counts = (from: number) => numbers.every((cell, at) => cell === String(from + at));
  if (!numbers.every(isInteger) || new Set(numbers).size < numbers.length) return false;
  if (numbers.length < fields.length)
    return isMarked && numbers.length > (counts(0) && fields[0] === "" ? 0 : counts(0) || counts(1) ? 1 : 2);
  if (!counts(0) || body.length === 0 || body.some(({ width }) => width !== fields.length)) return false;
  if (fields.length >= 12 || body.every((row) => !row.fields.slice(0, 2).some(isInteger))) return true;
  const values = body.map((row) => fields.map((_, at) => parseLeniently(row.fields[at] || "0")));
  return fields.length > 2 && body.length === fields.length && isSquareMatrix(values);
}

/** Why `row` is unlike the rows below it, if it is. */
function headerReason(row: SampleRow, body: SampleRow[], { kind }: PlanOptions): string | undefined {
  const columns = columnsUnder(row, body);
  const [isNew, isKnown] = [!recurs(row, body), isFamiliar(columns, kind)];
  const hasCorner = row.fields[0] === "" && columns[0].values.length > 0 && !columns[0].cells.includes("");
  if (!row.fields.every((cell) => cell === "" || isWord(cell))) {
    const isMarked = hasCorner || (isNew && isFamiliar(columns, "nodes"));
    return numbersColumns(row, body, isMarked) ? "it numbers the columns" : undefined;
  }
  const isLong = body.length >= MIN_INFORMATIVE_ROWS;
  const unlike = columns.filter((it) => it.name && (it.isNumeric || (isLong && !/\d/.test(it.name) && it.holds(/\d/))));
  const isOfMatrix = columns.length > 2 && columns.slice(1).every(({ isNumeric }) => isNumeric);
  if (hasCorner && (columns.length > 2 || unlike.length > 0)) return "its first cell is empty";
  if (isKnown && (isNew || unlike.some(({ isNumeric }) => isNumeric))) return "its names are familiar";
  if (isOfMatrix || (isNew && unlike.length > 0)) return WORDS_ABOVE_NUMBERS;
  const counts = new Map<string, number>();
  for (const { fields } of isNew ? body : [])
    for (const cell of new Set(fields)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const areJoined =
    isNew &&
    !row.fields.some((cell) => counts.has(cell)) &&
    body.every(({ fields }) => fields.some((cell) => cell && counts.get(cell)! > 1));
  if (areJoined && body.length >= MIN_INFORMATIVE_ROWS * (columns.length > 2 ? 1 : 5)) return SHARES_NO_VALUE;
}

/** R's write.table gives its row names no cell in the header. */
function headerNamesOf(header: SampleRow, body: SampleRow[]): string[] {
  const names = Array.from({ length: header.width }, (_, at) => header.fields[at] ?? "");
  if (body.length === 0 || body.some(({ width }) => width !== header.width + 1)) return names;
  const [first, second] = [0, 1].map((at) => new Column(at, "", body));
  const isUnlike = first.isNumeric !== second.isNumeric || (first.isCounting && body.length >= MIN_INFORMATIVE_ROWS);
  return first.isDistinct && (isUnlike || (header.startsQuoted && body[0].startsQuoted)) ? ["", ...names] : names;
}

/** The last comment, if it names as many columns as there are: SNAP's `# FromNodeId` or STRING's `#node1`. */
function commentedNames({ sample: { comments = [], dialect, rows }, options }: TablePlan): string[] | undefined {
  const text = comments.at(-1)?.replace(/^[#%]+\s*/, "") ?? "";
  const delimiter = dialect && text.includes(dialect.delimiter) ? dialect.delimiter : BLANKS;
  const [row] = split({ text, isWhole: true }, { delimiter, comments: "" }).rows;
  if (!row || row.fields.some(isNumber) || row.width !== rows[0]?.width || modalWidth(rows).share < 0.9) return;
  const columns = columnsUnder(row, []);
  const areNouns = columns.slice(0, options.kind === "graph" ? 2 : 1).every((it) => it.is("noun") || it.endsInId());
  return areNouns || isCertainHeader(row, options) || namedPairs(columns).length > 0
    ? headerNamesOf(row, [])
    : undefined;
}

/** Sets the plan's header and title, and returns the names. With `isRagged`, row lengths are not evidence. */
export function findHeader(plan: TablePlan, isRagged: boolean): string[] | undefined {
  const { sample, options, notes } = plan;
  const { rows } = sample;
  const settle = (titles: number, reason: string, row?: SampleRow) => {
    Object.assign(plan, { headerRow: row, above: rows.slice(0, titles + (row ? 1 : 0)) }).reasons.header = reason;
    if (titles > 0) notes.push(diagnostic(`The text down to line ${rows[titles - 1].line} was skipped as a title.`));
    if (reason === WORDS_ABOVE_NUMBERS || reason === SHARES_NO_VALUE)
      notes.push(diagnostic(`Line ${row!.line} was read as a header.`, IF_NO_HEADER));
    return row && headerNamesOf(row, rows.slice(titles + 1));
  };
  if (sample.names) return settle(0, "the format names its columns") ?? sample.names;

  const top = rows.slice(0, isRagged ? 2 : MAX_TITLE_ROWS);
  const sure = options.header === false || isRagged ? -1 : top.findIndex((row) => isCertainHeader(row, options));
  const isTitle = (row: SampleRow, at: number) => {
    const [cells, body] = [row.fields.filter(Boolean), rows.slice(Math.max(at, sure) + 1)];
    if (at > sure && (!cells.some(isWord) || recurs(row, body))) return false;
    if (cells.length === 1 && !isRagged) return rows.some(({ fields }) => fields.length > 1);
    if (at >= sure) return false;
    const isApart = rows[sure].line > rows[sure - 1].line + 1 && !recurs(row, rows.slice(at + 1));
    const isAboveNumbers = columnsUnder(row, body).some(({ name, isNumeric }) => isNumeric && isWord(name));
    return isApart || isAboveNumbers || rows.slice(sure).every(({ fields }) => fields.length !== row.fields.length);
  };
  const titles = Math.max(
    0,
    top.findIndex((row, at) => !isTitle(row, at)),
  );
  if (titles === sure || options.header)
    return settle(titles, options.header ? BY_OPTION : "its names are familiar", rows[titles]);
  if (options.header === false) return settle(titles, BY_OPTION);

  // Prose, or a row that names groups of columns, fills other cells than the table does.
  const { width, share } = modalWidth(rows.slice(titles + 1));
  let at = titles;
  for (; at < top.length; at++) {
    const [row, body] = [rows[at], rows.slice(at + 1)];
    const isProse = (row.width !== width || row.fields.includes("")) && isWord(row.fields[0]) && !recurs(row, body);
    const columns = columnsUnder(row, body);
    const isHeading = isProse && body.length > 1 && body[0].fields.every((cell) => !isNumber(cell));
    if (isHeading && headerReason(body[0], body.slice(1), options)) continue;
    const fits = isRagged || share < 0.9 || body.length === 0 || headerNamesOf(row, body).length === width;
    const reason =
      (fits || (row.width > width && isFamiliar(columnsUnder(row, []), options.kind))) &&
      headerReason(row, body, options);
    if (reason) return settle(at, reason, row);
    if (!(isProse && row.fields.every(isWord) && columns.slice(0, 2).every((it) => it.isNumeric))) break;
  }
  if (sure > at) {
    const problem = "this looks like a header, but the rows above it look like data";
    throw new InputError(problem, rows[sure].line).with(
      remedy("If they are a title", { skipLines: rows[sure].line - 1 }),
      IF_NO_HEADER,
    );
  }
  const names = commentedNames(plan);
  return settle(at, names ? "a comment names the columns" : "no row is unlike those below it") ?? names;
}
