import type { ResolvedRunOptions } from "../options/run.js";

/** The run options for one step of a call, whose progress covers `from` to `to` of the whole. */
export function progressRange(
  { seed, threads, signal, onProgress }: ResolvedRunOptions,
  from = 0,
  to = 1,
): ResolvedRunOptions {
  return {
    seed,
    threads,
    signal,
    onProgress: (progress) =>
      onProgress?.({ ...progress, fraction: Math.min(to, from + (to - from) * progress.fraction) }),
  };
}
