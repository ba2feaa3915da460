/** The files that commands write. Each appears whole or not at all. */
import {
  accessSync,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { EmbeddingError, messageOf } from "../base/errors.js";
import type { Chunk } from "../formats/embedding/chunks.js";
import { AtomicFiles } from "./atomic-files.js";

export type FileContent = Blob | Iterable<Chunk> | AsyncIterable<Chunk>;
type ByteChunks = AsyncIterable<string | Uint8Array>;

const [STDIN, STDOUT] = [0, 1];
/** The folders whose entries stand for this process's open files. */
const DESCRIPTOR_FOLDER = new RegExp(`^/(dev|proc/${process.pid}(/task/\\d+)?)/fd$`);
const inputs = new Set<string>();

/** Marks `path` as an input, which `checkOutput` will not let a command overwrite. */
export function protectInput(path: string): void {
  inputs.add(path);
}

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

function unwritable(path: string, cause: unknown): EmbeddingError {
  const reasons: Record<string, string> = {
    ENOENT: "its folder does not exist",
    ENOTDIR: "its folder does not exist",
    EACCES: "permission is denied",
    EROFS: "the disk is read-only",
    EBADF: "it is not open for writing",
    ENOSPC: "the disk is full",
    EDQUOT: "the disk quota is used up",
    EFBIG: "it is larger than a file may be here",
  };
  const reason = reasons[(cause as { code?: string }).code ?? ""] ?? messageOf(cause);
  return new EmbeddingError("IO_ERROR", `Cannot write ${path === "-" ? "to standard output" : path}: ${reason}.`, {
    cause,
  });
}

/**
 * Where `path` leads, even if that file does not exist yet. A name for an open file, such as /dev/stdout or /dev/fd/3,
 * gives its descriptor: the caller has already chosen whether to append to that file or to empty it.
 */
function destinationOf(path: string): string | number {
  if (path === "-") return STDOUT;
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return path;
  const folder = realpathSync(dirname(path));
  if (DESCRIPTOR_FOLDER.test(folder)) return Number(basename(path));
  return entry.isSymbolicLink() ? destinationOf(resolve(folder, readlinkSync(path))) : path;
}

function isInput({ ino, dev }: Stats): boolean {
  const files = [...inputs].map((path) => (path === "-" ? fstatSync(STDIN) : statOf(path)));
  return files.some((input) => input?.ino === ino && input.dev === dev);
}

/** Throws now what writing to `path` would throw after the work. */
export function checkOutput(path: string): void {
  if (path === "-") return;
  try {
    const existing = statOf(path);
    if (existing?.isDirectory() || /(^|\/)$/.test(path)) throw new Error("it is a folder. Name a file");
    if (existing?.isFile() && isInput(existing)) throw new Error("it is the input file. Choose another name");
    const destination = destinationOf(path);
    if (typeof destination === "number") return;
    if (existing) accessSync(path, constants.W_OK);
    if (existing && !existing.isFile()) return;
    accessSync(dirname(destination), constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

async function writeStdout(chunks: ByteChunks): Promise<void> {
  const { pipeline } = await import("node:stream/promises");
  await pipeline(copied(chunks), process.stdout, { end: false }).catch((error) => {
    if (error.code !== "EPIPE") throw error;
  });
}

/** Gives `file` the owner, group and permissions of the one that it replaces, as far as this user may. */
async function inheritAccess(file: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  // Only root may give a file away, and others only to a group of their own.
  await file.chown(uid, gid).catch(() => file.chown(-1, gid).catch(() => {}));
  // The mode given to `open` is narrowed by the umask.
  if ((await file.stat()).mode !== mode) await file.chmod(mode);
}

async function writeTo(path: string, flags: string, chunks: ByteChunks, replaced?: Stats): Promise<void> {
  const file = await open(path, flags, replaced?.mode);
  try {
    if (replaced) await inheritAccess(file, replaced);
    for await (const chunk of chunks) await file.writeFile(chunk);
  } finally {
    await file.close();
  }
}

async function* unwrapped(content: FileContent): ByteChunks {
  for await (const chunk of content instanceof Blob ? [content] : content) {
    if (typeof chunk === "string" || chunk instanceof Uint8Array) yield chunk;
    else yield* chunk.stream();
  }
}

/** For streams, which hold on to a chunk after asking for the next. */
async function* copied(chunks: ByteChunks): ByteChunks {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

async function* gzipped(chunks: ByteChunks): ByteChunks {
  const [{ pipeline }, { createGzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  // A failure reaches the caller through the stream that is read here.
  yield* pipeline(copied(chunks), createGzip(), () => {});
}

/** `-` is standard output, devices and pipes are written to directly, and a name that ends in .gz is compressed. */
async function write(path: string, content: FileContent, atomicFiles: AtomicFiles): Promise<void> {
  const chunks = /\.gz$/i.test(path) ? gzipped(unwrapped(content)) : unwrapped(content);
  const destination = destinationOf(path);
  const existing = typeof destination === "number" ? fstatSync(destination) : statOf(path);
  if (existing && !existing.isFile()) return destination === STDOUT ? writeStdout(chunks) : writeTo(path, "w", chunks);
  if (typeof destination === "string") return writeTo(atomicFiles.add(destination), "wx", chunks, existing);
  // Not `process.stdout`, which does not notice when a full disk takes only part of a chunk.
  for await (const chunk of chunks) writeFileSync(destination, chunk);
}

/** No earlier file is replaced until all of `files` have been written. */
export async function writeAllAtomically(files: ReadonlyMap<string, FileContent>): Promise<void> {
  for (const path of files.keys()) checkOutput(path);
  const atomicFiles = new AtomicFiles();
  try {
    for (const [path, content] of files) await write(path, content, atomicFiles);
    atomicFiles.commit();
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? unwritable([...files.keys()].join(" and "), error) : error;
  } finally {
    atomicFiles.discard();
  }
}

export function writeAtomically(path: string, content: FileContent): Promise<void> {
  return writeAllAtomically(new Map([[path, content]]));
}
