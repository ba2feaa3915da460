import type { LivenessToken, Port } from "./protocol.js";

export interface WorkerCode {
  script: string;
  scriptFile: (() => URL) | undefined;
}

export interface WorkerHandle extends Port {
  /** Whether the worker keeps the process alive. */
  hold(busy: boolean): void;
  /** Counts the worker as dead once it has let go of `token`. */
  watch?(token: LivenessToken): void;
  terminate(): void;
}

/** Starts a worker, and calls `died` if it fails to load or ends by itself. */
export type Launcher = (died: (cause: string) => void) => WorkerHandle;

/** All that differs between Node and browsers on the caller's thread. package.json's "#platform" picks one. */
export interface Platform {
  cores(): number;
  canShareMemory(): boolean;
  /** Undoes gzip and base64. */
  unpack(packed: string): Promise<Uint8Array<ArrayBuffer>>;
  /** The ways to start `code`, best first. */
  launchers(code: WorkerCode): Launcher[];
  /** What to do if no worker starts. */
  workerHint: string;
  /** What to do if the WebAssembly cannot be compiled or instantiated. */
  instanceHint: string;
}
