import { platform } from "#platform";
import { EmbeddingError } from "../base/errors.js";
import { type Coroutine, runAsync } from "../base/scheduler.js";
import { copyArray, type NumberArray } from "../base/typed-arrays.js";
import { MAX_THREADS, type RunOptions } from "../options/run.js";
import { THREAD_START_SECONDS, THREAD_WAKE_SECONDS, worthwhileThreads } from "./cost.js";
import type { Engine } from "./engine.js";
import { whyNoThreads, withEngine } from "./engine-queue.js";
import type { Build, JobArguments, JobName, JobResult, Matrix } from "./protocol.js";

/** How long a job may take to notice that it was stopped, before its worker is ended. */
const STOP_MILLISECONDS = 500;

export interface Job<Name extends JobName> {
  name: Name;
  args: JobArguments<Name>;
  /** Its time on one thread, from `secondsFor`, which sets the default number of threads. 0 for a quick job. */
  seconds: number;
  snapshots?: { count: number; receive(fraction: number, vectors: Matrix): void };
  /** Whether it is one of bindings/full/, which only the larger module has. */
  full?: boolean;
  /** Identifies the state that the job leaves in the worker, which replaces any earlier job's. */
  keeps?: object;
  /** A job to run first, unless the worker still has what that one `keeps`. */
  needs?: Job<JobName>;
  /** How long the worker waits for another job after this one, if longer than usual. */
  idleMilliseconds?: number;
}

export interface JobRun<Result> {
  result: Result;
  build: Build;
  threads: number;
  /** Why it had fewer threads than it wanted, if a failure is the cause. */
  warnings: string[];
}

function threadsFor(seconds: number, asked: number | undefined, threadSeconds = THREAD_START_SECONDS): number {
  const worthwhile = worthwhileThreads(seconds, threadSeconds);
  const wanted = asked === undefined ? Math.min(platform.cores(), worthwhile) : asked || platform.cores();
  return Math.min(wanted, MAX_THREADS);
}

/** Starts the worker for a job that is coming, so that its start overlaps the caller's own work. */
export function expectJob(seconds: number, threads: number | undefined): void {
  withEngine({ threads: threadsFor(seconds, threads) }, new AbortController().signal, async () => {}).catch(() => {});
}

/** The worker is given copies, so the caller's buffers are never detached. */
function* copyArrays(value: unknown): Coroutine<unknown> {
  if (ArrayBuffer.isView(value)) return yield* copyArray(value as NumberArray);
  if (typeof value !== "object" || value === null) return value;
  const copy = (Array.isArray(value) ? [] : {}) as Record<string, unknown>;
  for (const [key, item] of Object.entries(value)) copy[key] = yield* copyArrays(item);
  return copy;
}

async function runOn<Name extends JobName>(
  engine: Engine,
  job: Job<Name>,
  settings: { seed: number; threads: number },
  signal: AbortSignal,
): Promise<JobResult<Name>> {
  if (job.needs && engine.kept !== job.needs.keeps) await runOn(engine, job.needs, settings, signal);
  if (job.keeps) engine.kept = undefined;
  engine.idleMilliseconds = job.idleMilliseconds;
  const args = (await runAsync(copyArrays(job.args), signal)) as unknown[];
  signal.throwIfAborted();

  const stop = engine.build === "threaded" ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener("abort", () => {
    if (!stop) return engine.close();
    Atomics.store(stop, 0, 1);
    timer = setTimeout(() => engine.close(), STOP_MILLISECONDS);
  });
  const outcome = await engine.rpc
    .run(job.name, args, { ...settings, cores: platform.cores(), snapshots: job.snapshots?.count ?? 0, stop })
    .finally(() => clearTimeout(timer));
  if ("result" in outcome) {
    engine.kept = job.keeps ?? engine.kept;
    return outcome.result as JobResult<Name>;
  }
  if ("trap" in outcome) throw engine.crash(outcome.trap);
  if (outcome.failure.fatal) engine.close();
  throw new EmbeddingError(outcome.failure.code, outcome.failure.message);
}

/**
 * Runs a function of bindings/ in the worker, after any jobs that were started earlier. An abort, or an exception from
 * one of the caller's callbacks, rejects at once and stops the work.
 */
export function runJob<Name extends JobName>(job: Job<Name>, run: RunOptions): Promise<JobRun<JobResult<Name>>> {
  // A job that makes no random choice is given no seed.
  const { signal, onProgress, seed = 0 } = run;
  const controller = new AbortController();
  const forwardAbort = () => controller.abort(signal?.reason);
  const guarded = (callback: () => void) => {
    try {
      if (!controller.signal.aborted) callback();
    } catch (error) {
      controller.abort(error);
    }
  };

  return new Promise<JobRun<JobResult<Name>>>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", forwardAbort);
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));

    const wanted = threadsFor(job.seconds, run.threads);
    // A job that is run again after a trap stays silent until it has caught up.
    const reached = { progress: -1, snapshot: -1 };
    withEngine({ threads: wanted, full: job.full }, controller.signal, async (engine) => {
      const earlier = { ...reached };
      const notify = (kind: keyof typeof reached, fraction: number, callback: () => void) => {
        if (fraction <= earlier[kind]) return;
        reached[kind] = fraction;
        guarded(callback);
      };
      const threads = Math.min(threadsFor(job.seconds, run.threads, THREAD_WAKE_SECONDS), engine.threads);
      engine.listener = {
        progress: (progress) => notify("progress", progress.fraction, () => onProgress?.(progress)),
        snapshot: (fraction, vectors) => notify("snapshot", fraction, () => job.snapshots?.receive(fraction, vectors)),
      };
      const { build } = engine;
      const reason = build === "single-threaded" && wanted > 1 && whyNoThreads();
      const warnings = reason ? [`It ran on one thread, because ${reason}. Later jobs try threads again.`] : [];
      try {
        return { result: await runOn(engine, job, { seed, threads }, controller.signal), build, threads, warnings };
      } finally {
        engine.listener = undefined;
      }
    }).then(resolve, reject);
  }).finally(() => signal?.removeEventListener("abort", forwardAbort));
}
