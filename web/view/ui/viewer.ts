/** Everything in the shadow root: the two linked panes, and the controls around them. */

import { messageOf } from "../../base/errors.js";
import type { Embedding, Graph, Labels, Neighbor, OptionValues, RunOptions } from "../../index.js";
import { parseOptions } from "../../options/schema.js";
import { type DisplayOptions, displaySchema } from "../../options/view.js";
import { type Classes, chooseColor, classesByName, clusterClasses, coloringOf } from "../../picture/coloring.js";
import { pngFigure, svgFigure } from "../../picture/figure.js";
import type { Points } from "../../picture/geometry.js";
import { type GraphLayout, guideOf, isDrawnWhole, layOut } from "../../picture/layout.js";
import { chooseProjection } from "../../picture/projection.js";
import { namesOf, rankByDegree } from "../../picture/ranked-graph.js";
import type { SceneStyle } from "../../picture/scene.js";
import { THEMES } from "../../picture/theme.js";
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
  choose(options: OptionValues): void;
  image(format: "png" | "svg"): Promise<Blob>;
  selected(id: string | undefined, neighbors: Neighbor[]): void;
}

export class Viewer {
  readonly element: HTMLElement;
  readonly status: Status;
  readonly #listener: ViewerListener;
  readonly #pointer: PaneListener = {
    hover: (hovered) => {
      if (!this.#style || hovered === this.#style.hovered) return;
      this.#restyle({ hovered });
      if (this.#row === undefined) this.#mark();
    },
    select: (row) => this.#choose(row),
    step: (by) => {
      const ranked = this.#style?.ranked;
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
  readonly #liveRegion = h("div", { class: "spoken", "aria-live": "polite" });

  readonly #layout = new Task<GraphLayout>();
  readonly #clusters = new Task<Classes>();
  #display = parseOptions("graph-embedding", displaySchema);
  #style: SceneStyle | undefined;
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
      this.#liveRegion,
    );
  }

  get hasGraph(): boolean {
    return this.#style !== undefined;
  }

  get colorBy(): string {
    return this.#colorBy;
  }

  get selected(): string | undefined {
    return this.#style && this.#row === undefined ? undefined : this.#selected;
  }

  /** An id that the graph lacks selects nothing. */
  set selected(id: string | undefined) {
    this.#selected = id;
    this.#isSelectionShown = this.hasGraph;
    if (!this.#style) return;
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
    if (graph && graph === this.#style?.graph) return;
    this.#toolbar.hasPicture = false;
    this.#style = this.#guide = undefined;
    this.clearVectors();
    this.#layout.reset();
    for (const part of [this.#graphPane, this.#inspector, this.#search]) part.clear();
    this.#legend.replaceChildren();
    if (!graph) return;
    this.#isSelectionShown = true;
    const [coloring, theme] = [coloringOf(graph), THEMES[this.#display.theme ?? "light"]];
    this.#style = { ...rankByDegree(graph), names: graph.ids, coloring, theme, marked: [] };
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
    if (this.#style) this.#color(undefined);
  }

  /** Applies all that needs no worker. `layOut` and `finish` do the rest. */
  configure(display: DisplayOptions, labels: Labels | undefined): void {
    this.#display = display;
    this.element.dataset.theme = display.theme;
    this.element.classList.toggle("compact", display.compact);
    this.#graphPane.element.hidden = display.panes === "embedding" || this.#style?.graph.sources.length === 0;
    this.#embeddingView.pane.element.hidden = display.panes === "graph" && !this.#graphPane.element.hidden;
    if (!this.#style) return;
    const { graph } = this.#style;
    this.#style = { ...this.#style, theme: THEMES[display.theme ?? "light"], names: namesOf(graph, display.nameBy) };
    const classes = classesByName(graph, labels, display.colorBy);
    this.#colorBy = chooseColor(classes, display.colorBy);
    this.#toolbar.hasPicture = true;
    this.#toolbar.offerColors([...new Set([...classes.keys(), "cluster", "none"])], this.#colorBy);
    const clusters = this.#clusters.valueFor([this.#embedding, display.clusters]);
    this.#color(this.#colorBy === "cluster" ? clusters : classes.get(this.#colorBy));
  }

  /** Draws the graph or, of a large one, the part around the selected node and all that is listed for it. */
  async layOut(onProgress?: OnProgress): Promise<void> {
    const [style, pane] = [this.#style, this.#graphPane];
    if (!style || style.graph.sources.length === 0) return;
    const isWhole = isDrawnWhole(style.graph);
    // A whole graph's layout is needed even when it is hidden, since the embedding is turned to resemble it.
    if (!isWhole && pane.element.hidden) return;
    const seeds = isWhole || this.#row === undefined ? [] : style.marked;
    await this.#layout.run([style.graph, seeds.join()], async (signal) => {
      pane.caption = "laying out…";
      const layout = await layOut(style, seeds, { signal, onProgress });
      signal.throwIfAborted();
      pane.fit();
      pane.draw(layout);
      pane.caption = layout.caption;
      return layout;
    });
  }

  showSnapshot(snapshot: Embedding, fraction: number): void {
    this.#embeddingView.showSnapshot(snapshot, fraction, this.#guideOf(this.#style!));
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
      view.pane.element.hidden || view.show(embedding, projection, this.#guideOf(this.#style!), onProgress),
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
    if (!this.#style || panels.length === 0) return undefined;
    return format === "png"
      ? pngFigure(this.#style, panels)
      : new Blob([svgFigure(this.#style, panels)], { type: "image/svg+xml" });
  }

  get #row(): number | undefined {
    const [id, graph] = [this.#selected, this.#style?.graph];
    return id !== undefined && graph?.has(id) ? graph.rowOf(id) : undefined;
  }

  #guideOf({ graph }: SceneStyle): Points {
    this.#guide ??= guideOf(graph, this.#layout.value);
    return this.#guide;
  }

  #color(classes: Classes | undefined): void {
    this.#style = { ...this.#style!, coloring: coloringOf(this.#style!.graph, classes), only: undefined };
    this.#legend.replaceChildren(...legendEntries(this.#style, (only) => this.#restyle({ only })));
    this.#mark();
  }

  #restyle(change: Partial<SceneStyle>): void {
    this.#style = { ...this.#style!, ...change };
    for (const part of [...this.#panes, this.#search]) part.style = this.#style;
  }

  /** Lists and marks the selected node or, if there is none, the one under the pointer. */
  #mark(): void {
    const [style, embedding, display] = [this.#style, this.#embedding, this.#display];
    if (!style) return;
    const isSelected = this.#row !== undefined;
    this.#restyle(this.#inspector.show({ style, row: this.#row ?? style.hovered, isSelected, embedding, display }));
    // Once a part is drawn, it follows the list.
    if (isDrawnWhole(style.graph) || !(this.#layout.value || this.#layout.isRunning)) return;
    this.layOut().catch((error) => {
      if (!isAbort(error)) this.#graphPane.caption = messageOf(error);
    });
  }

  /** A selection that the user made, which the page and a screen reader are told of. */
  #choose(row: number | undefined): void {
    if (!this.#style) return;
    const { graph, names } = this.#style;
    const isNew = row !== this.#row;
    const id = row === undefined ? undefined : graph.ids[row];
    this.selected = id;
    if (!isNew) return;
    const neighbors = (id !== undefined && this.#embedding?.mostSimilar(id, { k: this.#display.neighbors })) || [];
    const nearest = neighbors.slice(0, 3).map(({ id }) => names[graph.rowOf(id)]);
    this.#liveRegion.textContent = row === undefined ? "" : `${names[row]}. Nearest: ${nearest.join(", ") || "none"}.`;
    this.#listener.selected(id, neighbors);
  }
}
