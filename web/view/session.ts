/** The element's work, from reading to drawing. A change deletes what it spoils, and an update makes what is missing. */

import { withFeatureNodes, withVectorFiles } from "../api/vector-files.js";
import {
  type Embedding,
  EmbeddingError,
  type EmbedOptions,
  embed,
  explain,
  type Graph,
  type Labels,
  type LabelTable,
  type Neighbor,
  type Progress,
  type ReadLabelsOptions,
  type RunOptions,
  summarize,
  type Wording,
} from "../index.js";
import { within } from "../model/advice.js";
import { messageOf, rethrowWithin } from "../model/errors.js";
import { breathe } from "../model/steps.js";
import type { DisplayOptions } from "../options/view.js";
import type { Stage } from "./attributes.js";
import { inSameRows } from "./picture/subject.js";
import { type EmbeddingSource, type LabelsSource, loadEmbedding, loadLabels } from "./sources.js";
import { snapshotOptions, summaryOf } from "./training.js";
import type { State } from "./ui/status.js";
import type { Viewer } from "./ui/viewer.js";

/** The `detail` of each event. None bubbles. */
export interface GraphEmbeddingEvents {
  progress: Progress;
  /** The vectors have been trained or read. */
  embedding: { graph: Graph; embedding: Embedding };
  /** They have been projected and coloured too. */
  ready: { graph: Graph; embedding: Embedding };
  select: { id: string | undefined; neighbors: Neighbor[] };
  cancel: null;
  error: Error;
}

export type Change = Stage | "labels";

/** What the page asks for at this moment, and the way to answer it. */
export interface Host {
  isConnected(): boolean;
  readGraph(run: RunOptions): Promise<Graph> | undefined;
  labels(): LabelsSource | undefined;
  labelOptions(): ReadLabelsOptions;
  wording: Wording;
  embedding(): EmbeddingSource | undefined;
  options(): EmbedOptions;
  display(): DisplayOptions;
  selected(): string | undefined;
  emit<Name extends keyof GraphEmbeddingEvents>(name: Name, detail: GraphEmbeddingEvents[Name]): void;
}

export class Session {
  graph: Graph | undefined;
  labels: Labels | undefined;
  result: GraphEmbeddingEvents["embedding"] | undefined;
  state: State = "empty";
  readonly #host: Host;
  readonly #viewer: Viewer;
  #work = new AbortController();
  /** The latest work that got as far as drawing its graph. */
  #drawnWork: AbortController | undefined;

  constructor(host: Host, viewer: Viewer) {
    this.#host = host;
    this.#viewer = viewer;
  }

  changed(change: Change): void {
    if (change === "reading") this.graph = undefined;
    if (change === "reading" || change === "training") this.result = undefined;
    if (change === "labels") this.labels = undefined;
    // A new look neither interrupts reading or training nor resumes it.
    const isUntrained = !this.result && (this.state === "working" || this.state === "cancelled");
    if (change !== "display" || !isUntrained) this.start();
    else if (this.#work === this.#drawnWork) this.#guarded(async () => this.#configure());
  }

  /** Changes that are made together start one update. */
  start(): void {
    this.#work.abort();
    if (!this.#host.isConnected()) return;
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#enter("working", "Reading");
    queueMicrotask(() => signal.aborted || this.#guarded(() => this.#update(signal)));
  }

  cancel(): void {
    if (this.state !== "working") return;
    this.#work.abort();
    this.#enter("cancelled", "Cancelled");
    this.#host.emit("cancel", null);
  }

  async #guarded(action: () => Promise<void>): Promise<void> {
    const work = this.#work;
    try {
      await action();
    } catch (error) {
      if (work.signal.aborted) return;
      work.abort();
      this.#enter("error", error instanceof EmbeddingError ? explain(error, this.#host.wording) : messageOf(error));
      this.#host.emit("error", error as Error);
    }
  }

  #configure(): void {
    this.#viewer.configure(this.#host.display(), this.labels);
  }

  async #update(signal: AbortSignal): Promise<void> {
    const [host, viewer] = [this.#host, this.#viewer];
    const onProgress = (progress: Progress) => {
      viewer.status.progress(progress);
      host.emit("progress", progress);
    };
    const run = { signal, onProgress };
    /** Keeps what a superseded update made from being stored. */
    const current = async <T>(pending: T): Promise<Awaited<T>> => {
      const value = await pending;
      signal.throwIfAborted();
      return value;
    };
    const [labels, saved] = [host.labels(), host.embedding()];
    const isNew = !this.result;

    if (!this.graph && !this.result) {
      viewer.showGraph(undefined);
      viewer.configure(host.display(), undefined);
    }
    this.graph ??= await current(host.readGraph(run));
    if (labels)
      this.labels ??= await current(
        loadLabels(labels, { ...host.labelOptions(), ...run }).catch(rethrowWithin("labelOptions")),
      );
    if (saved) this.result ??= inSameRows(this.graph, await current(loadEmbedding(saved, run)));

    const read = (source: unknown) => loadEmbedding(source as EmbeddingSource, run);
    const given = this.graph;
    const options = given && !this.result ? await current(withVectorFiles(host.options(), given, read)) : {};
    const graph = this.result?.graph ?? (given && (await current(withFeatureNodes(given, options, signal))));
    await breathe(signal);
    viewer.showGraph(graph);
    if (!graph) return this.#enter("empty", "No graph yet");
    await current(viewer.layOut(signal));
    this.#drawnWork = this.#work;
    this.#configure();
    viewer.selected = host.selected();
    if (!this.result) {
      await breathe(signal);
      const embedding = await current(
        embed(given!, { ...options, ...run, ...snapshotOptions(graph, options, viewer) }),
      );
      this.result = { graph, embedding };
    }

    const { result } = this;
    if (isNew) host.emit("embedding", result);
    signal.throwIfAborted();
    await current(viewer.finish(result.embedding, run));
    this.#enter("ready", summaryOf(result.embedding));
    host.emit("ready", result);
  }

  /** Of the graph and the labels, if they came from files. */
  get summary(): string[] {
    const labels = this.labels instanceof Map && "origin" in this.labels ? summarize(this.labels as LabelTable) : [];
    const lines = [
      ...(this.graph?.origin.format ? summarize(this.graph) : []),
      ...labels.map((line) => within("labelOptions", line)),
    ];
    return lines.map((line) => explain(line, this.#host.wording));
  }

  #enter(state: State, message: string): void {
    this.state = state;
    this.#viewer.status.showSummary(state === "ready" ? this.summary : []);
    this.#viewer.status.show(state, message, !this.#host.embedding());
  }
}
