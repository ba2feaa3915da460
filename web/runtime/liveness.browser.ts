/**
 * A browser raises no event when it ends a worker, and a busy worker cannot answer a call. So the worker owns a token
 * that ends with it. That is a Web Lock, except on plain-HTTP pages (a phone that opens a development server, an
 * intranet) and in sandboxed frames, which have no locks. Only there is it a blob URL, which the page has to poll.
 * Without it, a job whose worker has ended would never settle.
 */
import type { LivenessToken } from "./protocol.js";

const POLL_MILLISECONDS = 500;
/** Failures in a row that count as an end. One alone may have another cause, as when the user presses Stop. */
const MISSES = 3;

/** Run by the worker. */
export function holdLivenessToken(name: string): Promise<LivenessToken> {
  const locked = new Promise<LivenessToken>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve({ lock: name }))).catch(reject);
  });
  return locked.catch(() => ({ url: URL.createObjectURL(new Blob()) }));
}

/** Calls `ended` if the worker ends before `signal` aborts. */
export async function watchLiveness(token: LivenessToken, signal: AbortSignal, ended: () => void): Promise<void> {
  if ("lock" in token) return navigator.locks.request(token.lock, { signal }, ended).catch(() => {});
  const isThere = () => fetch(token.url).then(Boolean, () => false);
  // A Content-Security-Policy may forbid fetching blobs, and then nothing can be watched.
  if (!(await isThere())) return;
  for (let misses = 0; misses < MISSES; misses = (await isThere()) ? 0 : misses + 1) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (signal.aborted) return;
  }
  ended();
}
