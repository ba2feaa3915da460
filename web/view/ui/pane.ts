/** One picture that can be panned, zoomed and pointed at. */
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Panel } from "../../picture/figure.js";
import { isDrawn } from "../../picture/geometry.js";
import { canvasPainter } from "../../picture/painter.js";
import { type Drawing, Scene, type SceneStyle, type Viewport } from "../../picture/scene.js";
import { h, iconButton } from "./dom.js";
import type { PointCloud } from "./point-cloud.js";

/** The most nodes that the 2D canvas draws in a frame. With fewer, WebGL is not worth its start-up time. */
const CANVAS_NODES = 12_000;
const REVEAL_MARGIN = 20;
const KEYS = "Arrow keys pan, plus and minus zoom, 0 fits, N and P step through the nodes, Escape clears.";

type Offset = [right: number, down: number];

export interface PaneListener {
  hover(row: number | undefined): void;
  select(row: number | undefined): void;
  step(by: number): void;
}

export class Pane {
  readonly element: HTMLElement;
  readonly #title: string;
  readonly #caption = h("span", { class: "caption" });
  readonly #sampled = h("span", { class: "sampled" });
  readonly #canvas: HTMLCanvasElement;
  readonly #zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([1, 400]).clickDistance(4).duration(0);
  #size = { width: 0, height: 0 };
  #style: SceneStyle | undefined;
  #scene: Scene | undefined;
  #cloud: { canvas: HTMLCanvasElement; points?: PointCloud | "unavailable" } | undefined;
  #frame = 0;

