/** Everything in the shadow root: the two linked panes, and the controls around them. */
import type { Embedding, Graph, Labels, Neighbor, RunOptions, Settings } from "../../index.js";
import { messageOf } from "../../model/errors.js";
import { parseOptions } from "../../options/schema.js";
import { type DisplayOptions, displaySchema } from "../../options/view.js";
import { type Classes, chooseColor, classesByName, clusterClasses, coloringOf } from "../picture/coloring.js";
import { pngFigure, svgFigure } from "../picture/figure.js";
import type { Points } from "../picture/geometry.js";
import { guideOf, isDrawnWhole, type Layout, layOut } from "../picture/layout.js";
import { chooseProjection } from "../picture/projection.js";
import type { Look } from "../picture/scene.js";
import { namesOf, subjectOf } from "../picture/subject.js";
import { THEMES } from "../picture/theme.js";
import { isAbort, Task } from "../task.js";
import { h } from "./dom.js";
import { EmbeddingView } from "./embedding-view.js";
import { Inspector } from "./inspector.js";
import { legendEntries } from "./legend.js";
import { Pane, type PaneListener } from "./pane.js";
import { Search } from "./search.js";
import { Status } from "./status.js";
import { Toolbar } from "./toolbar.js";

type OnProgress = RunOptions["onProgress"];

export interface ViewerListener {
  cancel(): void;
  train(): void;
  choose(options: Settings): void;
  image(format: "png" | "svg"): Promise<Blob>;
  selected(id: string | undefined, neighbors: Neighbor[]): void;
}

