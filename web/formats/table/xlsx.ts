/** Excel workbooks. */
import readWorkbook from "read-excel-file/universal";
import { remedy } from "../../base/diagnostics.js";
import { messageOf } from "../../base/errors.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { listNames, show } from "../../base/messages.js";
import { type Coroutine, inSlices, runAsync } from "../../base/scheduler.js";
import { findName } from "../../graph/attributes.js";
import { readRows } from "../../tables/from-rows.js";
import type { PlanOptions } from "../../tables/plan.js";
import type { ReaderFor } from "../../tables/read.js";
import { exactNumber } from "../io/exact-number.js";
import { unzip, zip } from "../io/zip.js";

const SLICE_BYTES = 1 << 18;
const USUAL_SHEETS = {
  graph: /^(edge|link|connection|relationship)s?( ?list)?$/i,
  nodes: /^(nodes?|vertices|elements)( ?list)?$/i,
  labels: /^labels?$/i,
  vectors: /^(vectors|embeddings?|features)$/i,
};

/** The library allocates every cell up to a sheet's furthest value, which in a tiny file can be billions. */
function* cellsIn(sheet: Uint8Array): Coroutine<number> {
  let [rows, columns] = [0, 0];
  const scan = (start: number, end: number) => {
    const text = new TextDecoder().decode(sheet.subarray(start, end + 256));
    for (const [, letters, row, closed] of text.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*?(\/?)>/g)) {
      rows = Math.max(rows, Number(row));
      if (!closed)
        columns = Math.max(
          columns,
          [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
        );
    }
  };
  yield* inSlices(sheet.length, scan, SLICE_BYTES);
  return rows * Math.max(columns, 1);
}

/** The parts are unpacked here, within the limits and against their checksums, and handed on uncompressed. */
async function sheetsOf(bytes: Uint8Array, signal?: AbortSignal) {
  const parts = await unzip(bytes, /\.(xml|rels)$/, signal);
  if (!parts.has("xl/workbook.xml"))
    throw new InputError("this is a zip archive, but no Excel workbook. Unpack it first", 0);
  let cells = 0;
  for (const part of parts.values()) cells += await runAsync(cellsIn(part), signal);
  if (cells > LIMITS.heldCells) throw overLimit("the number of cells in the workbook", LIMITS.heldCells, 0);
  const archive = await zip(
    Object.fromEntries([...parts].map(([name, part]) => [name, new Blob([part as BlobPart])])),
    signal,
  );
  try {
    return await readWorkbook(archive, { parseNumber: exactNumber });
  } catch (error) {
    throw new InputError(`the workbook is damaged (${messageOf(error)})`, 0);
  }
}

export async function readXlsx<T>(bytes: Uint8Array, options: PlanOptions, readerFor: ReaderFor<T>): Promise<T> {
  const all = await sheetsOf(bytes, options.signal);
  // A sheet of one column is a note, if there is a wider one.
  const tables = all.filter(({ data }) => data.some((row) => row.filter((cell) => cell !== null).length > 1));
  const filled = tables.length > 0 ? tables : all.filter(({ data }) => data.length > 0);
  const names = all.map(({ sheet }) => sheet);
  const wanted = options.sheet;
  const named = typeof wanted === "string" ? findName(names, wanted) : undefined;
  const chosen =
    wanted !== undefined
      ? all[named === undefined ? Number(wanted) - 1 : names.indexOf(named)]
      : filled.length === 1
        ? filled[0]
        : filled.find(({ sheet }) => USUAL_SHEETS[options.kind].test(sheet));
  if (chosen) return runAsync(readRows(chosen.data, options, readerFor, "xlsx"), options.signal);
  if (wanted !== undefined)
    throw new InputError(`there is no sheet ${show(wanted)}. The sheets are ${listNames(names)}`, 0, "INVALID_OPTION");
  if (filled.length === 0) throw new InputError("it is empty", 0);
  const choices = filled.slice(0, 5).map(({ sheet }) => remedy(`To read ${show(sheet)}`, { sheet }));
  throw new InputError(`the workbook has several sheets: ${listNames(names)}`, 0).with(...choices);
}
