/** The list beside the panes: a node's nearest nodes, or the links that are suggested for it. */

import { messageOf } from "../../base/errors.js";
import { counted } from "../../base/messages.js";
import type { Embedding, Neighbor, OptionValues, Progress } from "../../index.js";
import type { DisplayOptions } from "../../options/view.js";
import { describeClass } from "../../picture/coloring.js";
import type { SceneStyle } from "../../picture/scene.js";
import { Suggestions } from "../suggestions.js";
import { isAbort } from "../task.js";
import { h, iconButton } from "./dom.js";
import { swatch } from "./legend.js";

const TABS = { nearest: "Nearest", links: "Suggested links" };

interface InspectorListener {
  select(row: number | undefined): void;
  choose(options: OptionValues): void;
  /** Suggestions have arrived. */
  changed(): void;
}

export interface Inspected {
  style: SceneStyle;
  row: number | undefined;
  /** False for a node that is only pointed at. */
  isSelected: boolean;
  embedding: Embedding | undefined;
  display: DisplayOptions;
}

const columns = (left: string, right: string) =>
  h("div", { class: "columns" }, h("span", {}, left), h("span", {}, right));

export class Inspector {
  readonly element = h("div", {
    class: "inspector",
    part: "inspector",
    role: "group",
    "aria-label": "Nearest nodes and suggested links",
    tabindex: "-1",
  });
  readonly suggestions = new Suggestions();
  readonly #listener: InspectorListener;
  readonly #tabs: HTMLButtonElement[];
  readonly #waiting = h("p");

  constructor(listener: InspectorListener) {
    this.#listener = listener;
    this.#tabs = Object.entries(TABS).map(([list, words]) =>
      h("button", { type: "button", value: list, onclick: () => listener.choose({ list }) }, words),
    );
  }

  clear(): void {
    this.suggestions.reset();
    this.element.replaceChildren();
  }

  /** Lists what belongs to the node, and returns what the panes should mark. */
  show({ style, row, isSelected, embedding, display }: Inspected): Pick<SceneStyle, "marked" | "areLinks"> {
    if (display.list !== "links") this.suggestions.stop();
    if (row === undefined) {
      this.#fill(this.#hubs(style));
      return { marked: [], areLinks: false };
    }
    const hasTabs = isSelected && style.graph.sources.length > 0;
    const areLinks = hasTabs && display.list === "links";
    for (const tab of this.#tabs) tab.ariaPressed = String(tab.value === display.list);
    const { nodes, content } = areLinks
      ? this.#links(style, row, display.neighbors)
      : this.#nearest(style, embedding?.mostSimilar(style.graph.ids[row], { k: display.neighbors }));
    this.#fill([
      ...this.#heading(style, row),
      ...(hasTabs ? [h("div", { class: "tabs" }, ...this.#tabs)] : []),
      ...content,
    ]);
    return { marked: [row, ...nodes.map(({ id }) => style.graph.rowOf(id))], areLinks };
  }

  #fill(content: HTMLElement[]): void {
    const focused =
      this.element.matches(":focus-within") && (this.element.querySelector<HTMLElement>(":focus") ?? this.element);
    this.element.replaceChildren(...content);
    if (focused) (focused.isConnected ? focused : this.element).focus({ preventScroll: true });
  }

  #entry(style: SceneStyle, row: number, figure: string, share: number, reason?: string): HTMLElement {
    const { names, coloring } = style;
    const button = h(
      "button",
      { type: "button", title: names[row], onclick: () => this.#listener.select(row) },
      swatch(coloring.groups[coloring.groupOf[row]], style),
      h("span", {}, names[row]),
      " ",
      h("small", {}, figure),
    );
    button.style.setProperty("--share", `${100 * Math.max(0, share)}%`);
    return h("li", {}, button, reason && h("p", { class: "reason", title: reason }, reason));
  }

  /** The best connected nodes, to start from. */
  #hubs(style: SceneStyle): HTMLElement[] {
    const { graph, degrees, ranked } = style;
    const hasEdges = graph.sources.length > 0;
    const items = Array.from(ranked.subarray(0, 10), (hub) =>
      this.#entry(
        style,
        hub,
        hasEdges ? degrees[hub].toLocaleString("en") : "",
        degrees[hub] / (degrees[ranked[0]] || 1),
      ),
    );
    return [
      h("div", { class: "name" }, h("b", {}, "Pick a node")),
      h("p", {}, `to see what lies nearest to it${hasEdges ? ", and which links it may be missing" : ""}.`),
      hasEdges ? columns("Best connected", "Edges") : columns("Nodes", ""),
      h("ol", {}, ...items),
    ];
  }

  #heading(style: SceneStyle, row: number): HTMLElement[] {
    const { graph, names, coloring, degrees } = style;
    const about = [
      names[row] !== graph.ids[row] && graph.ids[row],
      describeClass(coloring, row),
      graph.sources.length > 0 && counted(degrees[row], "edge"),
    ];
    const clear = iconButton("Clear the selection", "close", () => this.#listener.select(undefined));
    return [
      h("div", { class: "name" }, swatch(coloring.groups[coloring.groupOf[row]], style), h("b", {}, names[row]), clear),
      h("p", { class: "about" }, about.filter(Boolean).join(" · ")),
    ];
  }

  #nearest(style: SceneStyle, nodes: Neighbor[] | undefined) {
    const items = nodes?.map(({ id, score }) => this.#entry(style, style.graph.rowOf(id), score.toFixed(3), score));
    const none = nodes ? "None: this node has no trained vector." : "None until training has finished.";
    const list = items?.length ? h("ol", {}, ...items) : h("p", {}, none);
    return { nodes: nodes ?? [], content: [columns("Nearest", "Cosine"), list] };
  }

  #links(style: SceneStyle, row: number, k: number) {
    const { graph, names } = style;
    const nodes = this.suggestions.known(graph, graph.ids[row], k);
    const heading = columns("Not linked yet", "Score");
    if (!nodes) return { nodes: [], content: [heading, ...this.#ask(style, row, k)] };
    const items = nodes.map(({ id, score, through }) => {
      const path = through.map((id) => names[graph.rowOf(id)]).join(", ");
      const reason = path ? `through ${path}` : "from its place in the graph; no short path leads there";
      return this.#entry(style, graph.rowOf(id), score.toFixed(3), score, reason);
    });
    const list = items.length > 0 ? h("ol", {}, ...items) : h("p", {}, "None: there is no node left to link to.");
    return { nodes, content: [heading, list] };
  }

  #ask({ graph }: SceneStyle, row: number, k: number): HTMLElement[] {
    const cancel = h("button", { type: "button", onclick: () => this.#listener.choose({ list: "nearest" }) }, "Stop");
    const onProgress = ({ fraction }: Progress) => {
      this.#waiting.textContent = `Learning from this graph's links: ${Math.floor(100 * fraction)}%`;
    };
    this.#waiting.textContent = "Looking for links…";
    this.suggestions.find(graph, graph.ids[row], k, onProgress).then(
      () => this.#listener.changed(),
      (error) => {
        if (isAbort(error)) return;
        this.#waiting.textContent = `No links can be suggested. ${messageOf(error)}`;
        cancel.remove();
      },
    );
    return [h("div", { class: "waiting" }, this.#waiting, cancel)];
  }
}
