import { type BirpcReturn, createBirpc } from "birpc";
import { platform } from "#platform";
import { EmbeddingError, messageOf } from "../base/errors.js";
import { load } from "./compile.js";
import type { Launcher, WorkerHandle } from "./platform.js";
import { type Build, buffersIn, type CallerFunctions, type Variant, type WorkerFunctions } from "./protocol.js";

const START_MILLISECONDS = 10_000;
const START_MILLISECONDS_PER_THREAD = 250;

/** One worker with one WebAssembly instance, which runs one job at a time. */
export class Engine {
  /** Receives the running job's progress and snapshots. */
  listener: CallerFunctions | undefined;
  /** The message of the WebAssembly trap, if there was one on any thread. */
  trap: string | undefined;
  /** Identifies the state, such as a link model, that a job has left in the worker for later jobs. */
  kept: object | undefined;
  /** How long to stay open when idle, if the last job asked for longer than the default. */
  idleMilliseconds: number | undefined;
  readonly #rpc: BirpcReturn<WorkerFunctions, CallerFunctions>;
  readonly #worker: WorkerHandle;
  readonly #name = `node2vec-wasm ${Math.random()}`;
  readonly #crashChannel: BroadcastChannel | undefined;
  #closeReason: EmbeddingError | undefined;

  private constructor(
    readonly build: Build,
    readonly full: boolean,
    /** The most threads that a job can use. */
    readonly threads: number,
    launch: Launcher,
  ) {
    this.#worker = launch((cause) => this.close(cause));
    this.#rpc = createBirpc<WorkerFunctions, CallerFunctions>(
      {
        progress: (progress) => this.listener?.progress(progress),
        snapshot: (fraction, vectors) => this.listener?.snapshot(fraction, vectors),
      },
      { post: (message) => this.#worker.post(message, buffersIn(message)), on: this.#worker.listen, timeout: -1 },
    );
    if (build === "threaded") {
      this.#crashChannel = new BroadcastChannel(this.#name);
      this.#crashChannel.onmessage = (event) => this.crash(event.data);
      (this.#crashChannel as { unref?(): void }).unref?.();
    }
  }

  /** Tries each way of starting a worker, and throws `UNSUPPORTED_ENVIRONMENT` if none works in time. */
  static async start({ build, full }: Variant, threads: number): Promise<Engine> {
    const { compile, ...code } = await load({ build, full });
    let failure: { summary: string; cause: unknown } | undefined;
    for (const launch of platform.launchers(code)) {
      let engine: Engine | undefined;
      const timeout = START_MILLISECONDS + threads * START_MILLISECONDS_PER_THREAD;
      const timer = setTimeout(() => engine?.close("it did not answer in time"), timeout);
      try {
        engine = new Engine(build, full, threads, launch);
        const pool = build === "threaded" ? { size: threads - 1, script: code.script } : undefined;
        const module = await compile();
        const started = await engine.rpc.start({ module, name: engine.#name, pool });
        if ("problem" in started) {
          // This worker did start, so report its problem in preference to any other launcher's.
          const summary = `WebAssembly could not start. ${platform.instanceHint}`;
          failure = { summary, cause: new Error(started.problem) };
          throw failure.cause;
        }
        if (started.token) engine.#worker.watch?.(started.token);
        return engine;
      } catch (problem) {
        engine?.close();
        if (problem instanceof EmbeddingError && problem.code === "UNSUPPORTED_ENVIRONMENT") throw problem;
        failure ??= { summary: `No worker could start. ${platform.workerHint}`, cause: problem };
      } finally {
        clearTimeout(timer);
      }
    }
    const { summary, cause } = failure!;
    throw new EmbeddingError("UNSUPPORTED_ENVIRONMENT", `${summary} (${messageOf(cause)})`, { cause });
  }

  /** Once closed, throws the reason, which birpc gives only to calls that are already in flight. */
  get rpc(): BirpcReturn<WorkerFunctions, CallerFunctions> {
    if (this.#closeReason) throw this.#closeReason;
    return this.#rpc;
  }

  get closed(): boolean {
    return this.#closeReason !== undefined;
  }

  hold(busy: boolean): void {
    this.#worker.hold(busy);
  }

  /** Closes the engine after a trap, and returns the error that its calls now throw. */
  crash(trap: string): EmbeddingError {
    this.trap = trap;
    this.close(trap);
    return this.#closeReason!;
  }

  /** Ends the worker and its threads, frees their memory and rejects the call in flight. */
  close(cause = "it was closed"): void {
    if (this.closed) return;
    this.#closeReason = new EmbeddingError("WORKER_FAILED", `The worker stopped: ${cause}.`);
    this.#rpc.$close(this.#closeReason);
    this.#crashChannel?.close();
    this.#worker.terminate();
  }
}
