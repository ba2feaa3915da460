/**
 * The element's work, from reading to drawing. A change resets the tasks that depend on it, and an update runs those
 * that have no result.
 */

import { nestedIn } from "../base/diagnostics.js";
import { messageOf } from "../base/errors.js";
import { yieldToEventLoop } from "../base/scheduler.js";
import {
  type Embedding,
  EmbeddingError,
  embed,
  explain,
  type Graph,
  type Labels,
  type LabelTable,
  type Neighbor,
  type OptionValues,
  type Progress,
  summarize,
  type Wording,
} from "../index.js";
import type { Change, Inputs } from "./inputs.js";
import { Task } from "./task.js";
import { snapshotOptions, summaryOf } from "./training.js";
import type { State } from "./ui/status.js";
import type { Viewer } from "./ui/viewer.js";
import { planVectorSource, type VectorPlan } from "./vector-plan.js";

/** The `detail` of each event. None bubbles. */
export interface GraphEmbeddingEvents {
  progress: Progress;
  /** The vectors have been trained or read. */
  embedding: { graph: Graph; embedding: Embedding };
  /** They have been projected and coloured too, and the graph has been laid out. */
  ready: { graph: Graph; embedding: Embedding };
  select: { id: string | undefined; neighbors: Neighbor[] };
  /** The options that the reader has just chosen, such as `{ colorBy: "cluster" }`. */
  choose: OptionValues;
  cancel: null;
  error: Error;
}

/** What the session needs of its element. */
export interface Host {
  isConnected(): boolean;
  wording: Wording;
  emit<Name extends keyof GraphEmbeddingEvents>(name: Name, detail: GraphEmbeddingEvents[Name]): void;
}

export class Session {
  state: State = "empty";
  readonly graph = new Task<Graph | undefined>();
  readonly labels = new Task<Labels | undefined>();
  readonly embedding = new Task<Embedding>();
  readonly #plan = new Task<VectorPlan | undefined>();
  readonly #host: Host;
  readonly #inputs: Inputs;
  readonly #viewer: Viewer;
  /** Aborting an update only ends its waiting. The tasks go on, for the next update to take over. */
  #update = new AbortController();
  #isAnnounced = false;
  readonly #onProgress = (progress: Progress) => {
    if (this.state !== "working") return;
    this.#viewer.status.progress(progress);
    this.#host.emit("progress", progress);
  };

  constructor(host: Host, inputs: Inputs, viewer: Viewer) {
    this.#host = host;
    this.#inputs = inputs;
    this.#viewer = viewer;
  }

  /** Takes what `change` invalidates off the screen at once, so that no picture outlives its inputs. */
  changed(change: Change): void {
    const isStyleOnly = change === "display" || change === "labels";
    if (change === "labels") {
      this.labels.reset();
      this.#viewer.clearColors();
    }
    if (change === "reading") {
      this.graph.reset();
      this.#viewer.showGraph(undefined);
    }
    if (!isStyleOnly) {
      this.#plan.reset();
      this.embedding.reset();
      this.#isAnnounced = false;
      this.#viewer.clearVectors();
    }
    // A change of style neither interrupts training nor resumes it.
    if (isStyleOnly && this.state === "working") this.#schedule((signal) => this.#complete(signal));
    else if (!isStyleOnly || this.state !== "cancelled" || this.embedding.value) this.start();
    else this.#schedule((signal) => this.#style(signal));
  }

  start(): void {
    if (this.#host.isConnected()) this.#enter("working", this.embedding.value ? "Drawing" : "Reading");
    this.#schedule((signal) => this.#complete(signal));
  }

  cancel(): void {
    if (this.state !== "working") return;
    this.#stop();
    this.#enter("cancelled", "Cancelled");
    this.#host.emit("cancel", null);
  }

  /** Of the graph and the labels, if they came from files. */
  get summary(): string[] {
    const [graph, labels] = [this.graph.value, this.labels.value];
    const ofLabels = labels instanceof Map && "origin" in labels ? summarize(labels as LabelTable) : [];
    const lines = [
      ...(graph?.origin.format ? summarize(graph) : []),
      ...ofLabels.map((line) => nestedIn("labelOptions", line)),
    ];
    return lines.map((line) => explain(line, this.#host.wording));
  }

  #stop(): void {
    this.#update.abort();
    for (const task of [this.graph, this.labels, this.#plan, this.embedding]) task.stop();
    this.#viewer.stopWork();
  }

  /** Changes that are made together start one update. */
  #schedule(update: (signal: AbortSignal) => Promise<void>): void {
    this.#update.abort();
    if (!this.#host.isConnected()) return;
    this.#update = new AbortController();
    const { signal } = this.#update;
    queueMicrotask(() => signal.aborted || update(signal).catch((error) => signal.aborted || this.#fail(error)));
  }

  #fail(error: unknown): void {
    this.#stop();
    const isOurs = error instanceof EmbeddingError;
    this.#enter("error", isOurs ? explain(error, this.#host.wording) : messageOf(error));
    this.#viewer.status.offer(isOurs ? error.remedies : []);
    this.#host.emit("error", error as Error);
  }

  /** Applies the display options and the labels to whatever is on screen. */
  async #style(signal: AbortSignal): Promise<void> {
    const read = (signal: AbortSignal) => this.#inputs.readLabels(this.#runOptions(signal));
    const labels = await this.labels.run([this.#inputs.encoding], read);
    signal.throwIfAborted();
    this.#viewer.configure(this.#inputs.display, labels);
  }

  async #complete(signal: AbortSignal): Promise<void> {
    const [inputs, viewer] = [this.#inputs, this.#viewer];
    /** Keeps a superseded update from going on. */
    const current = async <T>(pending: Promise<T>): Promise<T> => {
      const value = await pending;
      await yieldToEventLoop();
      signal.throwIfAborted();
      return value;
    };

    if (!viewer.hasGraph) viewer.configure(inputs.display, undefined);
    const read = await current(this.graph.run([], (signal) => inputs.readGraph(this.#runOptions(signal))));
    const plan = await current(
      this.#plan.run([read], (signal) => planVectorSource(inputs, read, this.#runOptions(signal))),
    );
    viewer.showGraph(plan?.graph);
    if (!plan) return this.#enter("empty", "No graph yet");
    await current(this.#style(signal));
    // The layout needs the worker for a moment, so it goes before training.
    await current(viewer.layOut(this.#onProgress));

    const { graph, options = {}, unused = [] } = plan;
    const train = async (signal: AbortSignal) =>
      plan.embedding ??
      embed(read!, { ...options, ...this.#runOptions(signal), ...snapshotOptions(graph, options, viewer) });
    const embedding = await current(this.embedding.run([plan], train));
    if (!this.#isAnnounced) {
      this.#isAnnounced = true;
      this.#host.emit("embedding", { graph, embedding });
      signal.throwIfAborted();
    }
    await current(viewer.finish(embedding, this.#onProgress));
    this.#enter("ready", summaryOf(embedding, unused));
    this.#host.emit("ready", { graph, embedding });
  }

  #runOptions(signal: AbortSignal) {
    return { signal, onProgress: this.#onProgress };
  }

  #enter(state: State, message: string): void {
    this.state = state;
    this.#viewer.status.showSummary(state === "ready" ? this.summary : []);
    this.#viewer.status.show(state, message, !this.#inputs.embedding);
  }
}
