import * as v from "valibot";
import { callback, custom, integer, type OptionsOf, unlisted } from "./schema.js";

/** What `onProgress` is given. */
export interface Progress {
  /** What is being done, such as "reading" or "training". */
  phase: string;
  /** The fraction of the work that is done, from 0 to 1. */
  fraction: number;
  /** The recent mean loss per training pair, in phases that have a loss. */
  loss?: number;
}

export const MAX_THREADS = 128;

/** The options of a call that makes random choices on several threads. Other asynchronous calls take some of them. */
export const runEntries = {
  seed: v.optional(
    integer({
      min: 0,
      max: Number.MAX_SAFE_INTEGER,
      aliases: ["random_state"],
      help: `The seed of every random choice. The same input, options and seed give the same bytes on any machine and
        with any number of threads.`,
    }),
    1,
  ),
  threads: v.optional(
    integer({
      min: 0,
      max: 4096,
      aliases: ["workers"],
      help: `The number of threads, where 0 means one per core. At most ${MAX_THREADS} are started, and the result
        does not depend on how many. By default, it uses as many cores as the job has work for.`,
    }),
  ),
  signal: v.optional(
    custom<AbortSignal>(
      (value) => value instanceof AbortSignal,
      "an AbortSignal",
      "Aborting this signal stops the work, and the call rejects with the signal's reason.",
    ),
  ),
  onProgress: v.optional(
    callback<(progress: Progress) => void>(
      `It is called several times per second with the current phase and the fraction that is done. If it throws, the
        work stops and the call rejects.`,
    ),
  ),
};

const { seed, threads, signal, onProgress } = runEntries;
export const progressEntries = { signal, onProgress };
/** One `RunOptions` object can be shared by all the steps of a program, so the readers and writers let these pass. */
export const unusedRunEntries = unlisted({ seed, threads });

export const progressSchema = v.strictObject(progressEntries);
export type ProgressOptions = OptionsOf<typeof progressSchema>;

export const runSchema = v.strictObject(runEntries);
export type RunOptions = OptionsOf<typeof runSchema>;
export type ResolvedRunOptions = v.InferOutput<typeof runSchema>;
