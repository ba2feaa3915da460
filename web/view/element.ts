import {
  type Embedding,
  EmbeddingError,
  type EmbedOptions,
  type Graph,
  type Labels,
  type NodeId,
  type RunOptions,
  type Wording,
} from "../index.js";
import { parseOptions } from "../options/schema.js";
import { type DisplayOptions, displaySchema, type ImageOptions, imageSchema } from "../options/view.js";
import { asAttributes, attributesOf, optionsOf, tableAttributesOf, tableOptionsOf } from "./attributes.js";
import { type Change, type GraphEmbeddingEvents, Session } from "./session.js";
import {
  type EmbeddingSource,
  type GraphSource,
  type LabelsSource,
  loadExample,
  loadGraph,
  type TrainingOptions,
} from "./sources.js";
import { trainAlike } from "./training.js";
import type { State } from "./ui/status.js";
import { STYLES } from "./ui/styles.js";
import { Viewer } from "./ui/viewer.js";

type Listener<Name extends keyof GraphEmbeddingEvents> = (event: CustomEvent<GraphEmbeddingEvents[Name]>) => void;

/** A server has no DOM, and importing there must do no harm. */
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);
const PROPERTIES = ["src", "graph", "labels", "embedding", "options", "selected", "colorBy"] as const;

/** `<graph-embedding>`: a graph beside its embedding. docs/view.md lists its attributes, properties and events. */
export class GraphEmbeddingElement extends Base {
  static get observedAttributes(): string[] {
    return [
      "src",
      "example",
      "labels",
      "embedding",
      ...(["reading", "training", "display"] as const).flatMap(attributesOf),
      ...(["nodeOptions", "labelOptions"] as const).flatMap(tableAttributesOf),
    ];
  }

