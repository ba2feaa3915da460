interface TaskRun<T> {
  inputs: readonly unknown[];
  controller: AbortController;
  result: Promise<T>;
  done?: { value: T };
}

/** One piece of work, which is kept, finished or not, for as long as its inputs stay the same objects. */
export class Task<T> {
  #run: TaskRun<T> | undefined;

  get value(): T | undefined {
    return this.#run?.done?.value;
  }

  get isRunning(): boolean {
    return this.#run !== undefined && !this.#run.done;
  }

  /** The value, if it was made from `inputs`. */
  valueFor(inputs: readonly unknown[]): T | undefined {
    return this.#has(inputs) ? this.value : undefined;
  }

  /** Starts `work` unless it has been started for `inputs`. Whoever waits for a run that is replaced gets the new one. */
  run(inputs: readonly unknown[], work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.#has(inputs)) return this.#run!.result;
    this.reset();
    const controller = new AbortController();
    const { signal } = controller;
    const run: TaskRun<T> = {
      inputs,
      controller,
      result: Promise.resolve()
        .then(async () => {
          signal.throwIfAborted();
          const value = await work(signal);
          signal.throwIfAborted();
          run.done = { value };
          return value;
        })
        .catch((error) => {
          if (this.#run === run) this.#run = undefined;
          if (this.#run) return this.#run.result;
          throw error;
        }),
    };
    this.#run = run;
    return run.result;
  }

  /** Ends unfinished work, and keeps a finished value. */
  stop(): void {
    if (this.isRunning) this.reset();
  }

  reset(): void {
    this.#run?.controller.abort();
    this.#run = undefined;
  }

  #has(inputs: readonly unknown[]): boolean {
    return this.#run?.inputs.every((input, at) => input === inputs[at]) ?? false;
  }
}

export const isAbort = (error: unknown) => error instanceof DOMException && error.name === "AbortError";
