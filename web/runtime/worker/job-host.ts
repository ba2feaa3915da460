import type { ErrorCode } from "../../base/errors.js";
import type { CallerFunctions, JobFailure, JobSettings, Matrix } from "../protocol.js";

const PROGRESS_MILLISECONDS = 50;

/** What a running C++ job sees of JavaScript. bindings/jobs.cpp reads these members by name. */
export class JobHost {
  readonly seed: number;
  readonly threads: number;
  readonly cores: number;
  readonly snapshots: number;
  failure: JobFailure | undefined;
  readonly #stop: Int32Array | undefined;
  readonly #caller: CallerFunctions;
  #latest: { phase: string; loss?: number } | undefined;
  #sent = { time: -Infinity, hundredths: -1 };
  #snapshotsSent = 0;

  constructor(settings: JobSettings, caller: CallerFunctions) {
    this.seed = settings.seed;
    this.threads = settings.threads;
    this.cores = settings.cores;
    this.snapshots = settings.snapshots;
    this.#stop = settings.stop;
    this.#caller = caller;
  }

  /** Reports each hundredth of the job, and more often if they come slowly. Returns whether to go on. */
  progress(phase: string, fraction: number, loss: number | undefined): boolean {
    this.#latest = { phase, loss };
    const now = { time: performance.now(), hundredths: Math.floor(100 * fraction) };
    if (
      fraction < 1 &&
      (now.hundredths > this.#sent.hundredths || now.time > this.#sent.time + PROGRESS_MILLISECONDS)
    ) {
      this.#sent = now;
      this.#caller.progress({ phase, fraction, loss });
    }
    return !this.#stop || Atomics.load(this.#stop, 0) === 0;
  }

  complete(): void {
    if (this.#latest) this.#caller.progress({ ...this.#latest, fraction: 1 });
  }

  snapshotDue(fraction: number): boolean {
    return fraction * this.snapshots >= this.#snapshotsSent;
  }

  snapshot(fraction: number, vectors: Matrix): void {
    this.#snapshotsSent = Math.floor(fraction * this.snapshots) + 1;
    this.#caller.snapshot(fraction, vectors);
  }

  fail(code: ErrorCode, message: string): void {
    this.failure = { code, message };
  }

  outOfMemory(): void {
    const message = "The job ran out of memory. Lower dimensions, or use a smaller graph.";
    this.failure = { code: "OUT_OF_MEMORY", message, fatal: true };
  }
}
