import { nextTask } from "#next-task";

/**
 * Long work on the caller's thread, written once as a generator that yields every few milliseconds.
 * Synchronous calls run it with `runSync`, and asynchronous ones with `runAsync`, which keeps a page responsive.
 */
export type Coroutine<T> = Generator<void, T, void>;

const ITEMS_PER_SLICE = 1 << 15;
/** Browsers may run two such tasks before a timer or a frame. */
const TASK_MILLISECONDS = 6;

/** Calls `body` on consecutive ranges of `[0, count)`, yielding between them. */
export function* inSlices(
  count: number,
  body: (start: number, end: number) => void,
  size = ITEMS_PER_SLICE,
): Coroutine<void> {
  for (let start = 0; start < count; start += size) {
    body(start, Math.min(count, start + size));
    yield;
  }
}

/** A coroutine whose result is already known. */
export function* immediate<T>(result: T): Coroutine<T> {
  yield;
  return result;
}

export function runSync<T>(coroutine: Coroutine<T>): T {
  for (;;) {
    const step = coroutine.next();
    if (step.done) return step.value;
  }
}

let taskStarted = 0;

/** Lets the event loop run if it has waited long enough, then throws if `signal` has been aborted. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  if (performance.now() - taskStarted > TASK_MILLISECONDS) {
    await nextTask();
    taskStarted = performance.now();
  }
  signal?.throwIfAborted();
}

export async function runAsync<T>(coroutine: Coroutine<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    const step = coroutine.next();
    if (step.done) return step.value;
    await yieldToEventLoop(signal);
  }
}
