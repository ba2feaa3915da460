/** The panes side by side over their legend, as one picture to keep. */
import { styleOf } from "./coloring.js";
import { canvasPainter, escapeMarkup, type Painter, svgOf, tag, textWidth, traceShape, truncated } from "./painter.js";
import { type Drawing, Scene, type SceneStyle, type Viewport } from "./scene.js";
import { FONT } from "./theme.js";

const PADDING = 16;
const HEADING = 40;
const LINE = 22;

export interface Panel {
  title: string;
  caption: string;
  drawing: Drawing;
  viewport: Viewport;
}

/** A rectangle of the figure, which clips what is drawn in it. */
interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
  draw(painter: Painter): void;
}

function legendOf({ coloring, theme }: SceneStyle, y: number, width: number): Region {
  let [x, line] = [PADDING, 0];
  const entries = (coloring.groups.length > 1 ? coloring.groups : []).map((group) => {
    const name = truncated(group.name, 40);
    const length = textWidth(name, 12) + 36;
    if (x > PADDING && x + length > width) [x, line] = [PADDING, line + 1];
    x += length;
    return { name, left: x - length, middle: (line + 0.5) * LINE, ...styleOf(group, theme) };
  });
  const draw = (painter: Painter) => {
    for (const { name, left, middle, color, corners } of entries) {
      painter.path({ fill: color }, (path) => traceShape(path, left + 6, middle, 5, corners));
      painter.text(name, left + 17, middle, { color: theme.ink, size: 12 });
    }
  };
  return { x: 0, y, width, height: (line + 1) * LINE + PADDING / 2, draw };
}

function compose(style: SceneStyle, panels: readonly Panel[]) {
  let [width, bottom] = [0, 0];
  const regions = panels.flatMap(({ title, caption, drawing, viewport }): Region[] => {
    const x = width;
    width += viewport.width;
    bottom = Math.max(bottom, HEADING + viewport.height);
    const heading = (painter: Painter) => {
      painter.text(title, PADDING, 24, { color: style.theme.ink, size: 14, bold: true });
      painter.text(caption, PADDING + textWidth(title, 15.5) + 10, 24, { color: style.theme.muted, size: 12 });
    };
    const body = (painter: Painter) => {
      const scene = new Scene(style, drawing).within(viewport);
      scene.drawBase(painter);
      scene.drawMarks(painter);
    };
    return [
      { x, y: 0, width: viewport.width, height: HEADING, draw: heading },
      { x, y: HEADING, width: viewport.width, height: viewport.height, draw: body },
    ];
  });
  const legend = legendOf(style, bottom, width);
  return { width, height: bottom + legend.height, regions: [...regions, legend] };
}

export function svgFigure(style: SceneStyle, panels: readonly Panel[]): string {
  const { width, height, regions } = compose(style, panels);
  const content = [
    tag("title", {}, escapeMarkup(panels.map(({ title, caption }) => `${title}: ${caption}`).join(". "))),
    tag("rect", { width, height, fill: style.theme.surface }),
    ...regions.map(({ draw, ...box }) => tag("svg", box, svgOf(draw))),
  ];
  const root = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  return tag("svg", { ...root, "font-family": FONT, "stroke-linejoin": "round" }, content.join(""));
}

/** At twice the screen's size, to stay sharp on a slide. */
export function pngFigure(style: SceneStyle, panels: readonly Panel[]): Promise<Blob> {
  const { width, height, regions } = compose(style, panels);
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
  const context = canvas.getContext("2d")!;
  context.scale(2, 2);
  context.fillStyle = style.theme.surface;
  context.fillRect(0, 0, width, height);
  for (const region of regions) {
    context.save();
    context.translate(region.x, region.y);
    context.clip(new Path2D(`M0 0h${region.width}v${region.height}H0z`));
    region.draw(canvasPainter(context));
    context.restore();
  }
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
