/** Turns each kind of input into its name, size and chunks. */
import { fileSystem } from "#files";
import { EmbeddingError, invalidInput, messageOf } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import type { RawInput } from "./files.js";

/** Safari cannot iterate over a stream. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** A string that is the content itself. It is read in slices, since making a Blob of it would stall a page. */
export class TextInput implements RawInput {
  readonly size: number;
  readonly chunks: Iterable<string>;

  constructor(text: string) {
    this.size = text.length;
    this.chunks = slicesOf(text);
  }
}

function* slicesOf(text: string): Generator<string> {
  const length = 1 << 16;
  for (let start = 0, end = 0; start < text.length; start = end) {
    // A slice must not end inside a surrogate pair.
    end = start + length + (text.codePointAt(start + length - 1)! > 0xffff ? 1 : 0);
    yield text.slice(start, end);
  }
}

export function unreadable(name: string, cause: unknown): EmbeddingError {
  const reasons: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder, not a file" };
  const reason = reasons[(cause as { code?: string })?.code ?? ""] ?? messageOf(cause);
  return new EmbeddingError("IO_ERROR", `Cannot read ${name}: ${reason}.`, { cause });
}

/** Browsers give one bare `TypeError` for every request that they refuse or cannot send. */
function whyUnfetched(url: string, cause: TypeError): Error {
  const { protocol, origin } = new URL(url, globalThis.location?.href);
  const reason =
    protocol === "file:"
      ? "a page cannot fetch files from disk. Serve the folder over HTTP, as with npx serve, or let the user choose the file"
      : origin === globalThis.location?.origin
        ? "the server did not answer. Check the connection"
        : `${origin} did not answer, or does not allow this page to read it. Its response needs the CORS header Access-Control-Allow-Origin`;
  return new Error(reason, { cause });
}

/** A browser calls any failure to read a file a network error. */
async function* chunksOfBlob(blob: Blob): AsyncGenerator<Uint8Array> {
  try {
    yield* chunksOf(blob.stream());
  } catch (cause) {
    throw new Error("it is a folder, or it has been moved or changed since it was chosen. Choose the file again", {
      cause,
    });
  }
}

/** A query can hold a token, which must stay out of messages. */
const withoutQuery = (url: string) => (url.startsWith("data:") ? "" : url.replace(/[?#].*/s, ""));

function fromResponse(response: Response): RawInput {
  const name = withoutQuery(response.url);
  if (!response.ok) throw unreadable(name || "the response", `the server answered ${response.status}`);
  const size = Number(response.headers.get("content-length")) || 0;
  return { name, size, chunks: response.body ? chunksOf(response.body) : [] };
}

async function fromLocation(call: string, location: string | URL, signal?: AbortSignal): Promise<RawInput> {
  const text = String(location);
  if (text.includes("\n")) {
    const fix = call === "readGraph" ? "Give text to parseGraph" : "Wrap text in a Blob";
    throw invalidInput(call, `a string is a path or URL, not the content. ${fix}`);
  }
  const isLocal = fileSystem && !/^(https?|data|blob):/i.test(text);
  try {
    if (isLocal) return await fileSystem!.open(text.startsWith("file:") ? new URL(text) : text);
    return fromResponse(await fetch(location, { signal }));
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof EmbeddingError) throw error;
    const isRefused = !fileSystem && error instanceof TypeError && URL.canParse?.(text, globalThis.location?.href);
    throw unreadable(isLocal ? text : withoutQuery(text), isRefused ? whyUnfetched(text, error) : error);
  }
}

export async function openInput(call: string, input: unknown, signal?: AbortSignal): Promise<RawInput> {
  if (input instanceof TextInput) return input;
  if (typeof input === "string" || input instanceof URL) return fromLocation(call, input, signal);
  if (input instanceof ArrayBuffer) return { size: input.byteLength, chunks: [new Uint8Array(input)] };
  if (ArrayBuffer.isView(input)) {
    return { size: input.byteLength, chunks: [new Uint8Array(input.buffer, input.byteOffset, input.byteLength)] };
  }
  if (input instanceof Blob) return { name: (input as File).name, size: input.size, chunks: chunksOfBlob(input) };
  if (input instanceof ReadableStream) return { size: 0, chunks: chunksOf(input) };
  if (Symbol.asyncIterator in Object(input)) {
    const { path } = input as { path?: unknown };
    return { name: typeof path === "string" ? path : undefined, size: 0, chunks: input as AsyncIterable<unknown> };
  }
  if (input instanceof Response) return fromResponse(input);
  const expected = "a File, Blob, Response, URL, path, bytes or stream";
  const hint = input instanceof Promise ? " Await it first." : "";
  throw new EmbeddingError("INVALID_INPUT", `${call}: expected ${expected}, not ${show(input)}.${hint}`);
}
