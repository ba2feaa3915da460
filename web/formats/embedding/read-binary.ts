/** word2vec's binary format: a line with the counts, and then for each word its text, a space and its floats. */
import { InputError } from "../../base/input-error.js";
import type { Coroutine } from "../../base/scheduler.js";
import { decoderFor } from "../io/text.js";
import { checkDimensions, type StoredEmbedding } from "./vectors.js";

const [TAB, LF, SPACE] = [9, 10, 32];
const SNIFFED_BYTES = 500;
const ROWS_PER_SLICE = 256;

function countsOf(bytes: Uint8Array): { rows: number; dimensions: number; start: number } | undefined {
  const found = /^(\d+) (\d+) ?\r?\n/.exec(String.fromCharCode(...bytes.subarray(0, 40)));
  return found ? { rows: Number(found[1]), dimensions: Number(found[2]), start: found[0].length } : undefined;
}

/** Both of word2vec's formats start alike. The binary one has something other than decimals after its first word. */
export function isBinary(head: Uint8Array, extension: string): boolean {
  const counts = countsOf(head);
  const start = counts ? head.indexOf(SPACE, counts.start) + 1 : 0;
  if (!counts || start === 0) return false;
  if (head.some((byte) => byte < TAB)) return true;
  const end = start + 4 * counts.dimensions;
  const [line] = String.fromCharCode(...head.subarray(start, Math.min(end, start + SNIFFED_BYTES))).split("\n", 1);
  const isLongEnough = line.length >= Math.min(2 * counts.dimensions - 1, SNIFFED_BYTES);
  if (isLongEnough && /^-?[\dni.][-+\d.,eEnaif \t\r]*$/.test(line)) return false;
  return extension === "bin" || head[end] === LF || /[^ -~\t\r]/.test(line);
}

export function* readBinary(bytes: Uint8Array, encoding = "utf-8"): Coroutine<StoredEmbedding> {
  const { rows, dimensions, start } = countsOf(bytes)!;
  const decoder = decoderFor(encoding, { ignoreBOM: true });
  const rowBytes = 4 * checkDimensions(dimensions);
  const ids: string[] = [];
  // Allocate no more than the file's size, whatever its first line claims.
  const floats = new Uint8Array(Math.min(rows * rowBytes, bytes.length));
  let at = start;
  while (ids.length < rows) {
    if (bytes[at] === LF) at++;
    const space = bytes.indexOf(SPACE, at);
    const end = space + 1 + rowBytes;
    if (space < 0 || end > bytes.length)
      throw new InputError(`the file is cut short: it has ${ids.length} of its ${rows} vectors`, 0);
    try {
      // Without `stream`, Node 20 decodes windows-1252 as Latin-1, which lacks Š, œ and €.
      ids.push(decoder.decode(bytes.subarray(at, space), { stream: true }) + decoder.decode());
    } catch {
      throw new InputError(
        `the id of vector ${ids.length + 1} is not ${decoder.encoding} text. Pass encoding if it is another`,
        0,
      );
    }
    floats.set(bytes.subarray(space + 1, end), (ids.length - 1) * rowBytes);
    at = end;
    if (ids.length % ROWS_PER_SLICE === 0) yield;
  }
  if (bytes.length > at + 1) throw new InputError(`more follows the ${rows} vectors that the first line promises`, 0);
  return { ids, dimensions, vectors: new Float32Array(floats.buffer) };
}
