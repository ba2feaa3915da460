/** Many points on the graphics card. They are sent once; panning and zooming only move the camera. */
import createScatterplot, { createRenderer } from "regl-scatterplot";
import { styleOf } from "../../picture/coloring.js";
import { FADED, type Scene, type Viewport } from "../../picture/scene.js";

/** Browsers allow a page few WebGL contexts, so all clouds share one. */
let renderer: ReturnType<typeof createRenderer> | undefined;

/** The shared canvas grows in steps, so that dragging a window does not remake it on each frame. */
const SIZE_STEP = 128;

export class PointCloud {
  readonly #plot;
  /** What the card holds, so that nothing is sent twice. */
  #sent: { rows?: Uint32Array; groupOf?: Uint8Array; settings?: string } = {};
  #sending: Promise<unknown> = Promise.resolve();

  /** Throws where WebGL is missing or forbidden. */
  constructor(canvas: HTMLCanvasElement) {
    // Given a canvas, the renderer leaves its size to us. Its own is the window's, which crops a larger pane.
    renderer ??= createRenderer({ canvas: Object.assign(document.createElement("canvas"), { width: 1, height: 1 }) });
    if (!renderer.isSupported) throw new Error("WebGL lacks an extension.");
    this.#plot = createScatterplot({ canvas, renderer, width: 1, height: 1, pointScaleMode: "constant" });
  }

  draw(scene: Scene, { width, height }: Viewport): void {
    const { style, rows, drawing, scale, origin, radius } = scene;
    const { coloring, theme, marked, only } = style;
    const shared = [renderer!.canvas.width, renderer!.canvas.height].map((size) => size / devicePixelRatio);
    if (shared[0] < width || shared[1] < height) {
      const sizeFor = (needed: number, now: number) => Math.ceil(Math.max(needed, now) / SIZE_STEP) * SIZE_STEP;
      renderer!.resize(sizeFor(width, shared[0]), sizeFor(height, shared[1]));
      renderer!.refresh();
    }
    const strength = marked.length > 0 ? FADED : 0.9;
    const settings = {
      width,
      height,
      pointColor: coloring.groups.map((group) => styleOf(group, theme).color),
      opacity: coloring.groups.map((_, group) => (only === undefined || only === group ? strength : FADED / 4)),
      pointSize: Math.round(4 * radius) / 2 + (rows.length < 50_000 ? 0.5 : 0),
    };
    if (JSON.stringify(settings) !== this.#sent.settings)
      this.#plot.set({ ...settings, colorBy: "valueA", opacityBy: "valueA" });
    if (rows !== this.#sent.rows || coloring.groupOf !== this.#sent.groupOf) {
      const column = (read: (row: number) => number) => new Float32Array(rows.length).map((_, i) => read(rows[i]));
      const points = {
        x: column((row) => drawing.points[2 * row]),
        y: column((row) => -drawing.points[2 * row + 1]),
        valueA: column((row) => coloring.groupOf[row]),
      };
      this.#sending = this.#sending.then(() => this.#plot.draw(points, { zDataType: "categorical" }));
    }
    this.#sent = { rows, groupOf: coloring.groupOf, settings: JSON.stringify(settings) };
    // The camera's matrix, by columns. Its unit is half the canvas's height, and its y points up.
    const [size, right, up] = [scale, origin[0] - width / 2, height / 2 - origin[1]].map(
      (pixels) => (2 * pixels) / height,
    );
    this.#plot.view([size, 0, 0, 0, 0, size, 0, 0, 0, 0, 1, 0, right, up, 0, 1]);
  }

  destroy(): void {
    this.#sending.then(() => this.#plot.destroy());
  }
}
