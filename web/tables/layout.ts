/** Tells a list of edges from the other things that a graph's table may be. */
import { remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { isSquareMatrix } from "../graph/square-matrix.js";
import { BY_POSITION, type Column, firstNamed, namedPairs } from "./column.js";
import { areLinked, mayHoldNodes, pairsOf } from "./edge-ends.js";
import { WEIGHTS } from "./names.js";
import { namedId } from "./node-roles.js";
import { isInteger, isNumber, parseLeniently } from "./numbers.js";
import type { TableLayout, TablePlan } from "./plan.js";
import type { SampleRow } from "./sample.js";

/** No edge list has this many columns that hold only numbers. */
const WIDE = 12;

export const haveColons = (rows: SampleRow[]) => rows.every(({ fields }) => /.:( |$)/.test(fields[0]));

/** Each node has one row, and the rows start with `node:` or vary in length. Their other cells must be nodes too. */
export function isAdjacencyList(rows: SampleRow[]): boolean {
  const areColons = haveColons(rows);
  const cells = rows.map(({ fields: [first, ...rest] }) => [
    ...(areColons ? first.split(/:(?: +|$)/) : [first]),
    ...rest,
  ]);
  const heads = new Set(cells.map(([head]) => head));
  if (rows.length < 2 || heads.size < rows.length) return false;
  const areNodes = cells.flatMap((row) => row.slice(1).filter(Boolean)).map((id) => heads.has(id) || isInteger(id));
  if (areColons) return areNodes.includes(true) || rows.every(({ fields }) => fields[0].endsWith(":"));
  return new Set(cells.map(({ length }) => length)).size > 2 && !areNodes.includes(false);
}

/** Whether the top left cell is not a column's name: it is empty, or a word before numbers, as in a pivot table. */
const hasCorner = ([first, next]: Column[]) =>
  first?.name === "" || (isInteger(next?.name ?? "") && !isInteger(first.name!));

/** The first column, if it holds the names of a matrix's rows. */
const rowNames = (columns: Column[], [first, next] = columns) =>
  hasCorner(columns) || (next?.name && first.cells[0] === next.name) || first?.values.some((cell) => !isNumber(cell))
    ? first
    : undefined;

function isMatrix({ columns, body, hasHeader, sample }: TablePlan): boolean {
  const heads = rowNames(columns);
  const entries = columns.slice(heads ? 1 : 0);
  const shared = entries.filter(({ name }) => heads?.distinct.has(name!)).length;
  const isNumeric = entries.every(({ isNumeric, values }) => isNumeric || values.length === 0);
  // Among many names, "Count" or "Start" is as likely to be a node.
  const isOfEdges = entries.length < WIDE && (firstNamed(entries, WEIGHTS) || namedPairs(entries).length > 0);
  if (body.length < 2 || sample.names || (isOfEdges && shared === 0)) return false;
  if (!heads) {
    if (!isNumeric || entries.length < 3 || body.some(({ width }) => width !== entries.length)) return false;
    if (entries.length >= WIDE)
      return !hasHeader || (body.length <= entries.length && !firstNamed(entries, ["source"]));
    return (
      body.length === entries.length &&
      isSquareMatrix(body.map((_, at) => entries.map((it) => parseLeniently(it.cells[at] || "0"))))
    );
  }
  if (!hasHeader || !heads.isDistinct) return false;
  const isSquare = shared === body.length && (shared === entries.length || !sample.isWhole || !heads.isNumeric);
  // Numbers down the side may be the index of an edge list, whose columns pandas has numbered too.
  if (heads.isNumeric) return isNumeric && (isSquare || (hasCorner(columns) && entries.length >= WIDE));
  if (hasCorner(columns)) return shared > 1 || isNumeric;
  // Where an edge list has its targets, a table of who did what has gaps and zeros.
  return (
    isNumeric &&
    (isSquare ||
      (entries.length > 1 && entries[0].cells.filter((cell) => !parseLeniently(cell)).length * 4 >= body.length))
  );
}

/** Whether it has word2vec's first line, or rows of an id and numbers with fractions where the targets would be. */
function isEmbedding({ columns: [ids, ...numbers], sample: { rows, extension } }: TablePlan): boolean {
  const dimensions = rows[0]?.width === 2 && rows[0].fields.every(isInteger) ? Number(rows[0].fields[1]) : 0;
  if (dimensions > 1 && rows.length > 1 && rows.slice(1).every(({ width }) => width === dimensions + 1)) return true;
  if (extension === "emb" || extension === "emd") return true;
  const hasCoordinates =
    numbers[0]?.values.length > 1 && numbers[0].values.some((cell) => /^(0|-\d+)[.,]\d/.test(cell));
  return hasCoordinates && ids.isDistinct && numbers.every((it) => it.isNumeric) && ids.overlap(numbers[0]).count === 0;
}

/** A column holds the ids, and the others describe them. Students and their classes, though, are a two-mode graph. */
function isNodeTable({ columns }: TablePlan): boolean {
  const [[first, next], id] = [columns, namedId(columns)];
  if (next && first.is("noun") && !first.is("person") && first.isDistinct && /^(label|class|title)$/.test(next.key))
    return true;
  if (!id || firstNamed(columns, ["weight"])) return false;
  const describes = (it: Column) => it.is("description", "label") && it.key !== "target";
  const others = columns.filter((it) => it !== id && !describes(it) && mayHoldNodes(it)).slice(0, WIDE);
  const hasEdges = pairsOf(others).some((pair) => areLinked(...pair));
  return !!firstNamed(columns, ["name", "title"]) || (!hasEdges && (others.length === 0 || columns.some(describes)));
}

function detect(plan: TablePlan): TableLayout {
  if (isMatrix(plan) && plan.sample.extension !== "emb") return "matrix";
  if (namedPairs(plan.columns).some(({ ambiguity }) => ambiguity < 3)) return "edgelist";
  const { columns } = plan;
  const last = columns.at(-1);
  if (columns.length > 2 && columns.slice(0, -1).every(({ name, isNumeric }) => isNumeric && last!.distinct.has(name!)))
    throw new InputError(
      "this looks like a matrix whose rows are named in the last column. Move that column to the front",
      0,
    );
  if (!isEmbedding(plan)) return isNodeTable(plan) ? "nodes" : "edgelist";
  const problem = "this looks like an embedding, not a graph. Open it with readEmbedding";
  throw new InputError(problem, 0).with(remedy("If its rows are edges", { format: "edgelist" }));
}

/** Also gives the columns of a matrix or a list of neighbours their roles, which follow from the layout. */
export function layoutOf(plan: TablePlan, format: TableLayout | undefined): TableLayout {
  const [layout, { columns }] = [format ?? detect(plan), plan];
  if (layout === "edgelist" || layout === "nodes") return layout;
  const heads = (layout === "matrix" ? rowNames(columns) : columns[0])?.assign("source", BY_POSITION);
  const rest = columns.slice(layout === "sif" ? 2 : heads ? 1 : 0);
  for (const it of rest) it.assign(layout === "matrix" ? "entry" : "target", "it follows the source");
  return layout;
}
