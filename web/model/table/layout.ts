/** Tells a list of edges from the other things that a graph's table may be. */
import { remedy } from "../advice.js";
import { Fault } from "../fault.js";
import { isSquareMatrix } from "../square.js";
import { BY_POSITION, type Column, firstNamed } from "./column.js";
import { areLinked, mayHoldNodes } from "./edge-ends.js";
import { DESCRIPTION, endNames, ID, isNoun, isPerson, LABELS, WEIGHTS } from "./names.js";
import { isInteger, isNumber, roughly } from "./numbers.js";
import type { Layout, Plan } from "./plan.js";
import type { Sample } from "./sample.js";

/** No edge list has this many columns that hold only numbers. */
const WIDE = 12;

/** Whether each row starts with `node:`, and some node is another's neighbour. */
export function hasColons({ rows }: Sample): boolean {
  const cells = rows.map(({ fields: [first, ...rest] }) => [...first.split(/:(?: +|$)/), ...rest]);
  const heads = new Set(cells.map(([head]) => head));
  if (heads.size < rows.length || !rows.every(({ fields }) => /.:( |$)/.test(fields[0]))) return false;
  const others = cells.flatMap((row) => row.slice(1).filter(Boolean));
  return (
    rows.every(({ fields }) => fields[0].endsWith(":")) || others.some((id) => heads.has(id)) || others.every(isInteger)
  );
}

/** The rows start with `node:`, or they vary in length and name only nodes that have rows, or only numbers. */
export function isAdjacencyList(sample: Sample): boolean {
  const rows = sample.rows.map(({ fields }) => fields);
  const heads = new Set(rows.map(([head]) => head));
  if (sample.names || rows.length < 2 || heads.size < rows.length) return false;
  if (hasColons(sample)) return true;
  const isNode = (cell: string) => cell === "" || heads.has(cell) || isInteger(cell);
  return new Set(rows.map(({ length }) => length)).size > 2 && rows.every((row) => row.every(isNode));
}

/** The first column, if it holds the names of a matrix's rows. */
function rowNames({ columns: [first, second], hasHeader }: Plan): Column | undefined {
  const isCorner = first?.name === "" || (hasHeader && isInteger(second?.name ?? "") && !isInteger(first.name!));
  return isCorner || (hasHeader && first.cells[0] === second?.name) || first?.values.some((cell) => !isNumber(cell))
    ? first
    : undefined;
}

function isMatrix(plan: Plan): boolean {
  const { columns, body, hasHeader, sample } = plan;
  const heads = rowNames(plan);
  const entries = columns.slice(heads ? 1 : 0);
  const isNumeric = entries.slice(0, 200).every(({ values }) => values.every(isNumber));
  const names = new Set(entries.map(({ name }) => name));
  const shared = heads?.cells.filter((head) => names.has(head)).length ?? 0;
  // Among many names, "Count" or "Score" is as likely to be a node.
  const hasWeights = entries.length < WIDE && firstNamed(entries, WEIGHTS) !== undefined;
  const hasEnds =
    shared === 0 && endNames(entries.map(({ key }) => key)).some(({ doubt }) => doubt < 2 || entries.length < WIDE);
  if (body.length < 2 || sample.names || hasEnds) return false;
  if (!heads) {
    if (!isNumeric || hasWeights || entries.length < 3 || body.some(({ width }) => width !== entries.length))
      return false;
    if (entries.length >= WIDE) return !hasHeader || body.length <= entries.length;
    const values = body.map((_, row) => entries.map(({ cells }) => roughly(cells[row] || "0")));
    return body.length === entries.length && isSquareMatrix(values);
  }
  if (!hasHeader || !heads.isDistinct) return false;
  const isSquare = shared === body.length && (body.length === entries.length || !sample.isWhole || !heads.isNumeric);
  const isPivot = heads.name === "" || isInteger(entries[0]?.name ?? "");
  // Numbers down the side may be the index of an edge list, whose columns pandas has numbered too.
  if (heads.isNumeric) return isNumeric && (isSquare || (isPivot && entries.length >= WIDE));
  if (isPivot) return shared > 1 || (isNumeric && !hasWeights);
  // Where an edge list has its targets, a table of who did what has gaps and zeros.
  const gaps = entries[0]?.cells.filter((cell) => !roughly(cell)).length ?? 0;
  return isNumeric && (isSquare || (entries.length > 1 && !hasWeights && gaps * 4 >= body.length));
}

