/** Importing this defines `<graph-embedding>`, where there is a DOM. */
import { GraphEmbeddingElement } from "./element.js";

export type { ImageOptions } from "../options/view.js";
export type { GraphEmbeddingEvents } from "./session.js";
export type { EmbeddingSource, GraphSource, LabelsSource } from "./sources.js";
export { GraphEmbeddingElement };

declare global {
  interface HTMLElementTagNameMap {
    "graph-embedding": GraphEmbeddingElement;
  }
}

if (globalThis.customElements && !customElements.get("graph-embedding")) {
  customElements.define("graph-embedding", GraphEmbeddingElement);
}
