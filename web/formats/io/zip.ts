/** Zip archives, which NumPy's .npz files and TU collections are. */
import {
  BlobReader,
  BlobWriter,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { messageOf } from "../../base/errors.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { yieldToEventLoop } from "../../base/scheduler.js";
import { checkExpansion } from "./gunzip.js";

/** The files whose paths match `wanted`, each checked against its checksum. */
export async function unzip(
  archive: Uint8Array,
  wanted: RegExp,
  signal?: AbortSignal,
): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const options = { useWebWorkers: false, checkCrc32: true, signal, onprogress: () => yieldToEventLoop(signal) };
  let total = 0;
  try {
    for await (const entry of new ZipReader(new Uint8ArrayReader(archive)).getEntriesGenerator()) {
      if (entry.directory || !wanted.test(entry.filename)) continue;
      total += entry.uncompressedSize;
      checkExpansion(archive.length, total);
      if (total > LIMITS.heldBytes) throw overLimit("the unpacked size in bytes", LIMITS.heldBytes, 0);
      files.set(entry.filename, await entry.getData(new Uint8ArrayWriter(), options));
    }
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`the zip archive is cut short or damaged (${messageOf(error)})`, 0);
  }
  return files;
}

/** Uncompressed, and with a fixed date, so that the same files give the same bytes. */
export async function zip(files: Record<string, Blob>, signal?: AbortSignal): Promise<Blob> {
  const lastModDate = new Date(1980, 0, 1);
  const writer = new ZipWriter(new BlobWriter(), {
    useWebWorkers: false,
    level: 0,
    lastModDate,
    extendedTimestamp: false,
  });
  for (const [name, content] of Object.entries(files)) {
    await writer.add(name, new BlobReader(content), { signal, onprogress: () => yieldToEventLoop(signal) });
  }
  return writer.close();
}