/** Each row is an id and numbers, and where the targets would be there are fractions that start no row. */
function isEmbedding({ columns: [ids, ...numbers], body }: Plan): boolean {
  const isCoordinate = (cell: string) => /^(0|-\d+)[.,]\d/.test(cell);
  if (body.length < 2 || !ids.isDistinct || !numbers[0]?.values.some(isCoordinate)) return false;
  return numbers.slice(0, WIDE).every(({ isNumeric }) => isNumeric) && ids.sharedWith(numbers[0]) === 0;
}

/** A column holds the ids, and the others describe them. */
function isNodeTable({ columns }: Plan): boolean {
  const [first, second] = columns;
  // Students and their classes, or authors and their titles, are a two-mode graph.
  const isListed = first && isNoun(first.key) && !isPerson(first.key) && first.isDistinct;
  if (isListed && /^(label|class|title)$/.test(second?.key)) return true;
  const id = columns.find(({ key, name }) => (ID.test(key) && key !== "name") || /:ID\b/.test(name ?? ""));
  if (!id || firstNamed(columns, ["weight"])) return false;
  if (firstNamed(columns, ["name", "title"])) return true;
  const describes = ({ key }: Column) => DESCRIPTION.test(key) || (LABELS.includes(key) && key !== "target");
  const others = columns.filter((column) => column !== id && !describes(column) && mayHoldNodes(column)).slice(0, WIDE);
  const hasEdges = others.some((one, at) => others.slice(at + 1).some((other) => areLinked(one, other)));
  return !hasEdges && (others.length === 0 || columns.some(describes));
}

function detect(plan: Plan): Layout {
  const { columns, sample } = plan;
  const [first, ...rest] = sample.rows;
  const hasEnds = endNames(columns.map(({ key }) => key)).some(({ doubt }) => doubt < 3);
  const dimensions = first?.width === 2 && first.fields.every(isInteger) ? Number(first.fields[1]) : 0;
  const isWord2vec = dimensions > 1 && rest.length > 0 && rest.every(({ width }) => width === dimensions + 1);
  const isNamedSo = isWord2vec || /^em[bd]$/.test(sample.extension ?? "");
  if (!isNamedSo && !hasEnds && isNodeTable(plan) && !(columns.length > 2 && isEmbedding(plan))) return "nodes";
  if (!isNamedSo && isMatrix(plan)) return "matrix";
  if (!isNamedSo && (hasEnds || !isEmbedding(plan))) return "edgelist";
  const problem = "this looks like an embedding, not a graph. Open it with readEmbedding";
  throw new Fault(problem, 0).with(remedy("If its rows are edges", { format: "edgelist" }));
}

/** Also gives the columns of a matrix or a list of neighbours their roles, which follow from the layout. */
export function layoutOf(plan: Plan, format: Layout | undefined): Layout {
  const layout = format ?? detect(plan);
  const { columns } = plan;
  if (layout === "matrix") {
    const heads = rowNames(plan)?.assign("source", "it names the rows");
    for (const column of columns) if (column !== heads) column.assign("entry", "it is a column of the matrix");
  } else if (layout === "adjlist" || layout === "sif") {
    columns[0]?.assign("source", BY_POSITION);
    for (const column of columns.slice(layout === "sif" ? 2 : 1)) column.assign("target", "it follows the source");
  }
  return layout;
}
