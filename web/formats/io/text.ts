/** Decodes a source and pushes its text through a parser. */
import { remedy } from "../../base/diagnostics.js";
import { EmbeddingError } from "../../base/errors.js";
import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { type Coroutine, runAsync } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import type { ReadRun, Source } from "./source.js";

/** The start of a text, from which its layout is worked out. */
export interface Head {
  text: string;
  /** Whether the input ends where `text` does. */
  isWhole: boolean;
  extension: string;
}

type TextOptions = ReadRun & { encoding?: string };

/** Long enough for the first rows of a wide matrix. */
const MAX_HEAD_LENGTH = 1 << 22;
const HEAD_LENGTH = 1 << 16;
const HEAD_LINES = 3;
const DECLARATION_BYTES = 200;

const PICKLE = "a Python pickle, which is never loaded. In Python, save it as GraphML or CSV";
const SIGNATURES: [bytes: string, what: string, offset?: number][] = [
  ["PK\x03\x04", "a zip archive. Unpack it first"],
  ["\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook. Save it as .xlsx or CSV"],
  ["\x89N2V", "an embedding. Open it with readEmbedding"],
  ["\x93NUMPY", "a NumPy array. Open vectors with readEmbedding, and save a graph's matrix with scipy.io.mmwrite"],
  ["MATLAB ", "a MATLAB file. Save the matrix with scipy.io.mmwrite"],
  ["%PDF-", "a PDF document"],
  ["\xfd7zXZ", "compressed with xz. Unpack it first"],
  ["\x28\xb5\x2f\xfd", "compressed with zstd. Unpack it first"],
  ["\x80\x04", PICKLE],
  ["\x80\x05", PICKLE],
  ["ustar\0", "a tar archive. Unpack it first", 257],
  ["ustar  \0", "a tar archive. Unpack it first", 257],
  ["BZh91AY", "compressed with bzip2. Unpack it first"],
];

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, at) => bytes[at] === character.charCodeAt(0));
}

export function decoderFor(encoding: string, { ignoreBOM = false } = {}): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM });
  } catch {
    const problem = `There is no encoding ${show(encoding)}. Use a name such as "windows-1252" or "utf-16le".`;
    throw new EmbeddingError("INVALID_OPTION", problem);
  }
}

/** The encoding that an XML document gives itself: UTF-16 by its byte order mark, and any other by its declaration. */
function xmlEncodingOf(head: Uint8Array): string | undefined {
  if (startsWith(head, "\xff\xfe<\0")) return "utf-16le";
  if (startsWith(head, "\xfe\xff\0<")) return "utf-16be";
  const start = String.fromCharCode(...head.subarray(0, DECLARATION_BYTES));
  // A declaration that is legible byte by byte is not in UTF-16, whatever it says.
  const declared = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?16)([\w.-]+)/i.exec(start)?.[1];
  try {
    return declared && new TextDecoder(declared).encoding;
  } catch {
    throw new InputError(`there is no encoding ${show(declared)}`, 1).with(
      remedy("To name the right one", { encoding: null }),
    );
  }
}

export const lineBreaks = (text: string) => text.match(/\r\n?|\n/g)?.length ?? 0;

async function* decode({ head, pieces }: Source, encoding?: string): AsyncGenerator<string> {
  const signature = SIGNATURES.find(([bytes, , offset]) => startsWith(head.subarray(offset), bytes));
  if (signature) throw new InputError(`this is not text but ${signature[1]}`, 0);
  const decoder = decoderFor(encoding ?? xmlEncodingOf(head) ?? "utf-8");
  const notText = new InputError(`this is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8`, 0).with(
    remedy("To read it as it is, in an encoding such as windows-1252 or utf-16le", { encoding: null }),
  );
  const decoded = (piece?: Uint8Array) => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw notText;
    }
  };
  for await (const piece of pieces) {
    const text = decoded(piece);
    if (text.includes("\0")) throw notText;
    yield text;
  }
  yield decoded();
}

/** Reads `source` with the parser that `choose` makes from its first lines. */
export async function readText<T>(
  source: Source,
  { encoding, signal }: TextOptions,
  choose: (head: Head) => TextParser<T> | Promise<TextParser<T>>,
): Promise<T> {
  let parser: TextParser<T> | undefined;
  let held: string[] = [];
  let [heldLength, heldLines] = [0, 0];
  function* writeHeld(): Coroutine<void> {
    yield; // Choosing the parser may have used up this task.
    for (const text of held) yield parser!.write(text);
    held = [];
  }
  const start = async (isWhole: boolean) => {
    parser = await choose({ text: held.join(""), isWhole, extension: source.extension });
    await runAsync(writeHeld(), signal);
  };
  try {
    for await (const text of decode(source, encoding)) {
      if (parser) {
        parser.write(text);
        continue;
      }
      held.push(text);
      heldLength += text.length;
      heldLines += lineBreaks(text);
      if (heldLength >= (heldLines >= HEAD_LINES ? HEAD_LENGTH : MAX_HEAD_LENGTH)) await start(false);
    }
    if (!parser) await start(true);
    return await runAsync(parser!.end(), signal);
  } catch (error) {
    if (error instanceof InputError) error.line ??= parser?.line();
    throw error;
  }
}
