/** One way to draw on a canvas and into an SVG, so that an export looks like the screen. */
import { pathRound } from "d3-path";
import { FONT } from "./theme.js";

const DASHES = [5, 4];

export type PathBuilder = Pick<CanvasPath, "moveTo" | "lineTo" | "arc" | "closePath">;

export interface PathStyle {
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
  dashed?: boolean;
  /** A tooltip, where the medium has them. */
  title?: string;
}

export interface TextStyle {
  color: string;
  size: number;
  bold?: boolean;
  /** Which part of the text lies at `x`. By default its start. */
  anchor?: "start" | "middle" | "end";
  /** The colour of an outline that keeps the text legible over marks. */
  halo?: string;
}

export interface Painter {
  path(paint: PathStyle, trace: (path: PathBuilder) => void): void;
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, type: TextStyle): void;
}

/** A guess that needs no font, since there is none in Node. */
export function textWidth(text: string, size: number): number {
  return (
    [...text].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 1 : /[A-Z0-9mw]/.test(letter) ? 0.68 : 0.53), 0) *
    size
  );
}

export function truncated(text: string, letters = 28): string {
  return text.length > letters ? `${[...text].slice(0, letters - 1).join("")}…` : text;
}

/** A disc, or a regular polygon that looks as large. */
export function traceShape(path: PathBuilder, x: number, y: number, radius: number, corners = 0): void {
  if (corners === 0) {
    // An SVG arc bulges if its ends and its radius are rounded apart.
    const [middleX, middleY, rounded] = [x, y, radius].map((value) => Math.round(10 * value) / 10);
    path.moveTo(middleX + rounded, middleY);
    path.arc(middleX, middleY, rounded, 0, 2 * Math.PI);
    return;
  }
  const reach = radius * (1 + 1.1 / corners);
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    path[corner === 0 ? "moveTo" : "lineTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  path.closePath();
}

export function pathData(trace: (path: PathBuilder) => void): string {
  const path = pathRound(1);
  trace(path);
  return path.toString();
}

export function canvasPainter(context: CanvasRenderingContext2D): Painter {
  context.lineJoin = "round";
  context.textBaseline = "middle";
  return {
    path({ fill, stroke, width = 1, opacity = 1, dashed }, trace) {
      context.beginPath();
      trace(context);
      context.globalAlpha = opacity;
      if (fill) {
        context.fillStyle = fill;
        context.fill();
      }
      if (stroke) {
        context.strokeStyle = stroke;
        context.lineWidth = width;
        context.setLineDash(dashed ? DASHES : []);
        context.stroke();
        context.setLineDash([]);
      }
    },
    text(text, x, y, { color, size, bold, halo, anchor = "start" }) {
      context.textAlign = anchor === "middle" ? "center" : anchor;
      Object.assign(context, { globalAlpha: 1, font: `${bold ? 650 : 450} ${size}px ${FONT}`, fillStyle: color });
      if (halo) Object.assign(context, { strokeStyle: halo, lineWidth: 3 }).strokeText(text, x, y);
      context.fillText(text, x, y);
    },
  };
}

/** Text that stays text in XML and HTML. Characters that XML cannot hold become U+FFFD. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

export function tag(name: string, attributes: Record<string, string | number | undefined>, content = ""): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`).join("")}>${content}</${name}>\n`;
}

/** The SVG elements for what `draw` draws. */
export function svgOf(draw: (painter: Painter) => void): string {
  const elements: string[] = [];
  draw({
    path({ fill = "none", stroke, width, opacity, dashed, title }, trace) {
      const line = { stroke, "stroke-width": width, "stroke-dasharray": dashed ? DASHES.join(" ") : undefined };
      const attributes = { d: pathData(trace), fill, ...line, opacity };
      elements.push(tag("path", attributes, title && tag("title", {}, escapeMarkup(title))));
    },
    text(text, x, y, { color, size, bold, halo, anchor }) {
      const place = { x: x.toFixed(1), y: (y + 0.35 * size).toFixed(1), "text-anchor": anchor };
      const type = { fill: color, "font-size": size, "font-weight": bold ? "bold" : undefined };
      const outline = halo && { stroke: halo, "stroke-width": 3, "paint-order": "stroke" };
      elements.push(tag("text", { ...place, ...type, ...outline }, escapeMarkup(text)));
    },
  });
  return elements.join("");
}
