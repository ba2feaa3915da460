/** What the element is asked to show: the reader's choices override its properties, which override its attributes. */

import { isOptionValues } from "../base/diagnostics.js";
import { rethrowNestedIn } from "../base/errors.js";
import type { Graph, Labels, OptionValues, RunOptions } from "../index.js";
import { parseOptions } from "../options/schema.js";
import { type DisplayOptions, displaySchema } from "../options/view.js";
import {
  optionNamed,
  optionsOfElement,
  type Stage,
  stageOf,
  tableAttributesOf,
  tableOptionsOfElement,
} from "./attributes.js";
import {
  type EmbeddingSource,
  type GraphSource,
  graphFrom,
  type LabelsSource,
  labelsFrom,
  loadExample,
  type TrainingOptions,
} from "./sources.js";

/** The work that a changed input invalidates. */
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
  readonly #choices = new Map<string, OptionValues[string]>();

  constructor(element: Element) {
    this.#element = element;
  }

  /** Takes a reader's choices, and returns what they invalidate. */
  choose(options: OptionValues): Change[] {
    for (const [name, value] of Object.entries(options))
      this.#choices.set(
        name,
        isOptionValues(value) ? { ...(this.#choices.get(name) as OptionValues), ...value } : value,
      );
    return Object.keys(options).map(changeOf);
  }

  /** Ends the reader's choice of the option that the page has set as `attribute`. Returns whether there was one. */
  clearChoice(attribute: string): boolean {
    return this.#choices.delete(optionNamed(attribute) ?? "");
  }

  /** Notes that the page has changed an attribute or a property, and returns what that invalidates. */
  changed(name: string): Change {
    const isOfLabels = name === "labels" || tableAttributesOf("labelOptions").includes(name);
    const isOfVectors = name === "embedding" || name === "options";
    const change = isOfLabels ? "labels" : isOfVectors ? "training" : changeOf(optionNamed(name) ?? "");
    for (const option of this.#choices.keys()) {
      const isInvalidated = change === "reading" ? option !== "labelOptions" : changeOf(option) === change;
      if (change !== "display" && (isInvalidated || (isOfLabels && option === "colorBy"))) this.#choices.delete(option);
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
    return { ...optionsOfElement(this.#element, "training"), ...this.properties.options, ...this.#chosen("training") };
  }

  get display(): DisplayOptions {
    const given = { ...optionsOfElement(this.#element, "display"), ...this.#chosen("display") };
    const display = parseOptions("graph-embedding", displaySchema, given);
    return { ...display, theme: display.theme ?? (darkModeQuery().matches ? "dark" : "light") };
  }

  /** That of the graph's file, which the labels share unless they have their own. */
  get encoding(): string | undefined {
    return this.#reading.encoding as string | undefined;
  }

  async readGraph(run: RunOptions): Promise<Graph | undefined> {
    const example = this.#element.getAttribute("example");
    if (!this.graph) return example ? loadExample(example) : undefined;
    return graphFrom(this.graph, { ...this.#reading, nodeOptions: this.#table("nodeOptions"), ...run });
  }

  async readLabels(run: RunOptions): Promise<Labels | undefined> {
    const source = this.#source("labels");
    if (!source) return undefined;
    return labelsFrom(source, { encoding: this.encoding, ...this.#table("labelOptions"), ...run }).catch(
      rethrowNestedIn("labelOptions"),
    );
  }

  get #reading(): Record<string, unknown> {
    return { ...optionsOfElement(this.#element, "reading"), ...this.#chosen("reading") };
  }

  #source<Name extends keyof Properties>(name: Name, attribute: string = name) {
    return this.properties[name] ?? (this.#element.getAttribute(attribute) || undefined);
  }

  #chosen(change: Change): object {
    return Object.fromEntries([...this.#choices].filter(([option]) => changeOf(option) === change));
  }

  #table(name: "nodeOptions" | "labelOptions"): object {
    return { ...tableOptionsOfElement(this.#element, name), ...(this.#choices.get(name) as OptionValues) };
  }
}

export const darkModeQuery = () => matchMedia("(prefers-color-scheme: dark)");
