import { renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Hidden files that take their targets' places once complete, and are removed if the process is stopped first. */
export class AtomicFiles {
  readonly #targets = new Map<string, string>();

  /** The path at which to write what is meant for `target`. */
  add(target: string): string {
    if (this.#targets.size === 0) {
      process.on("exit", this.discard);
      for (const signal of SIGNALS) process.on(signal, this.#stop);
    }
    // Not the process id, which in a container would be that of the killed run that left a file behind.
    const mark = Math.random().toString(36).slice(2);
    const temporary = join(dirname(target), `.${basename(target).slice(0, 50)}.${mark}.part`);
    this.#targets.set(temporary, target);
    return temporary;
  }

  /** Synchronous, so that Ctrl-C cannot come between two files. */
  commit(): void {
    for (const [temporary, target] of this.#targets) renameSync(temporary, target);
  }

  readonly discard = (): void => {
    for (const temporary of this.#targets.keys()) rmSync(temporary, { force: true });
    process.off("exit", this.discard);
    for (const signal of SIGNALS) process.off(signal, this.#stop);
  };

  readonly #stop = (signal: NodeJS.Signals): void => {
    this.discard();
    process.kill(process.pid, signal);
  };
}
