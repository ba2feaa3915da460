/** The roles in tables with a row per node: its id, and then its attributes, labels or vector. */
import { remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { assignFromOption, BY_NAME, BY_POSITION, type Column, firstNamed, isUnused, listColumns } from "./column.js";
import { isLabelName, LABELS } from "./names.js";
import { isInteger, isNumber } from "./numbers.js";
import type { TablePlan } from "./plan.js";

export const FLAG = /^([01](\.0)?|true|false)$/i;
/** As Python, NumPy, Neo4j and PostgreSQL write a vector. */
const VECTOR = /^[[{][-+.,\deE\s]+[\]}]$/;

const isFraction = (text: string) => isNumber(text) && !isInteger(text.replace("-", ""));
const isFilled = ({ name, cells }: Column) => !!name || cells.length === 0 || cells.some(Boolean);
const isLabel = ({ key }: Column) => isLabelName(key);
const isIndex = (it: Column) => it.name !== undefined && it.index < 2 && it.is("index") && it.values.every(isInteger);

/** Neo4j marks the ids with :ID. */
export const namedId = (columns: Column[]) =>
  firstNamed(columns, ["id"]) ?? columns.find((it) => it.is("id") || /:ID\b/.test(it.name ?? ""));

/** Returns the columns that hold neither the ids nor row numbers. Row numbers are the ids if only labels are beside them. */
function assignId({ columns, options }: TablePlan): Column[] {
  const free = columns.filter((it) => isUnused(it) && isFilled(it));
  const first = free.find((it) => !isLabel(it) && !isIndex(it)) ?? free[0];
  const id = assignFromOption(columns, "id", options.idColumn) ?? namedId(free)?.assign("id", BY_NAME);
  if (!id) (columns.length > 2 || columns.slice(0, 1).some(isLabel) ? first : free[0])?.assign("id", BY_POSITION);
  return free.filter((it) => isUnused(it) && !isIndex(it));
}

export function planNodes(plan: TablePlan): void {
  for (const it of assignId(plan)) it.assign("attribute", "it is not the id");
}

export function planLabels(plan: TablePlan): void {
  const { columns, options, hasHeader, body } = plan;
  if (body.length > 0 && body.every(({ width }) => width === 1))
    throw new InputError("it has one column, so there are no ids. Put each node's id before its label", 0);
  const [asked, others] = [assignFromOption(columns, "label", options.column), assignId(plan)];
  if (asked) return;
  const named = firstNamed(others, LABELS);
  const areFlags = hasHeader && others.length > 1 && !named && others.every((it) => it.holds(FLAG));
  const isSeries = new Set(others.map(({ key }) => key.replace(/\d+$/, ""))).size <= 1;
  const choices = others.slice(0, 3).map((it) => remedy(`To use ${it}`, { column: it.option }));
  if (areFlags || isSeries) for (const it of others) it.assign(areFlags ? "flag" : "label", "it is beside the id");
  else if (named) named.assign("label", BY_NAME);
  else throw new InputError(`the labels could be in any of ${listColumns(others)}`, 0).with(...choices);
}

export function planVectors({ columns, options, hasHeader, headerRow, body, signature }: TablePlan): void {
  const [first] = columns;
  const fail = (problem: string) => new InputError(problem, (headerRow ?? body[0])?.line ?? 0);
  if (!first) throw fail("there are no vectors in it");
  if (firstNamed(columns, ["source"]) && firstNamed(columns, ["target"]))
    throw fail("this is a table of edges. Open it with readGraph");
  if (!hasHeader && first.holds(/[ \t]-?[\d.]+$/) && first.values.some((cell) => /\.\d+$/.test(cell)))
    throw fail("the id and the numbers have different separators. Use one for both");
  const cell = columns.find((it) => it.holds(VECTOR))?.assign("vector", "it holds lists of numbers");
  // Among thousands of features, one may well be called "name" or "class".
  const outer = columns.filter((it, at) => hasHeader && it !== cell && (at < 10 || at >= columns.length - 2));
  const isText = ({ values }: Column) => values.length > 0 && !values.some(isNumber);
  const keys = outer.filter((it) => it === first || (it.isDistinct && !it.values.some(isFraction)));
  const named =
    namedId(keys) ??
    keys.find((it) => isText(it) && (it === first || !isLabel(it))) ??
    keys.find((it) => it.is("noun"));
  const areBare = options.hasIds
    ? first.cells.filter(isNumber).length * 2 >= body.length
    : first.cells.every(isFraction);
  const lacksIds = hasHeader ? first.name !== "" && first.values.some(isFraction) : !signature?.width && areBare;
  const id = assignFromOption(columns, "id", options.idColumn) ?? named?.assign("id", "its name or its text says so");
  if (!id && !lacksIds && first !== cell) first.assign("id", BY_POSITION);
  const isOther = (it: Column) =>
    !isFilled(it) || (hasHeader && (isText(it) || isIndex(it) || (isLabel(it) && outer.includes(it))));
  const dimensions = cell ? [] : columns.filter((it) => isUnused(it) && (signature?.width || !isOther(it)));
  for (const it of dimensions) it.assign("dimension", "it holds numbers");
  if (dimensions.length === 0 && !cell) throw fail("no column holds numbers. Give each dimension a column");
}
