/** Parquet, one row group at a time. */
import { type Compressors, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { EmbeddingError, messageOf } from "../../base/errors.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { inSlices, runAsync, yieldToEventLoop } from "../../base/scheduler.js";
import type { PlanOptions } from "../../tables/plan.js";
import type { ReaderFor } from "../../tables/read.js";
import { RecordReader } from "../../tables/records.js";
import { checkExpansion } from "../io/gunzip.js";

/** hyparquet has Snappy, which most files use. */
async function otherCodecs(): Promise<Compressors> {
  const { decompressBrotli, decompressGzip, decompressLz4, decompressLz4Raw, decompressZstd } = await import(
    "hyparquet-compressors"
  );
  const ZSTD = (input: Uint8Array, length: number) => decompressZstd(input, new Uint8Array(length));
  return { GZIP: decompressGzip, BROTLI: decompressBrotli, LZ4: decompressLz4, LZ4_RAW: decompressLz4Raw, ZSTD };
}

async function library<T>(call: () => T | Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof InputError || error instanceof EmbeddingError) throw error;
    throw new InputError(`the Parquet file is cut short or damaged (${messageOf(error)})`, 0);
  }
}

export async function readParquet<T>(bytes: Uint8Array, options: PlanOptions, readerFor: ReaderFor<T>): Promise<T> {
  const file = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length) as ArrayBuffer;
  const { metadata, names, chunks } = await library(() => {
    const metadata = parquetMetadata(file);
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    return {
      metadata,
      names,
      chunks: metadata.row_groups.map(({ columns }) => columns.map((column) => column.meta_data!)),
    };
  });
  const sum = (list: (typeof chunks)[number], size: "num_values" | "total_uncompressed_size") =>
    list.reduce((total, chunk) => total + Number(chunk?.[size] ?? 0), 0);
  // Runs of one value take next to no room, so each value counts as a byte.
  const size = Math.max(sum(chunks.flat(), "total_uncompressed_size"), sum(chunks.flat(), "num_values"));
  checkExpansion(bytes.length, size);
  if (size > LIMITS.bytes) throw overLimit("the size in bytes", LIMITS.bytes, 0);
  if (chunks.some((group) => sum(group, "num_values") > LIMITS.heldCells))
    throw overLimit("the number of values in a row group", LIMITS.heldCells, 0);
  const compressors = chunks.flat().every((chunk) => /^(UNCOMPRESSED|SNAPPY)$/.test(chunk?.codec))
    ? {}
    : await otherCodecs();

  // pandas stores an index that has no name under one of its own.
  const records = new RecordReader(
    "parquet",
    options,
    readerFor,
    names.map((name) => name.replace(/^__index_level_\d+__$/, "")),
  );
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    const onComplete = (read: unknown[][]) => {
      rows = read;
    };
    await yieldToEventLoop(options.signal);
    await library(() => parquetRead({ file, metadata, compressors, rowStart, rowEnd, onComplete }));
    const add = (start: number, end: number) => {
      for (let row = start; row < end; row++) records.add(rows[row], rowStart + row + 1);
    };
    await runAsync(inSlices(rows.length, add, 1 << 11), options.signal);
    rowStart = rowEnd;
  }
  return runAsync(records.finish(), options.signal);
}
