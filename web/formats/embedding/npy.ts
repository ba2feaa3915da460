/** NumPy's .npy format (NEP 1), for a matrix of floats or a list of ids. */

import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import type { EmbeddingData } from "../../model/embedding-data.js";
import { startsWith } from "../io/text.js";
import { type Chunks, floatBytes, inBatches } from "./chunks.js";
import { checkDimensions, type StoredEmbedding } from "./vectors.js";

const MAGIC = "\x93NUMPY";
const ALIGNMENT = 64;
const INTEGER_READERS: Record<string, `get${"Int32" | "Uint32" | "BigInt64" | "BigUint64"}`> = {
  i4: "getInt32",
  u4: "getUint32",
  i8: "getBigInt64",
  u8: "getBigUint64",
};

function header(type: string, shape: string): Uint8Array {
  const dictionary = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape}), }`;
  const length = Math.ceil((dictionary.length + 11) / ALIGNMENT) * ALIGNMENT - 10;
  const text = `${MAGIC}\x01\0${String.fromCharCode(length & 255, length >> 8)}${dictionary.padEnd(length - 1)}\n`;
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function* npyVectors({ ids, vectors, dimensions }: EmbeddingData): Chunks {
  yield header("<f4", `${ids.length}, ${dimensions}`);
  yield* floatBytes(vectors);
}

/** As fixed-width UTF-32, which NumPy loads without unpickling anything. */
export function* npyIds(ids: readonly string[]): Chunks {
  const width = ids.reduce((longest, id) => Math.max(longest, id.length), 1);
  yield header(`<U${width}`, `${ids.length},`);
  yield* inBatches(ids, (batch) => {
    const points = new Uint32Array(batch.length * width);
    for (const [row, id] of batch.entries())
      points.set(
        Array.from(id, (character) => character.codePointAt(0)!),
        row * width,
      );
    return new Uint8Array(points.buffer);
  });
}

interface NpyArray {
  /** Without the byte order, such as "f4". */
  type: string;
  isLittleEndian: boolean;
  isColumnMajor: boolean;
  shape: number[];
  data: DataView;
}

export function parseNpy(bytes: Uint8Array): NpyArray {
  const cutShort = new InputError("the NumPy array is cut short or damaged", 0);
  if (bytes.length < 12 || !startsWith(bytes, MAGIC)) throw cutShort;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = bytes[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  const text = String.fromCharCode(...bytes.subarray(10, Math.min(start, 1000)));
  const [, order, kind, size] = /'descr': *'([<>|=])(\w)(\d*)'/.exec(text) ?? [];
  const shape = /'shape': *\(([\d, L]*)\)/.exec(text)?.[1].match(/\d+/g)?.map(Number);
  if (kind === "O")
    throw new InputError("the array holds pickled Python objects, which are never loaded. Save it with astype(str)", 0);
  const length = shape?.reduce((product, side) => product * side, Number(size) * (kind === "U" ? 4 : 1));
  if (!shape || !Number(size) || start + length! !== bytes.length) throw cutShort;
  const data = new DataView(bytes.buffer, bytes.byteOffset + start, length);
  return {
    type: kind + size,
    isLittleEndian: order !== ">",
    isColumnMajor: /'fortran_order': *True/.test(text),
    shape,
    data,
  };
}

export function* readVectors({
  type,
  isLittleEndian,
  isColumnMajor,
  shape,
  data,
}: NpyArray): Coroutine<StoredEmbedding> {
  if (shape.length !== 2 || !["f4", "f8"].includes(type)) {
    throw new InputError(
      `expected a matrix of float32 or float64, not an array of ${show(type)} shaped (${shape}). Save it with astype("float32")`,
      0,
    );
  }
  const [rows, dimensions] = [shape[0], checkDimensions(shape[1])];
  const vectors = new Float32Array(rows * dimensions);
  yield* inSlices(vectors.length, (start, end) => {
    for (let at = start; at < end; at++) {
      const from = isColumnMajor ? (at % dimensions) * rows + Math.floor(at / dimensions) : at;
      vectors[at] =
        type === "f4" ? data.getFloat32(4 * from, isLittleEndian) : data.getFloat64(8 * from, isLittleEndian);
    }
  });
  return { vectors, dimensions };
}

function* readIds({ type, isLittleEndian, shape, data }: NpyArray): Coroutine<string[]> {
  if (shape.length !== 1 || !/^(U\d+|[iu][48])$/.test(type))
    throw new InputError("expected the ids as a list of strings or integers. Save them with astype(str)", 0);
  const size = data.byteLength / shape[0];
  const idAt = (start: number) => {
    if (Object.hasOwn(INTEGER_READERS, type)) return String(data[INTEGER_READERS[type]](start, isLittleEndian));
    let id = "";
    for (let at = start; at < start + size; at += 4) {
      const point = data.getUint32(at, isLittleEndian);
      if (point === 0) break;
      if (point > 0x10ffff) throw new InputError("an id is not Unicode text", 0);
      id += String.fromCodePoint(point);
    }
    return id;
  };
  const ids: string[] = [];
  yield* inSlices(
    shape[0],
    (start, end) => {
      for (let row = start; row < end; row++) ids.push(idAt(row * size));
    },
    1 << 12,
  );
  return ids;
}

/** An .npz file's matrix and list of ids, whatever they are called. PecanPy calls them data and IDs. */
export function* readNpz(files: Map<string, Uint8Array>): Coroutine<StoredEmbedding> {
  if (files.has("indptr.npy"))
    throw new InputError("this holds a sparse matrix, such as a PecanPy graph, not an embedding", 0);
  const arrays = [...files.values()].map(parseNpy);
  const [matrices, lists] = [2, 1].map((axes) => arrays.filter(({ shape }) => shape.length === axes));
  if (matrices.length !== 1 || lists.length > 1) {
    throw new InputError(`expected one matrix and one list of ids, not ${matrices.length} and ${lists.length}`, 0);
  }
  return { ...(yield* readVectors(matrices[0])), ids: lists[0] && (yield* readIds(lists[0])) };
}
