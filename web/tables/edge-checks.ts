/** Signs that a list of edges is not the graph that was meant, which show only when all of it has been read. */
import { type Diagnostic, diagnostic, remedy } from "../base/diagnostics.js";
import type { IdTable } from "../base/id-table.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { isMissingText } from "../base/missing.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { GraphData } from "../graph/data.js";
import { MIN_INFORMATIVE_ROWS } from "./column.js";
import { IF_HEADER, IF_NO_HEADER, shapeOf } from "./header.js";
import { means, normalizeName } from "./names.js";
import { isNumber } from "./numbers.js";
import type { TablePlan } from "./plan.js";
import type { RowScanner } from "./row-scanner.js";
import { totalsError } from "./totals.js";

const FOOT_LINES = 8;
export const NO_COMMENTS = remedy("To read such lines as data", { comments: false });
/** The starts of notes, and the comment marks of other languages. `//host/path` is an id. */
const NOTE =
  /^\W?((data )?sources?|notes?|credits?|licen[cs]e|quelle|fuente) ?:(\s|$)|^(©|copyright\b)|^(\/\/+|\/\*+|<!--)(\s|$)/i;

/** The first of the first `count` ids that passes `test`. */
export function* findId(
  ids: readonly string[],
  test: (id: string) => boolean,
  count = ids.length,
): Coroutine<string | undefined> {
  let found: string | undefined;
  const search = (start: number, end: number) => {
    found ??= ids.slice(start, end).find(test);
  };
  yield* inSlices(count, search, 1 << 13);
  return found;
}

/** Follows the rows that bring a new source, to find a footer: totals, or prose that is unlike every id above it. */
export class FooterCheck {
  readonly #ids: readonly string[];
  /** The row's new nodes are those from `known` to `end`. `isApart` says that a line above it was skipped. */
  #rows: { line: number; known: number; end: number; isApart: boolean; target: number }[] = [];
  #line = 0;

  constructor(ids: readonly string[]) {
    this.#ids = ids;
  }

  add(row: RowScanner, known: number, source: number, target: number): void {
    const { line } = row;
    if (source === known)
      this.#rows.push({ line, known, end: this.#ids.length, isApart: line > this.#line + 1, target });
    this.#line = line + row.innerLines;
    if (this.#rows.length > 256) this.#rows = this.#candidates().slice(-64);
  }

  #candidates() {
    return this.#rows.filter(({ line, known }) => line > this.#line - FOOT_LINES || this.#ids[known] === "//");
  }

  *check(count: number, { options }: TablePlan): Coroutine<void> {
    const [ids, rows] = [this.#ids, this.#candidates()];
    for (const { line, known, end, isApart, target } of rows) {
      const [start, text] = [ids[known], ids.slice(known, end).join(" ")];
      if (line === this.#line && count > 2 && means(normalizeName(start), "total") && Number(ids[target]) === count - 1)
        throw totalsError(line);
      if (known < 2 || options.comments === false || rows.some((row) => row.target === known)) continue;
      const words = text.match(/\p{L}{2,}/gu)?.length ?? 0;
      const patterns = [
        NOTE.test(start) && NOTE,
        words > (isApart ? 1 : 2) && /\D/,
        isApart && /:( |$)/.test(start) && /:/,
        isApart && words > 4 && / /,
      ];
      for (const pattern of patterns) {
        if (!pattern || (yield* findId(ids, (id) => pattern.test(id), known)) !== undefined) continue;
        const problem = `the row that starts with ${show(start)} looks like a note. Delete it, or start it with #`;
        throw new InputError(problem, line).with(NO_COMMENTS);
      }
    }
  }
}

/** A first row that was taken for an edge may be the table's size, or a header with unfamiliar names. */
export function* checkFirstRow(
  graph: GraphData,
  rows: number,
  { body, hasHeader, options }: TablePlan,
): Coroutine<Diagnostic[]> {
  const { ids, sources, targets } = graph;
  if (hasHeader || options.header === false || rows < 2) return [];
  const [{ line, fields }] = body;
  const [nodes, edges] = [Number(fields[0]), Number(fields.at(-1))];
  if (
    edges === rows - 1 &&
    edges >= MIN_INFORMATIVE_ROWS &&
    (fields.length === 2 ? edges > nodes : fields[0] === fields[1]) &&
    Math.abs(ids.length - nodes) <= 2
  )
    throw new InputError("this looks like the numbers of nodes and edges", line).with(
      remedy("To skip it", { skipLines: line }),
      IF_NO_HEADER,
    );

  const note = diagnostic(`Line ${line} (${fields.slice(0, 3).map(show).join(", ")}) was read as an edge.`, IF_HEADER);
  if (fields.some(isNumber)) return /^0,1(,2)?$/.test(fields.join()) && graph.origin.delimiter === "," ? [note] : [];
  const degrees = new Uint32Array(ids.length);
  let lone = 0;
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) for (const ends of [sources, targets]) degrees[ends[edge]]++;
  });
  const isLone = (edge: number) => degrees[sources[edge]] + degrees[targets[edge]] === 2;
  if (!isLone(0)) return [];
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) if (isLone(edge)) lone++;
  });
  const isLikeOthers = ids
    .slice(2, 1000)
    .some((id) => shapeOf(id) === shapeOf(ids[0]) || Math.max(id.length, ids[0].length) < 3);
  if (isLikeOthers || (lone * MIN_INFORMATIVE_ROWS > sources.length && (lone > 1 || sources.length < 4))) return [note];
  const problem = `${show(ids[0])} and ${show(ids[1])} occur in no other row, so they may be the columns' names`;
  throw new InputError(problem, line).with(IF_HEADER, IF_NO_HEADER);
}

/** `id` in its usual form: 7 for pandas' 7.0, 100000 for R's 1e+05, no quotes, and composed accents. */
function canonicalId(id: string): string {
  const text = id
    .normalize("NFKC")
    .trim()
    .replace(/^['‘“](.+)['’”]$/, "$1");
  return /^\de\+\d\d$/.test(text) ? String(Number(text)) : text.replace(/^(\d+)\.0+$/, "$1");
}

/** Ids are kept as typed. This notes those that are more likely to be a mistake than a node. */
export function* idNotes(table: IdTable): Coroutine<Diagnostic[]> {
  const hasLookalike = (id: string) =>
    /\.0|e\+|^'|[^!-~]/.test(id) && canonicalId(id) !== id && table.find(canonicalId(id)) >= 0;
  const lookalike = yield* findId(table.ids, hasLookalike);
  const isDamaged = (id: string) =>
    /^(#(REF|VALUE)!|#NAME\?|\d[.,]\d{1,5}E\+\d\d)$/.test(id) || (id.length < 5 && isMissingText(id));
  const damaged = yield* findId(table.ids, isDamaged);
  return [
    lookalike && `${show(lookalike)} and ${show(canonicalId(lookalike))} look alike, but are two nodes.`,
    damaged && `${show(damaged)} was read as one node, but may stand for ids that are missing or were rounded.`,
  ].flatMap((note) => (note ? diagnostic(note) : []));
}
