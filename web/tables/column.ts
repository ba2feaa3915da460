/** A column of a sample: its name, what its values show, and the one role that a plan gives it. */

import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { isMissingText } from "../base/missing.js";
import { asEnd, type Meaning, means, normalizeName } from "./names.js";
import { isInteger, isNumber } from "./numbers.js";
import type { SampleRow } from "./sample.js";

type EdgeRole = "source" | "target" | "weight" | "direction" | "entry";
/**
 * What a column of a table is used for. An `entry` is a column of a matrix, and a `flag` says whether a node is in the
 * class that names the column.
 */
export type ColumnRole = EdgeRole | "id" | "attribute" | "label" | "flag" | "dimension" | "vector" | "unused";
export type Pair = [Column, Column];

/** Fewer rows than this do not show what a column's values are like. */
export const MIN_INFORMATIVE_ROWS = 10;
export const BY_OPTION = "an option says so";
export const BY_NAME = "its name says so";
export const BY_POSITION = "it comes first among the columns that could be";

export class Column {
  role: ColumnRole = "unused";
  reason = "no rule gives it a role";
  readonly index: number;
  readonly name: string | undefined;
  /** The name as `normalizeName` gives it, as a report gives it, and as an option gives it. */
  readonly key: string;
  readonly title: string;
  readonly option: string | number;
  /** One cell for each sampled row, those that are not missing, and each of those once. */
  readonly cells: string[];
  readonly values: string[];
  readonly distinct: Set<string>;
  readonly isNumeric: boolean;
  readonly isDistinct: boolean;
  /** Whether it goes up by one per row, from 0 or 1. */
  readonly isCounting: boolean;

  constructor(index: number, name: string | undefined, body: readonly SampleRow[]) {
    [this.index, this.name, this.key] = [index, name, normalizeName(name ?? "")];
    this.title = name || `column ${index + 1}`;
    this.option = name && !isInteger(name) ? name : index + 1;
    this.cells = body.map(({ fields }) => fields[index] ?? "");
    this.values = this.cells.filter((cell) => !isMissingText(cell));
    this.distinct = new Set(this.values);
    this.isNumeric = this.holds(isNumber);
    this.isDistinct = this.distinct.size === this.values.length;
    this.isCounting = this.cells.every((cell, at) => cell === String(at + Math.min(1, Number(this.cells[0]))));
  }

  toString = () => (this.name ? show(this.name) : this.title);
  is = (...meanings: Meaning[]) => meanings.some((meaning) => means(this.key, meaning));
  /** `userid` and `username` are both of users. */
  stem = () => this.key.replace(/(?<=.)(id|name|title)$/, "");
  endsInId = () => /([\s_.:-][iI]|[a-z]I)[dD]$/.test(this.name ?? "");

  /** Whether it has values, and all pass `test`. */
  holds(test: RegExp | ((value: string) => boolean)): boolean {
    return this.values.length > 0 && this.values.every(test instanceof RegExp ? (value) => test.test(value) : test);
  }

  /** The distinct values that `other` has too, and their share of both columns'. A copy of a column shows nothing. */
  overlap(other: Column): { count: number; share: number } {
    const isCopy = this.cells.length > 1 && this.cells.every((cell, at) => cell === other.cells[at]);
    const count = isCopy ? 0 : [...this.distinct].filter((value) => other.distinct.has(value)).length;
    return { count, share: count / (this.distinct.size + other.distinct.size - count || 1) };
  }

  assign(role: ColumnRole, reason: string): this {
    if (this.role !== "unused")
      throw new InputError(`${this} cannot be both ${this.role} and ${role}`, 0, "INVALID_OPTION");
    return Object.assign(this, { role, reason });
  }
}

export const isUnused = ({ role }: Column) => role === "unused";
export const listColumns = (columns: Column[]) => columns.slice(0, 12).join(", ") + (columns.length > 12 ? ", …" : "");
/** The column with the first of `keys` that any has as its name. */
export const firstNamed = (columns: Column[], keys: string[]) =>
  keys.flatMap((key) => columns.find((column) => column.key === key) ?? []).at(0);

/** Gives `role` to the column that an option names, by name or by number from 1. */
export function assignFromOption(columns: Column[], role: ColumnRole, wanted?: string | number): Column | undefined {
  if (wanted === undefined) return undefined;
  const alike = columns.filter(
    ({ name }) => typeof wanted === "string" && name?.toLowerCase() === wanted.toLowerCase(),
  );
  const column = alike.find(({ name }) => name === wanted) ?? alike[0] ?? columns[Number(wanted) - 1];
  if (column) return column.assign(role, BY_OPTION);
  throw new InputError(
    `there is no column ${show(wanted)} for the ${role}, only ${listColumns(columns)}`,
    0,
    "INVALID_OPTION",
  );
}

/**
 * Pairs of columns whose names differ only in a word for each end of an edge, least ambiguous first. An `ambiguity` of
 * 0 is as in source and target. From 2 up, as in start and end, the names often mean something else.
 */
export function namedPairs(columns: Column[]): { pair: Pair; ambiguity: number }[] {
  // node1 and node2 are not a pair if there is also a node3, as in a matrix.
  const own = columns
    .slice(0, 100)
    .filter(({ key }) => !key.endsWith("1") || !firstNamed(columns, [`${key.slice(0, -1)}3`]));
  const [sources, targets] = [0, 1].map((side) =>
    own.flatMap((it) => asEnd(it.key, side).map((end) => ({ ...end, it }))),
  );
  const pairs = sources.flatMap((a) =>
    targets.flatMap((b) => {
      const isPair =
        a.rest === b.rest || [a, b].every(({ rest, ambiguity }) => ambiguity < 2 && (!rest || means(rest, "noun")));
      const ambiguity = Math.max(a.ambiguity, b.ambiguity) + (a.rest === b.rest ? 0 : 0.5);
      return isPair && a.it !== b.it ? { pair: [a.it, b.it] as Pair, ambiguity } : [];
    }),
  );
  return pairs.sort((a, b) => a.ambiguity - b.ambiguity);
}
