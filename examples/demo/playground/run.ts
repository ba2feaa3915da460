/** One run: the element that trains and draws it, and the cards of results below. */
import * as Plot from "@observablehq/plot";
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { EmbedOptions, Progress } from "node2vec-wasm";
import "node2vec-wasm/view";
import { COLORS, chart } from "../shared/chart.js";
import { percent } from "../shared/controls.js";
import type { Activity } from "./activity.js";
import { codeFor, usesFeatures } from "./code.js";
import type { Data } from "./data.js";
import { ExportCard } from "./export-card.js";
import { asFields } from "./form.js";
import { optionsFor } from "./options.js";
import { ScoreCards } from "./score-card.js";
import type { Target } from "./scores.js";
import { DISPLAY_OPTIONS, type State } from "./state.js";

export class Run {
  readonly view = document.createElement("graph-embedding");
  readonly #index: number;
  readonly #scores = new ScoreCards();
  readonly #export = new ExportCard();
  #isSaved = false;
  #progress: Progress | undefined;
  /** The losses, and what they were trained from. */
  #losses: Progress[] = [];
  #inputs: unknown[] = [];
  #error: Error | undefined;

  constructor(index: number, changed: (isProgress: boolean) => void) {
    this.#index = index;
    this.view.wording = asFields(optionsFor({}), "in the settings");
    this.view.on("progress", ({ detail }) => {
      this.#progress = detail;
      if (detail.loss === undefined) return;
      if (detail.fraction < (this.#losses.at(-1)?.fraction ?? 0)) this.#losses = [];
      this.#losses.push(detail);
    });
    this.view.on("error", ({ detail }) => {
      this.#error = detail;
    });
    for (const name of ["progress", "embedding", "ready", "error", "cancel"] as const)
      this.view.on(name, () => changed(name === "progress"));
  }

  get error(): Error | undefined {
    return this.view.state === "error" ? this.#error : undefined;
  }

  get activity(): Activity[] {
    return this.view.state === "working" ? [{ progress: this.#progress, cancel: () => this.view.cancel() }] : [];
  }

  /** Whether it shows saved vectors, and trains nothing. */
  get isSaved(): boolean {
    return this.#isSaved;
  }

  /** Hands the element its inputs. It works out for itself what must be done again. */
  update({ runs }: State, display: State["display"], data: Data): void {
    const { view } = this;
    const run = runs[this.#index];
    const { graph, labels, features, vectors }: Partial<Data> = run && data.isComplete ? data : {};
    this.#isSaved = this.#index === 0 && vectors !== undefined;
    const attributes = [
      ...DISPLAY_OPTIONS.map((name) => [name, display[name]]),
      ["panes", runs.length > 1 ? "embedding" : "both"],
    ];
    for (const [name, value] of attributes) {
      const attribute = name!.replace(/[A-Z]/g, "-$&").toLowerCase();
      if (value === undefined) view.removeAttribute(attribute);
      else view.setAttribute(attribute, value);
    }
    view.graph = graph;
    view.labels = labels;
    view.embedding = this.#isSaved ? vectors : undefined;
    view.options = run && !this.#isSaved ? { ...run, ...(features && usesFeatures(run) && { features }) } : undefined;

    const inputs = [graph, features, this.#isSaved, JSON.stringify(run)];
    if (inputs.some((input, at) => input !== this.#inputs[at])) [this.#losses, this.#progress] = [[], undefined];
    this.#inputs = inputs;
    if (!graph && !this.#isSaved) this.#scores.clear();
  }

  cards(state: State, target: Target | undefined) {
    const { graph, embedding, options } = this.view;
    const [{ seed }, second] = state.runs;
    const scored = {
      graph,
      embedding,
      options: options as EmbedOptions,
      target,
      seed: seed as number,
      isCompared: !!second,
    };
    const code = codeFor(state, this.#isSaved ? undefined : state.runs[this.#index]);
    return html`<div class="results">${this.#scores.view(scored)} ${this.#export.view(embedding, code)} ${this.#lossCard()}</div>`;
  }

  #lossCard() {
    const losses = [...this.#losses];
    if (losses.length === 0) return nothing;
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
      ${guard([losses.at(-1)], () => chart("The loss over the course of training", recipe))}
    </section>`;
  }
}