  /** How messages tell their reader to set an option. A page with its own form can name its fields. */
  wording: Wording = asAttributes;
  readonly #viewer = new Viewer({
    cancel: () => this.cancel(),
    train: () => this.train(),
    choose: (attribute, value) => this.setAttribute(attribute, value),
    image: (format) => this.toImage({ format }),
    selected: (id, neighbors) => {
      this.#selected = id;
      this.#emit("select", { id, neighbors });
    },
  });
  readonly #darkness = matchMedia("(prefers-color-scheme: dark)");
  readonly #restyle = () => this.#session.changed("display");
  /** What the page gave as properties, which outrank attributes. */
  readonly #given: {
    graph?: GraphSource;
    labels?: LabelsSource;
    embedding?: EmbeddingSource;
    options?: TrainingOptions;
  } = {};
  readonly #session = new Session(
    {
      isConnected: () => this.isConnected,
      readGraph: (run) => this.#readGraph(run),
      labelOptions: () => tableOptionsOf(this, "labelOptions"),
      wording: (options) => this.wording(options),
      labels: () => this.#given.labels ?? (this.getAttribute("labels") || undefined),
      embedding: () => this.#given.embedding ?? (this.getAttribute("embedding") || undefined),
      options: () => ({ ...optionsOf(this, "training"), ...this.#given.options }) as EmbedOptions,
      display: () => this.#display(),
      selected: () => this.#selected,
      emit: (name, detail) => this.#emit(name, detail),
    },
    this.#viewer,
  );
  #selected: string | undefined;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync(STYLES);
    root.append(this.#viewer.element);
  }

  get src(): string | undefined {
    return this.getAttribute("src") ?? undefined;
  }
  set src(url: string | undefined) {
    this.#reflect("src", url);
  }

  /** The graph, once it has been read. */
  get graph(): Graph | undefined {
    return this.#session.graph;
  }
  set graph(source: GraphSource | undefined) {
    this.#give("graph", source, "reading");
  }

  get labels(): Labels | undefined {
    return this.#session.labels;
  }
  set labels(source: LabelsSource | undefined) {
    this.#give("labels", source, "labels");
  }

  /** The vectors, once there are any. Setting them shows those, and nothing is trained. */
  get embedding(): Embedding | undefined {
    return this.#session.result?.embedding;
  }
  set embedding(source: EmbeddingSource | undefined) {
    this.#give("embedding", source, "training");
  }

  /** Options for `embed`, on top of the attributes. */
  get options(): TrainingOptions | undefined {
    return this.#given.options;
  }
  set options(options: TrainingOptions | undefined) {
    // A framework makes an equal object on each render, which must not start training over.
    if (trainAlike(options, this.#given.options)) this.#given.options = options;
    else this.#give("options", options, "training");
  }

  get selected(): string | undefined {
    return this.#selected;
  }
  set selected(id: NodeId | undefined) {
    this.#viewer.selected = this.#selected = id == null ? undefined : String(id);
  }

  /** What the nodes are coloured by, whether that was asked for or chosen. */
  get colorBy(): string {
    return this.#viewer.colorBy;
  }
  set colorBy(name: string | undefined) {
    this.#reflect("color-by", name);
  }

  get state(): State {
    return this.#session.state;
  }

  /** Starts training over. */
  train(): void {
    this.#session.changed("training");
  }

  cancel(): void {
    this.#session.cancel();
  }

  /** What is on screen, with its legend. */
  async toImage(options?: ImageOptions): Promise<Blob> {
    const image = await this.#viewer.image(parseOptions("toImage", imageSchema, options).format);
    if (image) return image;
    throw new EmbeddingError("INVALID_INPUT", "toImage: nothing is drawn yet. Wait for the ready event.");
  }

  /** `addEventListener` for this element's own events, with their types. */
  on<Name extends keyof GraphEmbeddingEvents>(
    name: Name,
    listener: Listener<Name>,
    options?: AddEventListenerOptions,
  ): void {
    this.addEventListener(name, listener as EventListener, options);
  }

  /** What was read from the files of the graph and the labels, as `summarize` tells it. */
  get summary(): string[] {
    return this.#session.summary;
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor. Some set attributes, which a
    // constructor may not.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      delete this[name];
      Object.assign(this, { [name]: value });
    }
    this.#darkness.addEventListener("change", this.#restyle);
    this.#session.start();
  }

  disconnectedCallback(): void {
    this.#darkness.removeEventListener("change", this.#restyle);
    this.cancel();
    this.#viewer.stop();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (name === "labels" || tableAttributesOf("labelOptions").includes(name)) this.#session.changed("labels");
    else if (attributesOf("display").includes(name)) this.#session.changed("display");
    else
      this.#session.changed(name === "embedding" || attributesOf("training").includes(name) ? "training" : "reading");
  }

  #reflect(attribute: string, value: string | undefined): void {
    if (value == null) this.removeAttribute(attribute);
    else this.setAttribute(attribute, value);
  }

  #give(name: "graph" | "labels" | "embedding" | "options", value: unknown, spoils: Change): void {
    if (this.#given[name] === (value ?? undefined)) return;
    Object.assign(this.#given, { [name]: value ?? undefined });
    this.#session.changed(spoils);
  }

  #display(): DisplayOptions {
    const display = parseOptions("graph-embedding", displaySchema, optionsOf(this, "display"));
    return { ...display, theme: display.theme ?? (this.#darkness.matches ? "dark" : "light") };
  }

  #readGraph(run: RunOptions): Promise<Graph> | undefined {
    const [source, example] = [this.#given.graph ?? this.src, this.getAttribute("example")];
    if (source)
      return loadGraph(source, {
        ...optionsOf(this, "reading"),
        nodeOptions: tableOptionsOf(this, "nodeOptions"),
        ...run,
      });
    return example ? loadExample(example) : undefined;
  }

  #emit<Name extends keyof GraphEmbeddingEvents>(name: Name, detail: GraphEmbeddingEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
