/** What the caller's thread and the worker say to each other. */
import type { MainModule } from "../../build/wasm/single-full.cjs";
import type { ErrorCode } from "../base/errors.js";
import type { Training } from "../model/embedding-data.js";
import type { Progress } from "../options/run.js";

export type Build = Training["build"];

/** A `full` module also has the jobs of bindings/full/. */
export interface Variant {
  build: Build;
  full: boolean;
}

/** The jobs that bindings/ registers, typed by the compiler's own declarations. */
export type JobName = Exclude<keyof MainModule, `_${string}`>;
export type JobArguments<Name extends JobName> = MainModule[Name] extends (host: never, ...rest: infer A) => unknown
  ? A
  : never;
export type JobResult<Name extends JobName> = ReturnType<MainModule[Name]>;

export interface Matrix {
  dimensions: number;
  values: Float32Array;
}

/** What a page watches to learn that its worker has ended. */
export type LivenessToken = { lock: string } | { url: string };

export interface StartSettings {
  module: WebAssembly.Module;
  /** Names the worker's lock, and the BroadcastChannel on which its threads report a crash straight to the caller. */
  name: string;
  /** Present for the threaded build only. */
  pool?: {
    /** Threads beside the worker's own. */
    size: number;
    /** What they run: the script's text in Node. A browser uses the worker's own URL. */
    script: string;
  };
}

export interface JobSettings {
  seed: number;
  threads: number;
  cores: number;
  /** How many snapshots to send, evenly spread. */
  snapshots: number;
  /** In shared memory. The job stops once it is not 0. */
  stop?: Int32Array;
}

/** Errors cross as data. A `fatal` one leaves the module unusable. */
export type JobFailure = { code: ErrorCode; message: string; fatal?: boolean };
/** `trap` is the message of a WebAssembly trap, which also leaves the module unusable. */
export type JobOutcome = { result: unknown } | { failure: JobFailure } | { trap: string };

export interface WorkerFunctions {
  start(settings: StartSettings): Promise<{ token: LivenessToken | undefined } | { problem: string }>;
  run(name: JobName, args: unknown[], settings: JobSettings): JobOutcome;
}

export interface CallerFunctions {
  progress(progress: Progress): void;
  snapshot(fraction: number, vectors: Matrix): void;
}

/** One end of the channel between the caller's thread and the worker. */
export interface Port {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  listen(listener: (message: unknown) => void): void;
}

/** The buffers of the typed arrays in a message. Senders own them all, so they are moved and not copied. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof ArrayBuffer ? [value.buffer] : [];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}
