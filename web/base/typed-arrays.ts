/** Copies of typed arrays, made in slices so that a large one does not stall a page. */
import { type Coroutine, inSlices } from "./scheduler.js";

export type NumberArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The first `length` elements of `array`, in a buffer of their own. */
export function* copyArray<T extends NumberArray>(array: T, length = array.length): Coroutine<T> {
  const copy = new (array.constructor as new (length: number) => T)(length);
  yield* inSlices(length, (start, end) => copy.set(array.subarray(start, end), start), 1 << 19);
  return copy;
}

/** The elements of `parts`, end to end. */
export function* concatArrays<T extends NumberArray>(
  kind: new (length: number) => T,
  parts: readonly T[],
): Coroutine<T> {
  const whole = new kind(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
    yield;
  }
  return whole;
}
