/** The roles in tables with a row per node: its id, and then its attributes, labels or vector. */
import { remedy } from "../advice.js";
import { Fault } from "../fault.js";
import { assignAsked, BY_NAME, BY_POSITION, type Column, firstNamed, isUnused, listColumns } from "./column.js";
import { ID, INDEX, isNoun, LABELS } from "./names.js";
import { isInteger, isNumber } from "./numbers.js";
import type { Plan } from "./plan.js";

export const FLAG = /^([01](\.0)?|true|false)$/i;
/** As Python, NumPy, Neo4j and PostgreSQL write a vector. */
const VECTOR = /^[[{][-+.,\deE\s]+[\]}]$/;

const isFraction = (text: string) => isNumber(text) && !isInteger(text.replace("-", ""));
const isFilled = ({ cells }: Column) => cells.length === 0 || cells.some(Boolean);
// A single letter, such as y, may name a dimension.
const isLabel = ({ key }: Column) => key.length > 1 && LABELS.includes(key);
const isIndex = ({ name, key, index, values }: Column) =>
  name !== undefined && index < 2 && INDEX.test(key) && values.every(isInteger);

function namedId(columns: Column[], { options }: Plan): Column | undefined {
  const asked = assignAsked(columns, "id", options.idColumn);
  const named = () =>
    firstNamed(columns, ["id"]) ??
    columns.find(({ key, name }) => (ID.test(key) && key !== "name") || /:ID\b/.test(name ?? ""));
  return asked ?? named()?.assign("id", BY_NAME);
}

/** Returns the columns that hold neither the ids nor row numbers. */
function assignId(plan: Plan): Column[] {
  const { columns } = plan;
  const filled = columns.filter((column) => column.name || isFilled(column));
  // Row numbers are the ids if only labels are beside them.
  const first = filled.find((column) => !isLabel(column) && !(isIndex(column) && filled.length > 2)) ?? filled[0];
  if (!namedId(columns, plan)) first?.assign("id", BY_POSITION);
  return filled.filter((column) => isUnused(column) && !isIndex(column));
}

export function planNodes(plan: Plan): void {
  for (const column of assignId(plan)) column.assign("attribute", "it is not the id");
}

export function planLabels(plan: Plan): void {
  const { columns, options, hasHeader, body } = plan;
  if (body.length > 0 && body.every(({ width }) => width === 1)) {
    throw new Fault("it has one column, so there are no ids. Put each node's id before its label", 0);
  }
  const asked = assignAsked(columns, "label", options.column);
  const others = assignId({ ...plan, columns: columns.filter((column) => column !== asked || options.idColumn) });
  if (asked) return;
  const named = firstNamed(others, LABELS);
  const areFlags = hasHeader && others.length > 1 && !named && others.every((column) => column.holds(FLAG));
  const isSeries = new Set(others.map(({ key }) => key.replace(/\d+$/, ""))).size <= 1;
  if (areFlags) for (const column of others) column.assign("flag", "it holds 0 and 1");
  else if (isSeries) for (const column of others) column.assign("label", "it follows the id");
  else if (named) named.assign("label", BY_NAME);
  else {
    const choices = others.slice(0, 3).map((column) => remedy(`To use ${column}`, { column: column.option }));
    throw new Fault(`the labels could be in any of ${listColumns(others)}`, 0).with(...choices);
  }
}

export function planVectors(plan: Plan): void {
  const { columns, options, hasHeader, body, signature } = plan;
  const [first] = columns;
  if (!first) throw new Fault("there are no vectors in it", 0);
  if (firstNamed(columns, ["source"]) && firstNamed(columns, ["target"]))
    throw new Fault("this is a table of edges. Open it with readGraph", plan.above.at(-1)?.line ?? 0);
  if (!hasHeader && first.holds(/[ \t]-?[\d.]+$/) && first.values.some((cell) => /\.\d+$/.test(cell)))
    throw new Fault("the id and the numbers have different separators. Use one for both", body[0].line);
  const cell = columns.find((column) => column.holds(VECTOR))?.assign("vector", "it holds lists of numbers");
  // Among thousands of features, one may well be called "name" or "class".
  const outer = columns.filter(
    (column, at) => isUnused(column) && (at < 3 || at >= columns.length - 2 || columns.length < 12),
  );
  const isText = ({ values }: Column) => values.length > 0 && !values.some(isNumber);
  const hasIds = hasHeader
    ? first.name === "" || !first.values.some(isFraction)
    : signature?.rows !== undefined ||
      (options.hasIds ? first.cells.filter(isNumber).length * 2 < body.length : !first.cells.every(isFraction));
  const id =
    assignAsked(columns, "id", options.idColumn) ??
    outer.find((column) => ID.test(column.key) && (column.isDistinct || column === first))?.assign("id", BY_NAME) ??
    outer
      .find((column) => hasHeader && isText(column) && (column === first || !isLabel(column)))
      ?.assign("id", "it holds text") ??
    outer
      .find(
        (column) => column.key.length > 1 && isNoun(column.key) && column.isDistinct && !column.values.some(isFraction),
      )
      ?.assign("id", BY_NAME);
  if (!id && hasIds && first !== cell) first.assign("id", BY_POSITION);
  if (cell) return;
  const isOther = (column: Column) =>
    hasHeader &&
    (isText(column) ||
      isIndex(column) ||
      (!column.name && !isFilled(column)) ||
      (isLabel(column) && outer.includes(column)));
  const last = hasHeader ? Infinity : (signature?.width ?? body[0]?.fields.length ?? 0);
  const dimensions = columns.filter((column) => isUnused(column) && !isOther(column) && column.index < last);
  for (const column of dimensions) column.assign("dimension", "it holds numbers");
  if (dimensions.length === 0 && !signature?.width)
    throw new Fault("no column holds numbers. Give each dimension a column", plan.above.at(-1)?.line ?? 0);
}
