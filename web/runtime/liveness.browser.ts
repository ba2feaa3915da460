/**
 * A browser raises no event when it ends a worker, and a busy worker cannot answer a call. So the worker owns something
 * that ends with it: a Web Lock or, on a plain-HTTP page, which has no locks, a blob URL.
 */
import type { LivenessToken } from "./protocol.js";

const POLL_MILLISECONDS = 500;
/** One request may fail for other reasons, as when the user presses Stop. */
const MISSES = 3;

/** Run by the worker. */
export function holdLivenessToken(name: string): Promise<LivenessToken> {
  const locked = new Promise<LivenessToken>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve({ lock: name }))).catch(reject);
  });
  return locked.catch(() => ({ url: URL.createObjectURL(new Blob()) }));
}

/** Calls `ended` if the worker ends before `signal` aborts. */
export async function watchLiveness(lifeline: LivenessToken, signal: AbortSignal, ended: () => void): Promise<void> {
  if ("lock" in lifeline) return navigator.locks.request(lifeline.lock, { signal }, ended).catch(() => {});
  const isThere = () => fetch(lifeline.url).then(Boolean, () => false);
  // A Content-Security-Policy may forbid asking.
  if (!(await isThere())) return;
  for (let misses = 0; misses < MISSES; misses = (await isThere()) ? 0 : misses + 1) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (signal.aborted) return;
  }
  ended();
}
