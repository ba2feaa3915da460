/** Observable Plot at the width of whatever holds it. */
import { type PlotOptions, plot } from "@observablehq/plot";
import { html } from "lit-html";

type Recipe = (width: number) => PlotOptions;

class Chart extends HTMLElement {
  #recipe: Recipe | undefined;
  #width = 0;

  constructor() {
    super();
    new ResizeObserver(() => this.clientWidth !== this.#width && requestAnimationFrame(() => this.#draw())).observe(
      this,
    );
  }

  set recipe(recipe: Recipe) {
    this.#recipe = recipe;
    queueMicrotask(() => this.#draw());
  }

  #draw(): void {
    this.#width = this.clientWidth;
    if (!this.#recipe || this.#width === 0) return;
    const picture = plot({
      width: this.#width,
      style: "font: inherit; overflow: visible",
      ...this.#recipe(this.#width),
    });
    // The chart is one image with one description, and ARIA allows no names on its parts.
    for (const part of picture.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
    this.replaceChildren(picture);
  }
}
customElements.define("plot-chart", Chart);

export const chart = (description: string, recipe: Recipe) =>
  html`<plot-chart role="img" aria-label=${description} .recipe=${recipe}></plot-chart>`;

export const COLORS = {
  blue: "var(--blue)",
  orange: "var(--orange)",
  green: "var(--green)",
  red: "var(--red)",
  faint: "var(--faint)",
};

/** The element's seven colours for groups, which are safe for colour-blind readers. */
export const PALETTE = ["blue", "orange", "green", "pink", "sky", "red", "seventh"].map((name) => `var(--${name})`);

/** A legend, from words to colours. */
export const key = (colors: Record<string, string>) =>
  html`<p class="key">${Object.entries(colors).map(([words, color]) => html`<span style="--color: ${color}">${words}</span>`)}</p>`;