  constructor(title: string, listener: PaneListener) {
    this.#title = title;
    const rowAt = ({ offsetX, offsetY }: MouseEvent) => this.#scene?.within(this.#viewport).rowAt(offsetX, offsetY);
    this.#canvas = h("canvas", {
      tabindex: "0",
      role: "application",
      "aria-label": `${title}. ${KEYS}`,
      onpointermove: (event: PointerEvent) => {
        if (event.buttons !== 0) return;
        const row = rowAt(event);
        this.#canvas.classList.toggle("pointing", row !== undefined);
        listener.hover(row);
      },
      onpointerleave: () => listener.hover(undefined),
      onclick: (event: MouseEvent) => listener.select(rowAt(event)),
      onkeydown: (event: KeyboardEvent) => this.#press(event, listener),
    });
    const name = title.toLowerCase();
    const buttons = [
      iconButton(`Zoom into the ${name}`, "plus", () => this.#zoomBy(1.6)),
      iconButton(`Zoom out of the ${name}`, "minus", () => this.#zoomBy(1 / 1.6)),
      iconButton(`Fit the ${name}`, "fit", () => this.fit()),
    ];
    this.element = h(
      "div",
      { class: "pane", part: name },
      h("div", { class: "heading" }, h("b", {}, title), this.#caption, h("div", { class: "zoom" }, ...buttons)),
      h("div", { class: "stage" }, this.#canvas, this.#sampled),
    );

    // Until the picture is zoomed in, one finger scrolls the page. Ctrl-click opens a Mac's context menu.
    const isGesture = (event: MouseEvent & TouchEvent) => {
      const isZoomed = this.#viewport.zoom.k > 1;
      if (event.type === "touchstart") return event.touches.length > 1 || isZoomed;
      if (event.type !== "wheel") return !event.button && !event.ctrlKey;
      // A compact element is a figure among text, which the wheel scrolls until the reader turns to it.
      return isZoomed || event.ctrlKey || event.metaKey || this.#canvas.matches(":focus, :not(.compact *)");
    };
    select(this.#canvas).call(this.#zoom.filter(isGesture).on("zoom", () => this.#schedule()));
    new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.#canvas;
      if (clientWidth !== this.#size.width || clientHeight !== this.#size.height) this.#paint();
    }).observe(this.#canvas);
  }

  set caption(text: string) {
    this.#caption.textContent = text;
  }

  /** What an export shows of this pane, if it shows anything. */
  get panel(): Panel | undefined {
    if (!this.#scene || this.element.hidden) return undefined;
    const viewport = this.#size.width > 0 ? this.#viewport : { width: 560, height: 480, zoom: zoomIdentity };
    return { title: this.#title, caption: this.#caption.textContent!, drawing: this.#scene.drawing, viewport };
  }

  set style(style: SceneStyle) {
    this.#style = style;
    if (this.#scene) this.#scene.style = style;
    this.#schedule();
  }

  draw(drawing: Drawing): void {
    this.#scene = new Scene(this.#style!, drawing);
    this.#schedule();
  }

  clear(): void {
    this.#scene = undefined;
    this.caption = "";
    this.release();
    this.fit();
  }

  /** Frees what the graphics card holds. The next painting takes it again. */
  release(): void {
    if (typeof this.#cloud?.points === "object") this.#cloud.points.destroy();
    this.#cloud?.canvas.remove();
    this.#cloud = undefined;
  }

  fit(): void {
    this.#zoom.transform(select(this.#canvas), zoomIdentity);
  }

  /** Pans to `row` unless it is well within the view. */
  reveal(row: number): void {
    const offset = this.#offsetOf(row);
    if (offset && !this.#isInView(offset, REVEAL_MARGIN)) this.#panBy(...offset);
  }

  /** The pan that would centre `row`, if it is drawn. */
  #offsetOf(row: number | undefined): Offset | undefined {
    const scene = this.#scene?.within(this.#viewport);
    if (!scene || row === undefined || !isDrawn(scene.drawing.points, row) || this.#size.width === 0) return undefined;
    return [this.#size.width / 2 - scene.x(row), this.#size.height / 2 - scene.y(row)];
  }

  #isInView([right, down]: Offset, margin = 0): boolean {
    return Math.abs(right) <= this.#size.width / 2 - margin && Math.abs(down) <= this.#size.height / 2 - margin;
  }

  get #viewport(): Viewport {
    return { ...this.#size, zoom: zoomTransform(this.#canvas) };
  }

  /** Zooms about the marked node, unless the reader has panned away from it. */
  #zoomBy(factor: number): void {
    const offset = this.#offsetOf(this.#style?.marked[0]);
    if (offset && this.#isInView(offset)) this.#panBy(...offset);
    this.#zoom.scaleBy(select(this.#canvas), factor);
    if (this.#viewport.zoom.k < 1.001) this.fit();
  }

  #panBy(right: number, down: number): void {
    const { k } = this.#viewport.zoom;
    this.#zoom.translateBy(select(this.#canvas), right / k, down / k);
  }

  #press(event: KeyboardEvent, listener: PaneListener): void {
    const actions: Record<string, () => void> = {
      arrowleft: () => this.#panBy(40, 0),
      arrowright: () => this.#panBy(-40, 0),
      arrowup: () => this.#panBy(0, 40),
      arrowdown: () => this.#panBy(0, -40),
      "+": () => this.#zoomBy(1.6),
      "=": () => this.#zoomBy(1.6),
      "-": () => this.#zoomBy(1 / 1.6),
      "0": () => this.fit(),
      n: () => listener.step(1),
      p: () => listener.step(-1),
      escape: () => listener.select(undefined),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  #schedule(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  /** Undefined while WebGL's code is on its way. */
  #pointCloud(): PointCloud | "unavailable" | undefined {
    if (this.#cloud) return this.#cloud.points;
    const canvas = h("canvas", { class: "cloud", "aria-hidden": "true" });
    this.#canvas.before(canvas);
    this.#cloud = { canvas };
    import("./point-cloud.js")
      .then(({ PointCloud }) => (canvas.isConnected ? new PointCloud(canvas) : undefined))
      .catch(() => "unavailable" as const)
      .then((points) => {
        if (this.#cloud?.canvas === canvas) this.#cloud.points = points;
        this.#schedule();
      });
  }

  #paint(): void {
    this.#size = { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
    const viewport = this.#viewport;
    if (viewport.width === 0 || !this.#canvas.isConnected) return;
    const context = this.#canvas.getContext("2d")!;
    const [width, height] = [viewport.width, viewport.height].map((size) => Math.round(size * devicePixelRatio));
    if (width !== this.#canvas.width || height !== this.#canvas.height) Object.assign(this.#canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    this.#canvas.classList.toggle("zoomed", viewport.zoom.k > 1);

    const scene = this.#scene?.within(viewport);
    const isMany = scene && scene.rows.length > CANVAS_NODES;
    if (!isMany) this.release();
    const cloud = isMany ? this.#pointCloud() : "unavailable";
    this.#sampled.textContent = isMany && cloud === "unavailable" ? "Without WebGL, only a sample is drawn." : "";
    if (!scene) return;
    const painter = canvasPainter(context);
    if (cloud === "unavailable") scene.drawBase(painter, CANVAS_NODES);
    else cloud?.draw(scene, viewport);
    scene.drawMarks(painter);
  }
}
