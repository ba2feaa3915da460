/**
 * Long work on the caller's thread is written once, as a generator that yields every few milliseconds.
 * Synchronous calls `finish` it; asynchronous calls `pace` it so that a page stays responsive.
 */
export type Steps<T> = Generator<void, T, void>;

const ITEMS_PER_SLICE = 1 << 15;
/** Browsers may run two such tasks before a timer or a frame. */
const TASK_MILLISECONDS = 6;

/** Calls `body` on consecutive ranges of `[0, count)`, yielding between them. */
export function* inSlices(
  count: number,
  body: (start: number, end: number) => void,
  size = ITEMS_PER_SLICE,
): Steps<void> {
  for (let start = 0; start < count; start += size) {
    body(start, Math.min(count, start + size));
    yield;
  }
}

export type NumberArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The first `length` elements of `array`, in a buffer of their own. */
export function* copyOf<T extends NumberArray>(array: T, length = array.length): Steps<T> {
  const copy = new (array.constructor as new (length: number) => T)(length);
  yield* inSlices(length, (start, end) => copy.set(array.subarray(start, end), start), 1 << 19);
  return copy;
}

/** Work that is already done. */
export function* done<T>(result: T): Steps<T> {
  yield;
  return result;
}

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A message, unlike a timer, is not slowed in background tabs. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

let taskStarted = 0;

/** Lets the event loop run if it has waited long enough, then throws if `signal` has been aborted. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() - taskStarted > TASK_MILLISECONDS) {
    await nextTask();
    taskStarted = performance.now();
  }
  signal?.throwIfAborted();
}

export async function pace<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await breathe(signal);
  }
}

/** The elements of `parts`, end to end. */
export function* joined<T extends NumberArray>(kind: new (length: number) => T, parts: readonly T[]): Steps<T> {
  const whole = new kind(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
    yield;
  }
  return whole;
}

/** Takes text in pieces that may end anywhere. Both methods throw `Fault`s. */
export interface TextParser<T> {
  /** The line reached, from 1. */
  line(): number;
  write(text: string): void;
  end(): Steps<T>;
}
