/** The one engine that all jobs share: started on first use, used by one job at a time, and closed when idle. */
import { platform } from "#platform";
import { messageOf } from "../base/errors.js";
import { Engine } from "./engine.js";

const IDLE_MILLISECONDS = 1500;
/** How long jobs do without threads after those fail. It doubles with each failure in a row. */
const RETRY_MILLISECONDS = 10_000;

let engine: Engine | undefined;
let threadFailure: { reason: string; count: number; retryAt: number } | undefined;
let queueTail: Promise<unknown> = Promise.resolve();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Why jobs run on the single-threaded build, where they could have threads. */
export const whyNoThreads = () => threadFailure?.reason;

function pauseThreads(reason: string): void {
  const count = threadFailure?.count ?? 0;
  threadFailure = { reason, count: count + 1, retryAt: performance.now() + RETRY_MILLISECONDS * 2 ** count };
}

/** What a job asks of its engine. */
interface EngineRequirements {
  threads: number;
  full?: boolean;
}

async function engineFor({ threads, full = false }: EngineRequirements, build: Engine["build"]): Promise<Engine> {
  const enough = build === "threaded" ? threads : 1;
  const isOpen = engine?.closed === false && (engine.full || !full);
  if (engine && isOpen && engine.build === build && engine.threads >= enough) return engine;
  engine?.close();
  try {
    engine = await Engine.start({ build, full }, enough);
    return engine;
  } catch (error) {
    if (build !== "threaded") throw error;
    const fallback = await engineFor({ threads: 1, full }, "single-threaded");
    pauseThreads(`threads could not start (${messageOf((error as Error).cause ?? error)})`);
    return fallback;
  }
}

async function runHeld<T>(held: Engine, use: (engine: Engine) => Promise<T>): Promise<T> {
  clearTimeout(idleTimer);
  held.hold(true);
  try {
    return await use(held);
  } finally {
    held.hold(false);
    idleTimer = setTimeout(() => held.close(), held.idleMilliseconds ?? IDLE_MILLISECONDS);
    idleTimer.unref?.();
  }
}

async function runQueued<T>(
  requirements: EngineRequirements,
  signal: AbortSignal,
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  clearTimeout(idleTimer);
  const tryThreads = platform.canShareMemory() && performance.now() >= (threadFailure?.retryAt ?? 0);
  const first = await engineFor(requirements, tryThreads ? "threaded" : "single-threaded");
  if (first.build !== "threaded") return runHeld(first, use);
  try {
    const result = await runHeld(first, use);
    threadFailure = undefined;
    return result;
  } catch (error) {
    if (first.trap === undefined || signal.aborted) throw error;
    pauseThreads(`the threaded build crashed (${first.trap})`);
    return runHeld(await engineFor(requirements, "single-threaded"), use);
  }
}

/**
 * Calls `use` in its turn, with an engine that has the demanded threads if it can, unless `signal` aborts first. If the
 * threaded build traps, `use` is called again with the single-threaded one. JavaScript engines have had bugs in
 * shared memory (see worker/shared-memory.ts), and a probe can find only those that are known.
 */
export function withEngine<T>(
  requirements: EngineRequirements,
  signal: AbortSignal,
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  const queued = queueTail.then(() => runQueued(requirements, signal, use));
  queueTail = queued.then(
    () => {},
    () => {},
  );
  return queued;
}
