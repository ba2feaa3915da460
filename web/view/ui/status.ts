import type { OptionValues, Progress, Remedy } from "../../index.js";
import { spelled } from "../../options/text.js";
import { h } from "./dom.js";

export type State = "empty" | "working" | "ready" | "cancelled" | "error";

/** The line that says what is going on, and the message that covers the panes when there is nothing to see. */
export class Status {
  readonly element: HTMLElement;
  readonly bar = h("progress", { "aria-label": "Progress", max: "1" });
  readonly alert = h("div", { class: "alert", role: "alert" });
  /** Apart from the figures, so that a screen reader hears each phase once. */
  readonly #words = h("span", { role: "status" });
  readonly #figures = h("span");
  readonly #lines = h("ul", { tabindex: "0" });
  readonly #summary = h("details", { hidden: "" }, h("summary", {}, "What was read"), this.#lines);
  readonly #cancel: HTMLButtonElement;
  readonly #again: HTMLButtonElement;
  readonly #choose: (options: OptionValues) => void;

  constructor(listener: { cancel(): void; train(): void; choose(options: OptionValues): void }) {
    this.#choose = listener.choose;
    this.#cancel = h("button", { type: "button", onclick: () => listener.cancel() }, "Cancel");
    this.#again = h("button", { type: "button", onclick: () => listener.train() }, "Train again");
    this.element = h(
      "div",
      { class: "status" },
      h("span", {}, this.#words, this.#figures),
      this.#summary,
      this.#cancel,
      this.#again,
    );
  }

  show(state: State, message: string, canTrain: boolean): void {
    const hadFocus = this.element.matches(":focus-within");
    this.#words.textContent = state === "error" ? "" : message;
    this.#figures.textContent = "";
    this.alert.replaceChildren(...(state === "error" ? [h("b", {}, "This cannot be drawn"), h("p", {}, message)] : []));
    this.bar.removeAttribute("value");
    this.bar.hidden = this.#cancel.hidden = state !== "working";
    this.#again.hidden = !canTrain || (state !== "ready" && state !== "cancelled");
    if (hadFocus) (this.#cancel.hidden ? this.#again : this.#cancel).focus();
  }

  /** Adds to the error a button for each remedy that leaves nothing to fill in. */
  offer(remedies: readonly Remedy[]): void {
    const buttons = remedies
      .filter(({ options }) => spelled(options).every(([, value]) => value !== null))
      .map(({ purpose, options }) => {
        const words = purpose.replace(/^To (.)/, (_, letter) => letter.toUpperCase());
        return h("button", { type: "button", onclick: () => this.#choose(options) }, words);
      });
    if (buttons.length > 0) this.alert.append(h("div", { class: "remedies" }, ...buttons));
  }

  showSummary(lines: readonly string[]): void {
    this.#summary.hidden = lines.length === 0;
    this.#lines.replaceChildren(...lines.map((line) => h("li", {}, line)));
  }

  progress({ phase, fraction, loss }: Progress): void {
    const words = phase[0].toUpperCase() + phase.slice(1);
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.#figures.textContent = ` ${Math.floor(100 * fraction)}%${loss === undefined ? "" : ` · loss ${loss.toFixed(3)}`}`;
    this.bar.value = fraction;
  }
}
