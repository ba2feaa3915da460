import { invalidInput } from "../base/errors.js";
import type { Embedding, Graph, Labels, NodeId, OptionValues, Wording } from "../index.js";
import { parseOptions } from "../options/schema.js";
import { type ImageOptions, imageSchema } from "../options/view.js";
import { asAttributes, attributesOf, tableAttributesOf } from "./attributes.js";
import { darkModeQuery, Inputs, type Properties } from "./inputs.js";
import { type GraphEmbeddingEvents, Session } from "./session.js";
import type { EmbeddingSource, GraphSource, LabelsSource, TrainingOptions } from "./sources.js";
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
    choose: (options) => this.#choose(options),
    image: (format) => this.toImage({ format }),
    selected: (id, neighbors) => this.#emit("select", { id, neighbors }),
  });
  readonly #darkMode = darkModeQuery();
  readonly #restyle = () => this.#session.changed("display");
  readonly #inputs = new Inputs(this);
  readonly #session = new Session(
    {
      isConnected: () => this.isConnected,
      wording: (options) => this.wording(options),
      emit: (name, detail) => this.#emit(name, detail),
    },
    this.#inputs,
    this.#viewer,
  );
  /** Whether the page has just set `selected`, and so means it for a graph that it sets along with it. */
  #isSelectionNew = false;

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
    return this.#session.graph.value;
  }
  set graph(source: GraphSource | undefined) {
    this.#give("graph", source);
  }

  get labels(): Labels | undefined {
    return this.#session.labels.value;
  }
  set labels(source: LabelsSource | undefined) {
    this.#give("labels", source);
  }

  /** The vectors, once there are any. Setting them shows those, and nothing is trained. */
  get embedding(): Embedding | undefined {
    return this.#session.embedding.value;
  }
  set embedding(source: EmbeddingSource | undefined) {
    this.#give("embedding", source);
  }

  /** Options for `embed`, on top of the attributes. */
  get options(): TrainingOptions | undefined {
    return this.#inputs.properties.options;
  }
  set options(options: TrainingOptions | undefined) {
    // A framework makes an equal object on each render, which must not start training over.
    if (trainAlike(options, this.options)) this.#inputs.properties.options = options;
    else this.#give("options", options);
  }

  get selected(): string | undefined {
    return this.#viewer.selected;
  }
  set selected(id: NodeId | undefined) {
    this.#viewer.selected = id == null ? undefined : String(id);
    this.#isSelectionNew = true;
    queueMicrotask(() => {
      this.#isSelectionNew = false;
    });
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
    throw invalidInput("toImage", "nothing is drawn yet. Wait for the ready event");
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
    this.#darkMode.addEventListener("change", this.#restyle);
    this.#session.start();
  }

  disconnectedCallback(): void {
    this.#darkMode.removeEventListener("change", this.#restyle);
    this.cancel();
    this.#viewer.release();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    const wasChosen = this.#inputs.clearChoice(name);
    if (wasChosen || before !== now) this.#changed(name);
  }

  #reflect(attribute: string, value: string | undefined): void {
    if (value != null) this.setAttribute(attribute, value);
    else if (this.hasAttribute(attribute)) this.removeAttribute(attribute);
    else this.attributeChangedCallback(attribute, null, null);
  }

  #give(name: keyof Properties, value: unknown): void {
    const { properties } = this.#inputs;
    if (properties[name] === (value ?? undefined)) return;
    Object.assign(properties, { [name]: value ?? undefined });
    this.#changed(name);
  }

  /** `name` is that of an attribute or a property. */
  #changed(name: string): void {
    // Vectors without a graph bring their own nodes.
    const areNodesNew = ["src", "example", "graph"].includes(name) || (name === "embedding" && !this.graph);
    this.#session.changed(this.#inputs.changed(areNodesNew ? "graph" : name));
    if (areNodesNew && !this.#isSelectionNew) this.#viewer.endSelection();
  }

  #choose(options: OptionValues): void {
    for (const change of this.#inputs.choose(options)) this.#session.changed(change);
    this.#emit("choose", options);
  }

  #emit<Name extends keyof GraphEmbeddingEvents>(name: Name, detail: GraphEmbeddingEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
