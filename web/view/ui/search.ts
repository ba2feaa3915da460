/** The box that finds a node by its name or id. */
import type { SceneStyle } from "../../picture/scene.js";
import { h, ICONS, icon } from "./dom.js";

const OFFERS = 12;

/** Whether `text` is in `name` without cutting a number in two: 299 is no part of 2999. */
function isWholeIn(name: string, text: string): boolean {
  const isInNumber = (at: number) => at > 0 && /^\d\d/.test(name.slice(at - 1, at + 1));
  for (let at = name.indexOf(text); at >= 0; at = name.indexOf(text, at + 1))
    if (!isInNumber(at) && !isInNumber(at + text.length)) return true;
  return false;
}

/** The row that is called `text`, the one that it most likely means, and some that hold it. Hubs come first. */
function findMatches({ graph, names, ranked }: Pick<SceneStyle, "graph" | "names" | "ranked">, text: string) {
  const wanted = text.trim().toLowerCase();
  const found: Partial<Record<"named" | "equal" | "holding", number>> = {};
  const offers: number[] = [];
  for (const row of wanted ? ranked : []) {
    const name = names[row].toLowerCase();
    const id = names === graph.ids ? name : graph.ids[row].toLowerCase();
    if (!name.includes(wanted) && !id.includes(wanted)) continue;
    if (names[row] === text) found.named ??= row;
    if (name === wanted || id === wanted) found.equal ??= row;
    if (isWholeIn(name, wanted) || isWholeIn(id, wanted)) found.holding ??= row;
    if (offers.length < OFFERS) offers.push(row);
  }
  const exact = found.named ?? (graph.has(text) ? graph.rowOf(text) : undefined);
  return { exact, best: exact ?? found.equal ?? found.holding, offers };
}

export class Search {
  readonly element: HTMLElement;
  style: SceneStyle | undefined;
  readonly #input: HTMLInputElement;
  readonly #list = h("datalist", { id: "offers" });
  readonly #hint = h("span", { class: "hint", role: "status" });
  readonly #find: (row: number | undefined) => void;
  /** The rows in the list, by the text that picks each. */
  #offers = new Map<string, number>();
  /** The row that the text in the box has selected. Typing on takes it back. */
  #found: number | undefined;

  constructor(find: (row: number | undefined) => void) {
    this.#find = find;
    this.#input = h("input", {
      type: "search",
      list: this.#list.id,
      placeholder: "Find a node",
      "aria-label": "Find a node",
      autocomplete: "off",
      oninput: () => this.#search(false),
      onkeydown: ({ key }: KeyboardEvent) => key === "Enter" && this.#search(true),
      onblur: () => this.#hint.replaceChildren(),
    });
    this.element = h("div", { class: "search" }, icon(ICONS.search), this.#input, this.#list, this.#hint);
  }

  clear(): void {
    this.style = this.#found = undefined;
    this.#input.value = "";
    this.#offers.clear();
    for (const element of [this.#list, this.#hint]) element.replaceChildren();
  }

  #search(isFinal: boolean): void {
    const { style } = this;
    if (!style) return;
    const text = this.#input.value;
    const { exact, best, offers } = findMatches(style, text);
    const row = this.#offers.get(text) ?? (isFinal ? best : exact);
    const isMissing = row === undefined && text.trim() !== "" && (isFinal || offers.length === 0);
    this.#hint.textContent = isMissing ? `No node is called “${text.trim()}”.` : "";
    if (row !== undefined || (text !== "" && this.#found !== undefined && this.#found === style.marked[0]))
      this.#find(row);
    this.#found = row;

    const { names, graph } = style;
    const isShared = (row: number) => offers.some((other) => other !== row && names[other] === names[row]);
    const textOf = (row: number) => (isShared(row) ? `${names[row]} (${graph.ids[row]})` : names[row]);
    if (!this.#offers.has(text) || offers.length > 0) this.#offers = new Map(offers.map((row) => [textOf(row), row]));
    this.#list.replaceChildren(...Array.from(this.#offers.keys(), (text) => new Option(text, text)));
  }
}
