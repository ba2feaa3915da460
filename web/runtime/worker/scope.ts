import type { LivenessToken, Port } from "../protocol.js";

/** All that differs between Node and browsers inside a worker. package.json's "#worker-scope" picks one. */
export interface WorkerScope extends Port {
  /** The worker's script also runs each of its threads. */
  isThread: boolean;
  /** What Emscripten should start threads from, given the script's text. */
  threadScript(script: string): string;
  /** What arrives when `value` is sent through a new channel. */
  sendToSelf<T>(value: T): Promise<T>;
  holdLivenessToken?(name: string): Promise<LivenessToken>;
  onCrash(listener: (cause: string) => void): void;
}
