/** Any input as a stream of small, decompressed pieces, with limits, progress and cancelling. */
import { EmbeddingError } from "../../base/errors.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { show } from "../../base/messages.js";
import { runAsync, runSync, yieldToEventLoop } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import type { RunOptions } from "../../options/run.js";
import type { RawInput } from "./files.js";
import { gunzip } from "./gunzip.js";
import { openInput, unreadable } from "./open.js";

export type ReadRun = Pick<RunOptions, "signal" | "onProgress">;
type Pieces = AsyncGenerator<Uint8Array>;

export interface Source {
  name: string;
  /** In lower case, without the dot or a final ".gz". */
  extension: string;
  /** The first piece, which `pieces` also gives: `PIECE_BYTES` or more, unless the input is shorter. */
  head: Uint8Array;
  pieces: Pieces;
}

const PIECE_BYTES = 1 << 16;
/** One such piece inflates to at most 4 MB, so a bomb is stopped before it fills memory. */
const GZIP_PIECE_BYTES = 1 << 12;
const PROGRESS_MILLISECONDS = 100;

function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
}

/** Reports the start and the end, and otherwise at most ten times per second. */
export function reporter(phase: string, { onProgress }: ReadRun): (fraction: number) => void {
  let last = -Infinity;
  return (fraction) => {
    if (!onProgress || (fraction < 1 && performance.now() - last < PROGRESS_MILLISECONDS)) return;
    last = performance.now();
    onProgress({ phase, fraction });
  };
}

/** Settles as `promise` does, or at once when `signal` aborts, since a stream may stall for ever. */
function abortable<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

async function* bytesOf(chunks: RawInput["chunks"], name: string): Pieces {
  try {
    for await (const chunk of chunks) {
      if (typeof chunk === "string") yield new TextEncoder().encode(chunk);
      else if (chunk instanceof Uint8Array) yield chunk;
      else throw new Error(`the stream gave ${show(chunk)}, not bytes`);
    }
  } catch (error) {
    throw unreadable(name, error);
  }
}

async function* cut(chunks: AsyncIterable<Uint8Array>, size: number, onPiece: (bytes: number) => void): Pieces {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += size) {
      const piece = chunk.subarray(at, at + size);
      onPiece(piece.length);
      yield piece;
    }
  }
}

/** The first `PIECE_BYTES` or more of `rest`, and all of its bytes again. */
async function peek(rest: Pieces, signal?: AbortSignal): Promise<Pick<Source, "head" | "pieces">> {
  const first: Uint8Array[] = [];
  for (let length = 0; length < PIECE_BYTES; ) {
    const next = await abortable(rest.next(), signal);
    if (next.done) break;
    first.push(next.value);
    length += next.value.length;
  }
  const head = first.length === 1 ? first[0] : runSync(concatArrays(Uint8Array, first));
  async function* pieces(): Pieces {
    try {
      for (let next: IteratorResult<Uint8Array> = { value: head }; !next.done; ) {
        yield next.value;
        await yieldToEventLoop(signal);
        next = await abortable(rest.next(), signal);
      }
    } finally {
      rest.return(undefined).catch(() => {});
    }
  }
  return { head, pieces: pieces() };
}

/** All of a source's bytes, for formats that cannot be read from front to back. */
export async function readAllBytes({ pieces }: Source, signal?: AbortSignal): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const piece of pieces) {
    length += piece.length;
    if (length > LIMITS.heldBytes) throw overLimit("the size in bytes", LIMITS.heldBytes, 0);
    parts.push(piece);
  }
  return runAsync(concatArrays(Uint8Array, parts), signal);
}

/** Opens `input` and hands it to `read`, whose `InputError`s become errors that name the input. */
export async function withSource<T>(
  call: string,
  input: unknown,
  run: ReadRun,
  read: (source: Source) => Promise<T>,
  fallbackName = "The input",
): Promise<T> {
  run.signal?.throwIfAborted();
  const opened = await openInput(call, input, run.signal);
  const name = opened.name || fallbackName;
  const report = reporter("reading", run);
  let [rawBytes, plainBytes] = [0, 0];
  const onRead = (bytes: number) => {
    report(opened.size && Math.min(0.99, rawBytes / opened.size));
    rawBytes += bytes;
  };
  try {
    const raw = await peek(bytesOf(opened.chunks, name), run.signal);
    const isGzip = raw.head[0] === 0x1f && raw.head[1] === 0x8b;
    const plain = cut(isGzip ? gunzip(cut(raw.pieces, GZIP_PIECE_BYTES, onRead)) : raw.pieces, PIECE_BYTES, (bytes) => {
      if (!isGzip) onRead(bytes);
      plainBytes += bytes;
      if (Math.max(plainBytes, opened.size) > LIMITS.bytes) throw overLimit("the size in bytes", LIMITS.bytes, 0);
    });
    try {
      const result = await read({ name, extension: extensionOf(name), ...(await peek(plain, run.signal)) });
      report(1);
      return result;
    } finally {
      plain.return(undefined).catch(() => {});
    }
  } catch (error) {
    run.signal?.throwIfAborted();
    if (error instanceof RangeError && /allocation failed|array length|string length/i.test(error.message)) {
      throw new EmbeddingError("OUT_OF_MEMORY", `${name} does not fit in memory.`, { cause: error });
    }
    throw error instanceof InputError ? error.toEmbeddingError(name) : error;
  }
}
