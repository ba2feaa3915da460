import type { OptionValues } from "../../index.js";
import { h, ICONS, icon } from "./dom.js";

interface ToolbarListener {
  choose(options: OptionValues): void;
  image(format: "png" | "svg"): Promise<Blob>;
}

async function save(image: Promise<Blob>, name: string): Promise<void> {
  const href = URL.createObjectURL(await image);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly #color: HTMLSelectElement;
  readonly #projection: HTMLSelectElement;
  readonly #downloads: HTMLButtonElement[];

  constructor(search: HTMLElement, listener: ToolbarListener) {
    this.#color = h("select", { onchange: () => listener.choose({ colorBy: this.#color.value }) });
    this.#projection = h("select", { onchange: () => listener.choose({ projection: this.#projection.value }) });
    this.#projection.append(new Option("PCA", "pca"), new Option("UMAP", "umap"));
    this.#downloads = (["png", "svg"] as const).map((format) => {
      const onclick = () => save(listener.image(format), `embedding.${format}`);
      const name = format.toUpperCase();
      return h("button", { type: "button", "aria-label": `Download as ${name}`, onclick }, icon(ICONS.download), name);
    });
    this.element = h(
      "div",
      { class: "toolbar", part: "toolbar" },
      search,
      h("label", {}, h("span", {}, "Colour"), this.#color),
      h("label", {}, h("span", {}, "Projection"), this.#projection),
      h("div", { class: "downloads" }, ...this.#downloads),
    );
  }

  set hasPicture(has: boolean) {
    for (const control of [...this.#downloads, this.#color, this.#projection]) control.disabled = !has;
  }

  set projection(method: string) {
    this.#projection.value = method;
  }

  offerColors(names: readonly string[], chosen: string): void {
    this.#color.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
}
