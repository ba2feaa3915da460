/** Paths, where there is a file system. package.json's "#files" chooses between this file and files.ts. */
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { FileSystem, RawInput } from "./files.js";

const READ_BYTES = 1 << 20;

const pathOf = (location: string | URL) => (typeof location === "string" ? location : fileURLToPath(location));

async function openFile(location: string | URL): Promise<RawInput> {
  const path = pathOf(location);
  const file = await open(path);
  async function* chunks() {
    try {
      for (;;) {
        const { buffer, bytesRead } = await file.read(new Uint8Array(READ_BYTES), 0, READ_BYTES, null);
        if (bytesRead === 0) return;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await file.close();
    }
  }
  return { name: path, size: (await file.stat()).size, chunks: chunks() };
}

async function list(location: string | URL): Promise<string[] | undefined> {
  const names = await readdir(location).catch(() => undefined);
  return names?.map((name) => join(pathOf(location), name));
}

export const fileSystem: FileSystem | undefined = { open: openFile, list };
