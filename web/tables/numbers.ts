/** Numbers as tables hold them, with a decimal point or comma and perhaps groups of thousands. */

import { DECIMAL } from "../base/decimal.js";
import { remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import type { RowScanner } from "./row-scanner.js";

type Mark = "." | ",";

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** With this few digits both the numerator and the power of ten are exact, so their quotient is correctly rounded. */
const EXACT_DIGITS = 15;
const GROUPED = {
  ".": /^[-+]?[1-9]\d{0,2}(?:[,' \u00a0\u202f]\d{3})+(?:\.\d+)?$/,
  ",": /^[-+]?[1-9]\d{0,2}(?:[.' \u00a0\u202f]\d{3})+(?:,\d+)?$/,
};

/** NaN if `text` is no number when `mark` is the decimal mark. */
function parse(text: string, mark: Mark): number {
  if (!/^[-+.,\d]/.test(text)) return NaN;
  const ungrouped = GROUPED[mark].test(text) ? text.replace(mark === "." ? /[^-\d.]/g : /[^-\d,]/g, "") : text;
  if (mark === "," && ungrouped.includes(".")) return NaN;
  const plain = ungrouped.replace(mark, ".");
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}

export const isNumber = (text: string) =>
  DECIMAL.test(text) || !Number.isNaN(parse(text, ".")) || !Number.isNaN(parse(text, ","));
/** For a guess at a table's layout: the number by either mark, or NaN. */
export const parseLeniently = (text: string) =>
  DECIMAL.test(text) ? Number(text) : parse(text, ".") || parse(text, ",");
export const isInteger = (text: string) => /^\d+$/.test(text);

export function ambiguousNumber(text: string, problem = "can be read in two ways"): InputError {
  return new InputError(`the number ${show(text)} ${problem}`).with(
    remedy("If all the numbers have a decimal point", { decimal: "." }),
    remedy("If they have a decimal comma", { decimal: "," }),
  );
}

/** Reads the numbers of one table, which must all use the same decimal mark. */
export class NumberParser {
  #mark: Mark | undefined;

  /** Without `mark`, the first of `samples` or of the later values that can be read only one way decides. */
  constructor(mark?: Mark, samples: readonly string[] = []) {
    this.#mark = mark;
    for (const text of samples) this.#learn(text);
  }

  /** NaN if the field is no number. */
  in(row: RowScanner, index: number): number {
    const { text } = row;
    const end = row.ends[index];
    const isNegative = text.charCodeAt(row.starts[index]) === MINUS;
    let [value, scale, digits] = [0, 0, 0];
    for (let at = row.starts[index] + (isNegative ? 1 : 0); at < end; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9 && ++digits <= EXACT_DIGITS) {
        value = value * 10 + (code - ZERO);
        scale *= 10;
      } else if (code === POINT && scale === 0 && this.#mark === ".") scale = 1;
      else return this.read(row.field(index));
    }
    return digits === 0 ? NaN : (isNegative ? -value : value) / (scale || 1);
  }

  read(text: string): number {
    if (this.#mark === "." && DECIMAL.test(text)) return Number(text);
    this.#learn(text);
    const value = parse(text, this.#mark ?? ".");
    if (Number.isNaN(value) && isNumber(text)) throw ambiguousNumber(text, "has another decimal mark than the rest");
    if (!Number.isNaN(value) && !this.#mark && text.includes(",")) throw ambiguousNumber(text);
    return value;
  }

  #learn(text: string): void {
    if (this.#mark) return;
    const [point, comma] = [parse(text, "."), parse(text, ",")].map(Number.isNaN);
    if (point !== comma) this.#mark = point ? "," : ".";
  }
}

/** From 1980 to 2100, in seconds or a thousandth, millionth or billionth of one. */
export const isUnixTime = (text: string) =>
  [1, 1e3, 1e6, 1e9].some((unit) => Number(text) >= 3.2e8 * unit && Number(text) <= 4.1e9 * unit);
