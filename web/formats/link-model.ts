/** The `.n2l` file, which holds a link model. docs/storage.md defines it. */
import { EmbeddingError } from "../base/errors.js";
import { InputError } from "../base/input-error.js";
import { runAsync } from "../base/scheduler.js";
import {
  checkLinkModel,
  LINK_MODEL_VERSION,
  type LinkModelData,
  laterVersion,
  PARAMETER_NAMES,
} from "../model/link-model-data.js";
import { floatBytes, toBlob } from "./embedding/chunks.js";
import { CHECKSUM_BYTES, hasItsChecksum, uint32Bytes, withChecksum } from "./io/checksum.js";
import { type ReadRun, readAllBytes, withSource } from "./io/source.js";
import { startsWith } from "./io/text.js";

const MAGIC = "\x89N2L\r\n\x1a\n";
/** The version, flags and edge count, then each matrix's count of numbers and its width, then a zero. */
const HEADER_WORDS = 4 + 2 * PARAMETER_NAMES.length;
const HEADER_BYTES = MAGIC.length + 4 * HEADER_WORDS;
const DIRECTED = 1;
const WEIGHTED = 2;

function* content({ graph, parameters }: LinkModelData): Generator<Uint8Array> {
  const { ids, types, sides, sources, targets, weights, directed } = graph;
  const matrices = PARAMETER_NAMES.map((name) => parameters[name]);
  const sizes = matrices.flatMap(({ values, dimensions }) => [values.length, dimensions]);
  yield Uint8Array.from(MAGIC, (letter) => letter.charCodeAt(0));
  yield uint32Bytes(
    LINK_MODEL_VERSION,
    (directed ? DIRECTED : 0) | (weights ? WEIGHTED : 0),
    sources.length,
    ...sizes,
    0,
  );
  for (const array of [weights, sources, targets, ...matrices.map(({ values }) => values)]) {
    if (array) yield* floatBytes(array);
  }
  yield new TextEncoder().encode(JSON.stringify({ ids, types, sides }));
}

export function writeLinkModel(model: LinkModelData, { signal }: ReadRun): Promise<Blob> {
  signal?.throwIfAborted();
  return toBlob(withChecksum(content(model)), signal);
}

/** Throws a `RangeError` or `SyntaxError` if the parts do not fit. */
function parse({ buffer, length }: Uint8Array): unknown {
  const [version, flags, edges, ...sizes] = new Uint32Array(buffer, MAGIC.length, HEADER_WORDS);
  if (version > LINK_MODEL_VERSION || flags > (DIRECTED | WEIGHTED)) throw new InputError(laterVersion(version), 0);
  let at = HEADER_BYTES;
  const next = <T extends ArrayBufferView>(
    kind: new (buffer: ArrayBufferLike, start: number, count: number) => T,
    count: number,
  ) => {
    const array = new kind(buffer, at, count);
    at += array.byteLength;
    return array;
  };
  const weights = flags & WEIGHTED ? next(Float64Array, edges) : undefined;
  const [sources, targets] = [next(Uint32Array, edges), next(Uint32Array, edges)];
  const matrices = PARAMETER_NAMES.map((name, i) => [
    name,
    { values: next(Float32Array, sizes[2 * i]), dimensions: sizes[2 * i + 1] },
  ]);
  const text = new TextDecoder("utf-8", { fatal: true }).decode(next(Uint8Array, length - CHECKSUM_BYTES - at));
  const { ids, types, sides } = JSON.parse(text);
  const graph = { ids: [...ids], types, sides, sources, targets, weights, directed: Boolean(flags & DIRECTED) };
  return { version, graph, parameters: Object.fromEntries(matrices) };
}

export function readLinkModel(call: string, input: unknown, run: ReadRun): Promise<LinkModelData> {
  return withSource(call, input, run, async (source) => {
    if (!startsWith(source.head, MAGIC.slice(0, 4))) {
      throw new InputError(
        "this is not a link model. Write one with exportLinkModel or node2vec links --save-model",
        0,
      );
    }
    const damaged = new InputError("the link model is cut short or damaged. Copy or export it again", 0);
    const bytes = await readAllBytes(source, run.signal);
    if (bytes.length < HEADER_BYTES || !(await runAsync(hasItsChecksum(bytes), run.signal))) throw damaged;
    try {
      return checkLinkModel(call, parse(bytes) as LinkModelData);
    } catch (error) {
      throw error instanceof InputError || error instanceof EmbeddingError ? error : damaged;
    }
  });
}
