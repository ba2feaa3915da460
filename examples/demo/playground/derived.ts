import type { Progress, RunOptions } from "node2vec-wasm";

export interface Outcome<T> {
  value?: T;
  error?: Error;
  /** Set while the work runs. */
  progress?: Progress;
}

export interface Context<T> extends Required<Pick<RunOptions, "signal" | "onProgress">> {
  /** Shows a part of the value before the rest is ready. */
  publish(value: T): void;
}

type Work<T> = (context: Context<T>) => Promise<T>;

/** A result that belongs to its inputs: asking with other inputs stops its work and forgets it. */
export class Derived<T> {
  static readonly running = new Set<Derived<unknown>>();
  /** Called whenever any outcome changes. Progress need not be shown at once. */
  static changed: (isProgress?: boolean) => void;
  outcome: Outcome<T> = {};
  #inputs: readonly unknown[] = [];
  #controller: AbortController | undefined;
  /** Whether the user may cancel it. The reading of a file ends only when the file is removed. */
  readonly isOptional: boolean;

  constructor({ isOptional = true } = {}) {
    this.isOptional = isOptional;
  }

  /** The outcome for `inputs`. Given `work`, it starts that unless it has been started for them. */
  of(inputs: readonly unknown[], work?: Work<T> | false): Outcome<T> {
    if (inputs.length !== this.#inputs.length || inputs.some((input, at) => input !== this.#inputs[at])) {
      this.cancel();
      [this.#inputs, this.outcome, this.#controller] = [inputs, {}, undefined];
    }
    if (work && !this.#controller) this.start(work);
    return this.outcome;
  }

  /** Works it out for the inputs that were last asked about. */
  async start(work: Work<T>): Promise<void> {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const set = (outcome: Outcome<T>, isProgress = false) => {
      if (signal.aborted) return;
      this.outcome = outcome;
      Derived.running[outcome.progress ? "add" : "delete"](this);
      Derived.changed(isProgress);
    };
    set({ progress: { phase: "starting", fraction: 0 } });
    const onProgress = (progress: Progress) => set({ ...this.outcome, progress }, true);
    try {
      set({ value: await work({ signal, onProgress, publish: (value) => set({ ...this.outcome, value }) }) });
    } catch (error) {
      set({ error: error as Error });
    }
  }

  /** Keeps what has been published. */
  cancel(): void {
    if (!Derived.running.delete(this)) return;
    this.#controller!.abort();
    this.outcome = { value: this.outcome.value };
    Derived.changed();
  }
}
