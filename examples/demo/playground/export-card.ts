/** The vectors as a file, and the code that makes them. */
import { html, nothing } from "lit-html";
import { type Embedding, type EmbeddingFormat, exportEmbedding } from "node2vec-wasm";
import { Derived } from "./derived.js";
import { menu } from "./form.js";

const EXPORTS: Record<EmbeddingFormat, [words: string, file: string]> = {
  word2vec: ["word2vec text", "embedding.emb"],
  "word2vec-binary": ["word2vec binary", "embedding.bin"],
  csv: ["CSV", "embedding.csv"],
  tsv: ["TSV", "embedding.tsv"],
  json: ["JSON", "embedding.json"],
  npy: ["NumPy .npy", "embedding.npy"],
  ids: ["Ids for .npy", "embedding.ids.txt"],
  npz: ["NumPy .npz", "embedding.npz"],
  n2v: ["n2v, with settings", "embedding.n2v"],
  "projector-vectors": ["Projector vectors", "embedding.projector.tsv"],
  "projector-metadata": ["Projector metadata", "embedding.projector.metadata.tsv"],
};
const NAMES = Object.fromEntries(Object.entries(EXPORTS).map(([format, [words]]) => [format, words]));
/** The second file of a format that holds only vectors. */
const IDS: Partial<Record<EmbeddingFormat, EmbeddingFormat>> = {
  npy: "ids",
  "projector-vectors": "projector-metadata",
};

async function download(embedding: Embedding, format: EmbeddingFormat): Promise<void> {
  const href = URL.createObjectURL(await exportEmbedding(embedding, { format }));
  Object.assign(document.createElement("a"), { href, download: EXPORTS[format][1] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class ExportCard {
  readonly #download = new Derived<void>();
  readonly #copy = new Derived<boolean>();
  #format: EmbeddingFormat = "word2vec";

  view(embedding: Embedding | undefined, code: string) {
    const { error } = this.#download.of([embedding, this.#format]);
    const copied = this.#copy.of([code]);
    const choose = (format: EmbeddingFormat) => {
      this.#format = format;
      Derived.changed();
    };
    const button = (words: string, format: EmbeddingFormat, kind = "") =>
      html`<button class=${kind} ?disabled=${!embedding} @click=${() => this.#download.start(() => download(embedding!, format))}>${words}</button>`;
    const copy = () => this.#copy.start(() => navigator.clipboard.writeText(code).then(() => true));
    const ids = IDS[this.#format];
    return html`<section class="card">
      <h2>Take it with you</h2>
      <div class="row">${menu("File format", this.#format, NAMES, choose)} ${button("Download", this.#format, "primary")}</div>
      ${ids ? html`<p class="note">The ids are a second file. ${button("Download the ids", ids, "remedy")}</p>` : nothing}
      <p class="error" role="alert">${error ? html`${error.message} ${button("Download as JSON", "json", "remedy")}` : nothing}</p>
      <div class="row"><button ?hidden=${!navigator.clipboard} @click=${copy}>${copied.value ? "Copied" : "Copy the code"}</button></div>
      <p class="error" role="alert">${copied.error ? "The browser did not allow copying. Select the code below." : nothing}</p>
      <p class="note">The code gives the same vectors, byte for byte, in Node or a page.</p>
      <details><summary>Show the code</summary><pre tabindex="0">${code}</pre></details>
    </section>`;
  }
}
