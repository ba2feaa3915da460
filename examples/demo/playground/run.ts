/** One run: the element that trains and draws it, and the cards of results below. */
import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import {
  type EmbeddingFormat,
  type EmbedOptions,
  evaluateClassification,
  evaluateLinkPrediction,
  evaluateLinkRanking,
  exportEmbedding,
  type Labels,
  type Progress,
  readEmbedding,
} from "node2vec-wasm";
import "node2vec-wasm/view";
import { COLORS, chart } from "../shared/chart.js";
import { figures, messageOf, percent } from "../shared/controls.js";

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
/** Larger graphs are scored only on request. */
const QUICK_NODES = 1000;

export class Run {
  readonly view = document.createElement("graph-embedding");
  readonly #changed: () => void;
  #losses: Progress[] = [];
  #scores: Record<string, string> = {};
  #scoring: AbortController | undefined;
  #fault = "";
  #format: EmbeddingFormat = "word2vec";
  #copied = "";

  constructor(changed: () => void) {
    this.#changed = changed;
    this.view.on("progress", ({ detail }) => {
      if (this.view.embedding) return;
      this.#forgetScores();
      if (detail.fraction < (this.#losses.at(-1)?.fraction ?? 0) || detail.loss === undefined) this.#losses = [];
      if (detail.loss !== undefined) this.#losses.push(detail);
      changed();
    });
    this.view.on("ready", ({ detail }) => {
      if (detail.embedding.training?.loss === undefined) this.#losses = [];
      if (this.#labels && detail.graph.ids.length <= QUICK_NODES) this.#classify();
      changed();
    });
    this.view.on("error", () => {
      this.#losses = [];
      this.#forgetScores();
      changed();
    });
  }

  /** The labels file, or else the node attribute that colours the picture. */
  get #labels(): Labels | undefined {
    const { labels, graph, colorBy } = this.view;
    const column = colorBy === "type" ? graph?.types : (graph?.attributes[colorBy] ?? graph?.attributes.label);
    if (labels || !column || new Set(column).size > column.length / 2) return labels;
    return new Map(graph!.ids.map((id, row) => [id, column[row]]));
  }

  cards(code: string) {
    if (!this.view.embedding) this.#forgetScores();
    return html`<div class="results">${this.#lossCard()} ${this.#scoreCard()} ${this.#exportCard(code)}</div>`;
  }

  #forgetScores(): void {
    this.#scoring?.abort();
    this.#scoring = undefined;
    this.#scores = {};
    this.#fault = "";
  }

  async #score(measure: (signal: AbortSignal) => Promise<Record<string, number>>): Promise<void> {
    this.#scoring?.abort();
    this.#scoring = new AbortController();
    const { signal } = this.#scoring;
    this.#fault = "";
    this.#changed();
    try {
      for (const [name, value] of Object.entries(await measure(signal))) this.#scores[name] = value.toFixed(3);
    } catch (error) {
      if (signal.aborted) return;
      this.#fault = messageOf(error);
    }
    this.#scoring = undefined;
    this.#changed();
  }

  #classify(): void {
    this.#score(async (signal) => {
      const { microF1, macroF1 } = await evaluateClassification(this.view.embedding!, this.#labels!, { signal });
      return { "Micro-F1": microF1, "Macro-F1": macroF1 };
    });
  }

  /** The element's options, with a file of features read. */
  async #embedOptions(): Promise<EmbedOptions> {
    const { features, ...options } = (this.view.options ?? {}) as { features?: File | string[] };
    const read = features instanceof Blob ? await readEmbedding(features) : features;
    return { ...options, ...(read && { features: read }) } as EmbedOptions;
  }

  #predictLinks(): void {
    this.#score(async (signal) => {
      const graph = this.view.graph!;
      const { recall, baselines } = await evaluateLinkRanking(graph, { k: 10, signal });
      const { auc } = await evaluateLinkPrediction(graph, { ...(await this.#embedOptions()), signal });
      const baseline = Math.max(...Object.values(baselines).map((quality) => quality.recall));
      return { "Link recall@10": recall, "Best baseline": baseline, "Link AUC": auc };
    });
  }

  #lossCard() {
    const losses = [...this.#losses];
    const recipe = () => ({
      height: 132,
      marginTop: 8,
      marginBottom: 20,
      marginLeft: 30,
      marginRight: 14,
      x: { domain: [0, 1], ticks: 2, tickFormat: percent, tickSize: 0, label: null },
      y: { grid: true, nice: true, ticks: 3, tickSize: 0, label: null },
      marks: [Plot.lineY(losses, { x: "fraction", y: "loss", stroke: COLORS.blue, strokeWidth: 2 })],
    });
    return html`<section class="card">
      <h2>Loss ${losses.at(-1)?.loss?.toFixed(3)}</h2>
      ${losses.length > 0 ? chart("The loss over the course of training", recipe) : html`<p class="note">None reported.</p>`}
    </section>`;
  }

  #scoreCard() {
    const isIdle = this.view.embedding && !this.#scoring;
    const hasLabels = this.#labels !== undefined;
    return html`<section class="card" aria-busy=${this.#scoring !== undefined}>
      <h2>Evaluation</h2>
      ${figures({ "Micro-F1": "–", "Macro-F1": "–", "Link recall@10": "–", "Best baseline": "–", "Link AUC": "–", ...this.#scores })}
      <div class="row">
        <button ?disabled=${!isIdle || !hasLabels} @click=${() => this.#classify()}>Predict labels</button>
        <button ?disabled=${!isIdle || !this.view.embedding?.training || !this.view.graph} @click=${() => this.#predictLinks()}>Predict links</button>
      </div>
      <p class="note">
        ${hasLabels ? "F1 learns from half the labels, 10 times over." : "F1 needs labels."}
        For links, a fifth of the edges is hidden. Recall is the share that the link ranker puts in each node's top 10.
        AUC tests these settings' vectors.
      </p>
      <p class="fault" role="alert">${this.#fault}</p>
    </section>`;
  }

  #exportCard(code: string) {
    const attempt = (action: () => Promise<void>) => () =>
      action()
        .catch((error) => {
          this.#fault = messageOf(error);
        })
        .then(this.#changed);
    const download = attempt(async () => {
      const href = URL.createObjectURL(await exportEmbedding(this.view.embedding!, { format: this.#format }));
      Object.assign(document.createElement("a"), { href, download: EXPORTS[this.#format][1] }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
    const copy = attempt(async () => {
      await navigator.clipboard.writeText(code);
      this.#copied = code;
    });
    const choose = ({ target }: Event) => {
      this.#format = (target as HTMLSelectElement).value as EmbeddingFormat;
    };
    return html`<section class="card">
      <h2>Take it with you</h2>
      <div class="row">
        <select aria-label="File format" @change=${choose}>
          ${Object.entries(EXPORTS).map(([format, [words]]) => html`<option value=${format}>${words}</option>`)}
        </select>
        <button class="primary" ?disabled=${!this.view.embedding} @click=${download}>Download</button>
      </div>
      <div class="row">
        <button ?hidden=${!navigator.clipboard} @click=${copy}>${this.#copied === code ? "Copied" : "Copy the code"}</button>
      </div>
      <p class="note">The code gives the same vectors, byte for byte, in Node or a page.</p>
      <details><summary>Show the code</summary><pre tabindex="0">${code}</pre></details>
    </section>`;
  }
}
