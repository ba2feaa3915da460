/** Which ids each format can hold, and how tables write them. */
import { EmbeddingError } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import type { EmbeddingFormat } from "../../options/files.js";

/** A NUL, or half of a surrogate pair. Only JSON's escapes can carry these. */
const NOT_TEXT = /[\0\ud800-\udfff]/u;
const NOT_A_WORD = /^$|[ \t\n\v\f\r]/;
const NOT_A_LINE = /^$|[\t\n\r]|^[ \ufeff]|[\0- ]$/;

const UNFIT: Partial<Record<EmbeddingFormat, RegExp>> = {
  word2vec: NOT_A_WORD,
  "word2vec-binary": NOT_A_WORD,
  // The Projector skips a line of any kind of white space, which would shift the labels below it.
  "projector-metadata": new RegExp(`${NOT_A_LINE.source}|^\\s+$`),
  ids: NOT_A_LINE,
};

export function* checkIds(ids: readonly string[], format: EmbeddingFormat): Coroutine<void> {
  if (["json", "n2v", "npy", "projector-vectors"].includes(format)) return;
  yield* inSlices(ids.length, (start, end) => {
    const id = ids.slice(start, end).find((text) => NOT_TEXT.test(text) || UNFIT[format]?.test(text));
    if (id === undefined) return;
    const others = NOT_TEXT.test(id)
      ? "json or n2v (a file named .json or .n2v)"
      : "csv, json, npz or n2v (a file named .csv, …)";
    throw new EmbeddingError("INVALID_INPUT", `The ${format} format cannot hold the id ${show(id)}. Use ${others}.`);
  });
}

/** What a spreadsheet would run, after any apostrophes. Those are counted so that escaping can be undone. */
const FORMULA = /^'*(?![-+]\d+(?:\.\d+)?$)[-+=@\t\r]/;

export const escapeFormula = (id: string) => (FORMULA.test(id) ? `'${id}` : id);
export const unescapeFormula = (cell: string) => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);

/** Quotes whatever some reader would split, trim or skip. A semicolon splits cells in much of Europe. */
export function quoteCell(id: string): string {
  return /^$|[",;\t\r\n]|^[\s#%]|[\0- ]$/.test(id) ? `"${id.replaceAll('"', '""')}"` : id;
}
