/** A column of a sample: its name, what its values show, and the one role that a plan gives it. */
import { show } from "../errors.js";
import { Fault } from "../fault.js";
import { findName, listNames } from "../graph-attributes.js";
import { isMissingText } from "../missing.js";
import { plain } from "./names.js";
import { isInteger, isNumber } from "./numbers.js";
import type { SampleRow } from "./sample.js";

/** `flag` says whether a node is in the class that names the column. `entry` is a column of a matrix. */
export type ColumnRole =
  | "source"
  | "target"
  | "weight"
  | "direction"
  | "entry"
  | "id"
  | "attribute"
  | "label"
  | "flag"
  | "dimension"
  | "vector"
  | "unused";

export class Column {
  role: ColumnRole = "unused";
  reason = "no rule gives it a role";
  readonly index: number;
  readonly name: string | undefined;
  /** The name as `plain` gives it, or "". */
  readonly key: string;
  /** One for each sampled row. */
  readonly cells: string[];
  /** The cells that are not missing. */
  readonly values: string[];
  #distinct: Set<string> | undefined;

  constructor(index: number, name: string | undefined, body: readonly SampleRow[]) {
    this.index = index;
    this.name = name;
    this.key = plain(name ?? "");
    this.cells = body.map(({ fields }) => fields[index] ?? "");
    this.values = this.cells.filter((cell) => !isMissingText(cell));
  }

  /** As a report names it. */
  get title(): string {
    return this.name || `column ${this.index + 1}`;
  }

  /** As a message names it. */
  toString(): string {
    return this.name ? show(this.name) : this.title;
  }

  /** As an option names it. */
  get option(): string {
    return this.name && !isInteger(this.name) ? this.name : String(this.index + 1);
  }

  get distinct(): Set<string> {
    this.#distinct ??= new Set(this.values);
    return this.#distinct;
  }

  get isNumeric(): boolean {
    return this.holds(isNumber);
  }

  get isDistinct(): boolean {
    return new Set(this.cells).size === this.cells.length;
  }

  /** Whether it goes up by one per row, from 0 or 1. */
  get isCounting(): boolean {
    const first = Number(this.cells[0]);
    return first <= 1 && this.cells.every((cell, at) => cell === String(first + at));
  }

  /** Whether it has values, and all pass `test`. */
  holds(test: RegExp | ((value: string) => boolean)): boolean {
    return this.values.length > 0 && this.values.every(test instanceof RegExp ? (value) => test.test(value) : test);
  }

  /** The number of distinct values that `other` has too. A copy of a column shows nothing. */
  sharedWith(other: Column): number {
    if (this.cells.length > 1 && this.cells.every((cell, at) => cell === other.cells[at])) return 0;
    return [...this.distinct].filter((value) => other.distinct.has(value)).length;
  }

  assign(role: ColumnRole, reason: string): this {
    if (this.role !== "unused") throw new Fault(`${this} cannot be both ${this.role} and ${role}`, 0, "INVALID_OPTION");
    [this.role, this.reason] = [role, reason];
    return this;
  }
}

export const BY_OPTION = "an option says so";
export const BY_NAME = "its name says so";
export const BY_POSITION = "it comes first among the columns that could be";

export const isUnused = ({ role }: Column) => role === "unused";
export const listColumns = (columns: readonly Column[]) =>
  columns.slice(0, 12).join(", ") + (columns.length > 12 ? ", …" : "");

/** The first of `keys` that some column has as its name. */
export const firstNamed = (columns: readonly Column[], keys: readonly string[]) =>
  keys.flatMap((key) => columns.find((column) => column.key === key) ?? []).at(0);

/** Gives `role` to the column that an option names, by name or by number from 1. */
export function assignAsked(columns: readonly Column[], role: ColumnRole, wanted?: string): Column | undefined {
  if (wanted === undefined) return undefined;
  const names = columns.flatMap(({ name }) => name ?? []);
  const column = columns[names.indexOf(findName(names, wanted)!)] ?? (isInteger(wanted) && columns[Number(wanted) - 1]);
  if (column) return column.assign(role, BY_OPTION);
  const choices =
    names.length > 0 ? `The columns are ${listNames(names)}` : `Give a number from 1 to ${columns.length}`;
  throw new Fault(`there is no column ${show(wanted)} for the ${role}. ${choices}`, 0, "INVALID_OPTION");
}
