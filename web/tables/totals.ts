/** The row of totals that a spreadsheet puts at the foot of a table. A name is not enough: "Total" can be a node. */
import { InputError } from "../base/input-error.js";
import { means, normalizeName } from "./names.js";

/** Totals are often shown rounded. */
const TOLERANCE = 0.005;

export const isClose = (value: number, exact: number) => Math.abs(value - exact) <= TOLERANCE * Math.abs(exact) + 1e-6;

export function totalsError(line?: number): InputError {
  return new InputError("this row holds the totals of those above it. Delete it or, if it is a node, move it up", line);
}

export class Totals {
  readonly #sums: number[] = [];
  #rows = 0;
  #latest: { name: string; values: ArrayLike<number>; line: number } | undefined;

  /** `values` are the row's numbers, with NaN for each other cell. They must stay as they are until the next call. */
  add(name: string, values: ArrayLike<number>, line: number): void {
    for (let column = 0; column < values.length; column++) {
      this.#sums[column] = (this.#sums[column] ?? 0) + (values[column] || 0);
    }
    this.#rows++;
    this.#latest = { name, values, line };
  }

  /** Throws if the last row held totals. */
  check(): void {
    const above = this.#rows - 1;
    if (above < 2) return;
    const { name, values, line } = this.#latest!;
    const isTotal = (value: number, column: number) => {
      const sum = this.#sums[column] - value;
      return Number.isNaN(value) || value === above || isClose(value, sum) || isClose(value, sum / above);
    };
    const numbers = Array.from(values);
    if ((name === "" || means(normalizeName(name), "total")) && numbers.some(Boolean) && numbers.every(isTotal))
      throw totalsError(line);
  }
}
