/** Tables whose rows come as values: a program's objects, a sheet's cells, Parquet and JSON Lines. */

import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { isMissing } from "../base/missing.js";
import type { Coroutine } from "../base/scheduler.js";
import { UNWEIGHTED } from "../graph/weights.js";
import type { PlanOptions } from "./plan.js";
import { planTable } from "./planner.js";
import { executePlan, type ReaderFor } from "./read.js";
import { SAMPLE_ROWS } from "./sample.js";

/** A wide table is planned from fewer rows, once they hold this many cells. */
const SAMPLE_CELLS = 1 << 15;

type RecordRow = Record<string, unknown> | unknown[];

/** A value as a file would hold it. An object with an id, such as a node from Neo4j, stands for that id. */
function textOf(value: unknown, decimal?: string): string {
  if (typeof value === "string") return value;
  if (isMissing(value)) return "";
  if (typeof value === "number") return decimal === "," ? String(value).replace(".", ",") : String(value);
  if (typeof value !== "object") return String(value);
  if (value instanceof Date) return value.toJSON() ?? "";
  const object = value as { id?: unknown; toString?: unknown };
  const itemOf = (item: unknown) => (typeof item === "object" && item !== null ? "…" : textOf(item));
  // Arrow's 64-bit and decimal numbers are typed arrays that know their own value.
  if (Symbol.iterator in object && !(Symbol.toPrimitive in object))
    return `[${Array.from(object as Iterable<unknown>, itemOf).join(", ")}]`;
  if (typeof object.toString === "function" && object.toString !== Object.prototype.toString) return String(object);
  if (object.id !== undefined) return itemOf(object.id);
  return `{${Object.entries(object).map(([name, item]) => `${name}: ${itemOf(item)}`)}}`;
}

/** Holds the first rows until there are enough for a plan, and then reads them and the rest by it. */
export class RecordReader<T> {
  readonly #options: PlanOptions;
  readonly #readerFor: ReaderFor<T>;
  readonly #container: string;
  readonly #held: [row: RecordRow, line: number][] = [];
  #heldCells = 0;
  #names: string[] | undefined;
  #table: ReturnType<typeof executePlan<T>> | undefined;
  /** Whether each named column is read. The others are not worth turning into text. */
  #areUsed: boolean[] = [];
  #lacksWeights = false;

  /** Without `names`, objects give them by their keys, and arrays may have a header. */
  constructor(container: string, options: PlanOptions, readerFor: ReaderFor<T>, names?: string[]) {
    this.#container = container;
    this.#options = options;
    this.#readerFor = readerFor;
    this.#names = names;
  }

  /** `line` counts from 1. */
  add(row: unknown, line: number): void {
    try {
      if (typeof row !== "object" || row === null)
        throw new InputError(`expected an object or an array, not ${show(row)}`);
      if (line <= (this.#options.skipLines ?? 0)) return;
      if (this.#table) this.#read(row as RecordRow, line);
      else this.#hold(row as RecordRow, line);
    } catch (error) {
      throw this.#placed(error, line);
    }
  }

  *finish(): Coroutine<T> {
    try {
      if (!this.#table) this.#start(true);
      return yield* this.#table!.finish();
    } catch (error) {
      throw this.#placed(error, 0);
    }
  }

  #placed(error: unknown, line: number): unknown {
    if (!(error instanceof InputError)) return error;
    error.line ??= line;
    if (this.#container !== "jsonl") error.unit = "row";
    return error;
  }

  #valuesOf(row: RecordRow): unknown[] {
    return Array.isArray(row) ? row : (this.#names ?? []).map((name) => row[name]);
  }

  #hold(row: RecordRow, line: number): void {
    const count = this.#held.push([row, line]);
    this.#heldCells += Object.keys(row).length;
    if (count >= SAMPLE_ROWS || (count > 20 && this.#heldCells > SAMPLE_CELLS)) this.#start(false);
  }

  #start(isWhole: boolean): void {
    const objects = this.#held.flatMap(([row]) => (Array.isArray(row) ? [] : [row]));
    if (objects.length > 0) this.#names ??= [...new Set(objects.flatMap(Object.keys))];
    const rows = this.#held.flatMap(([row, line]) => {
      const cells = this.#valuesOf(row).map((value) => textOf(value, this.#options.decimal));
      const fields = cells.slice(0, cells.findLastIndex(Boolean) + 1);
      return fields.length > 0 ? { line, fields, width: cells.length } : [];
    });
    const plan = planTable({ rows, isWhole, names: this.#names, container: this.#container }, this.#options);
    this.#table = executePlan(plan, this.#readerFor);
    this.#areUsed = plan.columns.map(({ role }) => role !== "unused" || !this.#names);
    this.#lacksWeights =
      plan.layout === "edgelist" &&
      plan.options.weighted !== false &&
      !plan.columns.some(({ role, key }) => role === "weight" || key === "weight");
    for (const [row, line] of this.#held.splice(0)) this.add(row, line);
  }

  #read(row: RecordRow, line: number): void {
    if (this.#lacksWeights && !isMissing((row as { weight?: unknown }).weight))
      throw new InputError("this edge has a weight, but the first ones have none. Give every edge one").with(
        UNWEIGHTED,
      );
    const values = this.#valuesOf(row);
    const cells = values.map((value, at) =>
      this.#areUsed[at] === false && !isMissing(value) ? "…" : textOf(value, this.#options.decimal),
    );
    this.#table!.rows.values = values;
    this.#table!.rows.take(cells, line);
  }
}
