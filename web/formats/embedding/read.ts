/** Recognises an embedding's format by its content, and loads the reader for it. */

import { toId } from "../../base/ids.js";
import { InputError } from "../../base/input-error.js";
import { runAsync } from "../../base/scheduler.js";
import { Embedding } from "../../model/embedding.js";
import type { ReadEmbeddingOptions } from "../../options/files.js";
import { readAllBytes, type Source, withSource } from "../io/source.js";
import { type Head, readText, startsWith } from "../io/text.js";
import { containerOf, isJsonLines } from "../table/containers.js";
import { readTable } from "../table/read.js";
import { embeddingFiles } from "./file-names.js";
import { isBinary, readBinary } from "./read-binary.js";
import { embeddingFromJson } from "./read-json.js";
import { idListParser, vectorsReader } from "./read-table.js";
import { checkStoredEmbedding, type StoredEmbedding } from "./vectors.js";

const CALL = "readEmbedding";

async function jsonParserFor(head: Head) {
  if (!/^\s*(\{\s*"|\[\s*\[)/.test(head.text) || isJsonLines(head.text)) return undefined;
  return (await import("../io/json.js")).jsonParser(embeddingFromJson);
}

async function readStored(source: Source, options: ReadEmbeddingOptions): Promise<StoredEmbedding> {
  const { signal } = options;
  const bytes = () => readAllBytes(source, signal);
  if (startsWith(source.head, "\x89N2V")) return runAsync((await import("./n2v.js")).readN2v(await bytes()), signal);
  if (startsWith(source.head, "\x93NUMPY")) {
    const { parseNpy, readVectors } = await import("./npy.js");
    return runAsync(readVectors(parseNpy(await bytes())), signal);
  }
  const table = { ...options, kind: "vectors", comments: false, hasIds: options.ids !== undefined } as const;
  if (containerOf(source)) return readTable(source, table, vectorsReader);
  if (startsWith(source.head, "PK\x03\x04")) {
    const [{ readNpz }, { unzip }] = await Promise.all([import("./npy.js"), import("../io/zip.js")]);
    return runAsync(readNpz(await unzip(await bytes(), /\.npy$/, signal)), signal);
  }
  if (isBinary(source.head, source.extension)) return runAsync(readBinary(await bytes(), options.encoding), signal);
  return readTable(source, table, vectorsReader, jsonParserFor);
}

async function readSeparateIds(input: unknown, { ids, signal, encoding }: ReadEmbeddingOptions) {
  if (Array.isArray(ids)) return { ids: ids.map((id) => toId(id, `${CALL}, ids`)) };
  const file =
    ids ?? (typeof input === "string" || input instanceof URL ? embeddingFiles(String(input))[1]?.path : undefined);
  if (file === undefined) throw new InputError("it holds vectors but no ids. Pass them as ids: a file or an array", 0);
  return withSource(CALL, file, { signal }, (source) => readText(source, { signal, encoding }, idListParser));
}

export function readEmbedding(input: unknown, options: ReadEmbeddingOptions): Promise<Embedding> {
  return withSource(CALL, input, options, async (source) => {
    const stored = await readStored(source, options);
    if (stored.ids && options.ids !== undefined)
      throw new InputError("it has ids of its own. Leave out ids", 0, "INVALID_OPTION");
    const { ids, ...rest } = stored.ids ? stored : { ...stored, ...(await readSeparateIds(input, options)) };
    return new Embedding(await runAsync(checkStoredEmbedding({ ...rest, ids: ids! }), options.signal));
  });
}