export class Viewer {
  readonly element: HTMLElement;
  readonly status: Status;
  readonly #listener: ViewerListener;
  readonly #pointer: PaneListener = {
    hover: (hovered) => {
      if (!this.#look || hovered === this.#look.hovered) return;
      this.#restyle({ hovered });
      if (this.#row === undefined) this.#mark();
    },
    select: (row) => this.#choose(row),
    step: (by) => {
      const ranked = this.#look?.ranked;
      const place = this.#row === undefined ? Math.min(0, by) : ranked!.indexOf(this.#row) + by;
      this.#choose(ranked?.at(place % ranked.length));
    },
  };
  readonly #graphPane = new Pane("Graph", this.#pointer);
  readonly #embeddingView = new EmbeddingView(this.#pointer);
  readonly #panes = [this.#graphPane, this.#embeddingView.pane];
  readonly #search = new Search((row) => this.#choose(row));
  readonly #toolbar: Toolbar;
  readonly #inspector: Inspector;
  readonly #legend = h("div", { class: "legend", part: "legend", role: "group", "aria-label": "Legend" });
  readonly #spoken = h("div", { class: "spoken", "aria-live": "polite" });

  readonly #layout = new Task<Layout>();
  readonly #clusters = new Task<Classes>();
  #display = parseOptions("graph-embedding", displaySchema);
  #look: Look | undefined;
  #guide: Points | undefined;
  /** The finished vectors. */
  #embedding: Embedding | undefined;
  #colorBy = "none";
  /** It may be given before its graph. */
  #selected: string | undefined;
  #isSelectionShown = false;

  constructor(listener: ViewerListener) {
    this.#listener = listener;
    this.status = new Status(listener);
    this.#toolbar = new Toolbar(this.#search.element, listener);
    this.#inspector = new Inspector({ ...listener, select: this.#pointer.select, changed: () => this.#mark() });
    const panes = h("div", { class: "panes" }, ...this.#panes.map(({ element }) => element));
    this.element = h(
      "div",
      { class: "frame", part: "frame" },
      this.#toolbar.element,
      h("div", { class: "body" }, this.status.bar, panes, this.#inspector.element, this.status.alert),
      h("div", { class: "footer" }, this.#legend, this.status.element),
      this.#spoken,
    );
  }

  get hasGraph(): boolean {
    return this.#look !== undefined;
  }

  get colorBy(): string {
    return this.#colorBy;
  }

  get selected(): string | undefined {
    return this.#look && this.#row === undefined ? undefined : this.#selected;
  }

  /** An id that the graph lacks selects nothing. */
  set selected(id: string | undefined) {
    this.#selected = id;
    this.#isSelectionShown = this.hasGraph;
    if (!this.#look) return;
    this.#restyle({ hovered: undefined });
    this.#mark();
    if (this.#row !== undefined) for (const pane of this.#panes) pane.reveal(this.#row);
  }

  /** Ends a selection that was made in a graph, and keeps one that waits for its graph. */
  endSelection(): void {
    if (this.#isSelectionShown) this.selected = undefined;
  }

  /** Shows `graph`, or nothing, and starts afresh unless it is the one already shown. */
  showGraph(graph: Graph | undefined): void {
    if (graph && graph === this.#look?.graph) return;
    this.#toolbar.hasPicture = false;
    this.#look = this.#guide = undefined;
    this.clearVectors();
    this.#layout.reset();
    for (const part of [this.#graphPane, this.#inspector, this.#search]) part.clear();
    this.#legend.replaceChildren();
    if (!graph) return;
    this.#isSelectionShown = true;
    const [coloring, theme] = [coloringOf(graph), THEMES[this.#display.theme ?? "light"]];
    this.#look = { ...subjectOf(graph), names: graph.ids, coloring, theme, marked: [] };
  }

  /** Takes away the vectors, and all that was worked out from them. */
  clearVectors(): void {
    const hadVectors = this.#embedding !== undefined;
    this.#embedding = undefined;
    this.#clusters.reset();
    this.#embeddingView.clear();
    if (this.#colorBy === "cluster") this.clearColors();
    else if (hadVectors) this.#mark();
  }

  clearColors(): void {
    if (this.#look) this.#color(undefined);
  }

  /** Applies all that needs no worker. `layOut` and `finish` do the rest. */
  configure(display: DisplayOptions, labels: Labels | undefined): void {
    this.#display = display;
    this.element.dataset.theme = display.theme;
    this.element.classList.toggle("compact", display.compact);
    this.#graphPane.element.hidden = display.panes === "embedding" || this.#look?.graph.sources.length === 0;
    this.#embeddingView.pane.element.hidden = display.panes === "graph" && !this.#graphPane.element.hidden;
    if (!this.#look) return;
    const { graph } = this.#look;
    this.#look = { ...this.#look, theme: THEMES[display.theme ?? "light"], names: namesOf(graph, display.nameBy) };
    const classes = classesByName(graph, labels, display.colorBy);
    this.#colorBy = chooseColor(classes, display.colorBy);
    this.#toolbar.hasPicture = true;
    this.#toolbar.offerColors([...new Set([...classes.keys(), "cluster", "none"])], this.#colorBy);
    const clusters = this.#clusters.valueFor([this.#embedding, display.clusters]);
    this.#color(this.#colorBy === "cluster" ? clusters : classes.get(this.#colorBy));
  }

  /** Draws the graph or, of a large one, the part around the selected node and all that is listed for it. */
  async layOut(onProgress?: OnProgress): Promise<void> {
    const [look, pane] = [this.#look, this.#graphPane];
    if (!look || look.graph.sources.length === 0) return;
    const isWhole = isDrawnWhole(look.graph);
    // A whole graph's layout is needed even when it is hidden, since the embedding is turned to resemble it.
    if (!isWhole && pane.element.hidden) return;
    const seeds = isWhole || this.#row === undefined ? [] : look.marked;
    await this.#layout.run([look.graph, seeds.join()], async (signal) => {
      pane.caption = "laying out…";
      const layout = await layOut(look, seeds, { signal, onProgress });
      signal.throwIfAborted();
      pane.fit();
      pane.draw(layout);
      pane.caption = layout.caption;
      return layout;
    });
  }

  showSnapshot(snapshot: Embedding, fraction: number): void {
    this.#embeddingView.showSnapshot(snapshot, fraction, this.#guideOf(this.#look!));
  }

  /** Projects and, if that gives the colours, clusters. */
  async finish(embedding: Embedding, onProgress: OnProgress): Promise<void> {
    const { projection = chooseProjection(embedding), clusters: k } = this.#display;
    this.#embedding = embedding;
    this.#toolbar.projection = projection;
    this.#mark();
    const view = this.#embeddingView;
    const cluster = async (signal: AbortSignal) => {
      const classes = await clusterClasses(embedding, k, { signal, onProgress });
      if (!signal.aborted && this.#colorBy === "cluster") this.#color(classes);
      return classes;
    };
    await Promise.all([
      view.pane.element.hidden || view.show(embedding, projection, this.#guideOf(this.#look!), onProgress),
      this.#colorBy === "cluster" && this.#clusters.run([embedding, k], cluster),
    ]);
    await this.layOut();
  }

  /** Ends the work for the pictures. */
  stopWork(): void {
    if (this.#layout.isRunning) this.#graphPane.clear();
    this.#layout.stop();
    this.#clusters.stop();
    this.#embeddingView.stopWork();
  }

  /** Ends all work and every animation, and frees the graphics card. */
  release(): void {
    this.stopWork();
    this.#inspector.suggestions.stop();
    this.#embeddingView.playback.finish();
    this.#embeddingView.pane.release();
  }

  /** The picture as it will be once it stops moving. */
  async image(format: "png" | "svg"): Promise<Blob | undefined> {
    if (this.#layout.isRunning) await this.layOut();
    this.#embeddingView.playback.finish();
    const panels = this.#panes.flatMap(({ panel }) => panel ?? []);
    if (!this.#look || panels.length === 0) return undefined;
    return format === "png"
      ? pngFigure(this.#look, panels)
      : new Blob([svgFigure(this.#look, panels)], { type: "image/svg+xml" });
  }

  get #row(): number | undefined {
    const [id, graph] = [this.#selected, this.#look?.graph];
    return id !== undefined && graph?.has(id) ? graph.rowOf(id) : undefined;
  }

  #guideOf({ graph }: Look): Points {
    this.#guide ??= guideOf(graph, this.#layout.value);
    return this.#guide;
  }

  #color(classes: Classes | undefined): void {
    this.#look = { ...this.#look!, coloring: coloringOf(this.#look!.graph, classes), only: undefined };
    this.#legend.replaceChildren(...legendEntries(this.#look, (only) => this.#restyle({ only })));
    this.#mark();
  }

  #restyle(change: Partial<Look>): void {
    this.#look = { ...this.#look!, ...change };
    for (const part of [...this.#panes, this.#search]) part.look = this.#look;
  }

  /** Lists and marks the selected node or, if there is none, the one under the pointer. */
  #mark(): void {
    const [look, embedding, display] = [this.#look, this.#embedding, this.#display];
    if (!look) return;
    const isSelected = this.#row !== undefined;
    this.#restyle(this.#inspector.show({ look, row: this.#row ?? look.hovered, isSelected, embedding, display }));
    // Once a part is drawn, it follows the list.
    if (isDrawnWhole(look.graph) || !(this.#layout.value || this.#layout.isRunning)) return;
    this.layOut().catch((error) => {
      if (!isAbort(error)) this.#graphPane.caption = messageOf(error);
    });
  }

  /** A selection that the user made, which the page and a screen reader are told of. */
  #choose(row: number | undefined): void {
    if (!this.#look) return;
    const { graph, names } = this.#look;
    const isNew = row !== this.#row;
    const id = row === undefined ? undefined : graph.ids[row];
    this.selected = id;
    if (!isNew) return;
    const neighbors = (id !== undefined && this.#embedding?.mostSimilar(id, { k: this.#display.neighbors })) || [];
    const nearest = neighbors.slice(0, 3).map(({ id }) => names[graph.rowOf(id)]);
    this.#spoken.textContent = row === undefined ? "" : `${names[row]}. Nearest: ${nearest.join(", ") || "none"}.`;
    this.#listener.selected(id, neighbors);
  }
}
