/** What the element is asked to show: its attributes, under its properties, under what its reader has chosen. */
import type { Graph, Labels, RunOptions, Settings } from "../index.js";
import { isSettings } from "../model/advice.js";
import { rethrowWithin } from "../model/errors.js";
import { parseOptions } from "../options/schema.js";
import { type DisplayOptions, displaySchema } from "../options/view.js";
import { optionNamed, optionsOf, type Stage, stageOf, tableAttributesOf, tableOptionsOf } from "./attributes.js";
import {
  type EmbeddingSource,
  type GraphSource,
  type LabelsSource,
  loadExample,
  loadGraph,
  loadLabels,
  type TrainingOptions,
} from "./sources.js";

/** The work that a changed input spoils. */
export type Change = Stage | "labels";

export interface Properties {
  graph?: GraphSource;
  labels?: LabelsSource;
  embedding?: EmbeddingSource;
  options?: TrainingOptions;
}

const changeOf = (option: string): Change => (option === "labelOptions" ? "labels" : (stageOf(option) ?? "reading"));

export class Inputs {
  readonly properties: Properties = {};
  readonly #element: Element;
  /** A reader's choices are about the data on screen, so they end when the page changes that data, or the same option. */
  readonly #choices = new Map<string, Settings[string]>();

  constructor(element: Element) {
    this.#element = element;
  }

  /** Takes a reader's choices, and returns what they spoil. */
  choose(options: Settings): Change[] {
    for (const [name, value] of Object.entries(options))
      this.#choices.set(name, isSettings(value) ? { ...(this.#choices.get(name) as Settings), ...value } : value);
    return Object.keys(options).map(changeOf);
  }

  /** Ends the reader's choice of the option that the page has set as `attribute`. Returns whether there was one. */
  overrule(attribute: string): boolean {
    return this.#choices.delete(optionNamed(attribute) ?? "");
  }

  /** Notes that the page has changed an attribute or a property, and returns what that spoils. */
  changed(name: string): Change {
    const isOfLabels = name === "labels" || tableAttributesOf("labelOptions").includes(name);
    const isOfVectors = name === "embedding" || name === "options";
    const change = isOfLabels ? "labels" : isOfVectors ? "training" : changeOf(optionNamed(name) ?? "");
    for (const option of this.#choices.keys()) {
      const isSpoiled = change === "reading" ? option !== "labelOptions" : changeOf(option) === change;
      if (change !== "display" && (isSpoiled || (isOfLabels && option === "colorBy"))) this.#choices.delete(option);
    }
    return change;
  }

  get graph(): GraphSource | undefined {
    return this.#source("graph", "src");
  }

  get embedding(): EmbeddingSource | undefined {
    return this.#source("embedding");
  }

  get training(): Record<string, unknown> {
    return { ...optionsOf(this.#element, "training"), ...this.properties.options, ...this.#chosen("training") };
  }

  get display(): DisplayOptions {
    const given = { ...optionsOf(this.#element, "display"), ...this.#chosen("display") };
    const display = parseOptions("graph-embedding", displaySchema, given);
    return { ...display, theme: display.theme ?? (darkness().matches ? "dark" : "light") };
  }

  /** That of the graph's file, which the labels share unless they have their own. */
  get encoding(): string | undefined {
    return this.#reading.encoding as string | undefined;
  }

  async readGraph(run: RunOptions): Promise<Graph | undefined> {
    const example = this.#element.getAttribute("example");
    if (!this.graph) return example ? loadExample(example) : undefined;
    return loadGraph(this.graph, { ...this.#reading, nodeOptions: this.#table("nodeOptions"), ...run });
  }

  async readLabels(run: RunOptions): Promise<Labels | undefined> {
    const source = this.#source("labels");
    if (!source) return undefined;
    return loadLabels(source, { encoding: this.encoding, ...this.#table("labelOptions"), ...run }).catch(
      rethrowWithin("labelOptions"),
    );
  }

  get #reading(): Record<string, unknown> {
    return { ...optionsOf(this.#element, "reading"), ...this.#chosen("reading") };
  }

  #source<Name extends keyof Properties>(name: Name, attribute: string = name) {
    return this.properties[name] ?? (this.#element.getAttribute(attribute) || undefined);
  }

  #chosen(change: Change): object {
    return Object.fromEntries([...this.#choices].filter(([option]) => changeOf(option) === change));
  }

  #table(name: "nodeOptions" | "labelOptions"): object {
    return { ...tableOptionsOf(this.#element, name), ...(this.#choices.get(name) as Settings) };
  }
}

export const darkness = () => matchMedia("(prefers-color-scheme: dark)");
