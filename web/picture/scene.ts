/** What one pane shows, and how it is drawn. */
import { type Coloring, styleOf } from "./coloring.js";
import { isDrawn, type Points, spanOf } from "./geometry.js";
import { type Circle, NamePlacer } from "./name-placer.js";
import { type Painter, type PathBuilder, type PathStyle, textWidth, traceShape, truncated } from "./painter.js";
import { MANY_NODES, type RankedGraph } from "./ranked-graph.js";
import type { Theme } from "./theme.js";

const MARGIN = 30;
const LABEL_SIZE = 11;
/** How many of the nodes in view compete for a name, best connected first. */
const FEW_NODES = 150;
/** Among more edges than this, the long ones are faint, so that they do not hide the communities that they cross. */
const FEW_EDGES = 1000;
const LONG_EDGE = 0.25;
export const FADED = 0.26;

/** What the panes have in common. */
export interface SceneStyle extends RankedGraph {
  names: readonly string[];
  coloring: Coloring;
  theme: Theme;
  /** A row, then the rows that are listed for it. Empty when no node is marked. */
  marked: readonly number[];
  /** Whether those are suggested links. */
  areLinks?: boolean;
  hovered?: number;
  /** The one group to show at full strength. */
  only?: number;
}

export interface Drawing {
  points: Points;
  /** Pairs of rows. */
  edges?: Uint32Array;
  /** Of which `edges` may be a sample. A marked node is drawn with all of its own. */
  allEdges?: Uint32Array;
}

export interface Viewport {
  width: number;
  height: number;
  /** d3-zoom's transform. */
  zoom: { k: number; x: number; y: number };
}

export class Scene {
  /** The rows that are drawn, best connected first. */
  readonly rows: Uint32Array;
  readonly #reach: number[];
  /** Pixels for a unit, and where the origin lies. */
  scale = 1;
  origin = [0, 0];
  /** The radius of a typical node. */
  radius = 1;
  #viewport!: Viewport;

  constructor(
    public style: SceneStyle,
    readonly drawing: Drawing,
  ) {
    this.rows = style.ranked.filter((row) => isDrawn(drawing.points, row));
    this.#reach = [0, 1].map((axis) => Math.max(0.05, spanOf(drawing.points, axis).reach));
  }

  within(viewport: Viewport): this {
    const { width, height, zoom } = viewport;
    this.#viewport = viewport;
    this.scale =
      zoom.k * Math.max(1, Math.min((width / 2 - MARGIN) / this.#reach[0], (height / 2 - MARGIN) / this.#reach[1]));
    this.origin = [zoom.x + (zoom.k * width) / 2, zoom.y + (zoom.k * height) / 2];
    const room = Math.sqrt(width * height) / Math.max(1, this.rows.length) ** 0.4;
    this.radius = Math.min(8, Math.max(1, (this.drawing.edges ? 0.08 : 0.07) * room) * zoom.k ** 0.4);
    return this;
  }

  x(row: number): number {
    return this.origin[0] + this.scale * this.drawing.points[2 * row];
  }

  y(row: number): number {
    return this.origin[1] + this.scale * this.drawing.points[2 * row + 1];
  }

  /** The row that is drawn nearest to a place, if it is within reach of a finger. */
  rowAt(x: number, y: number): number | undefined {
    let nearest: number | undefined;
    let least = 16 ** 2;
    for (const row of this.rows) {
      const distance = (this.x(row) - x) ** 2 + (this.y(row) - y) ** 2;
      if (distance < least) [nearest, least] = [row, distance];
    }
    return nearest;
  }

  /** Edges and nodes. Of more than `limit` nodes, an even sample is drawn. */
  drawBase(painter: Painter, limit = Infinity): void {
    const { theme, coloring, marked, only } = this.style;
    const { edges } = this.drawing;
    const strength = marked.length > 0 ? FADED : 1;
    if (edges) {
      const opacity = Math.max(0.2, Math.min(0.5, 2.2 / edges.length ** 0.28)) * Math.sqrt(strength);
      const areMany = edges.length > 2 * FEW_EDGES;
      const paint = { stroke: theme.edge, opacity, width: areMany ? 0.7 : 1 };
      const isFaint = (a: number, b: number) =>
        areMany && Math.hypot(this.x(a) - this.x(b), this.y(a) - this.y(b)) > LONG_EDGE * this.scale;
      this.#drawEdges(painter, edges, isFaint, { ...paint, opacity: 0.4 * opacity });
      this.#drawEdges(painter, edges, (a, b) => !isFaint(a, b), paint);
    }
    const opacityOf = (group: number) => (only === undefined || only === group ? strength : FADED / 2);
    const stride = Math.ceil(this.rows.length / limit) || 1;
    const rows = this.rows.filter((row, index) => index % stride === 0 && this.#isVisible(row));
    if (this.rows.length <= MANY_NODES) {
      for (const row of rows) this.#drawNode(painter, row, opacityOf(coloring.groupOf[row]));
      return;
    }
    for (const [index, group] of [...coloring.groups.entries()].reverse()) {
      painter.path({ fill: styleOf(group, theme).color, opacity: 0.8 * opacityOf(index) }, (path) => {
        for (const row of rows)
          if (coloring.groupOf[row] === index) traceShape(path, this.x(row), this.y(row), this.radius);
      });
    }
  }

  /** The marked node with those that are listed for it, the one under the pointer, and the names that fit. */
  drawMarks(painter: Painter): void {
    const { theme, marked, areLinks, hovered } = this.style;
    const { points, allEdges } = this.drawing;
    const rows = marked.filter((row) => isDrawn(points, row));
    const [focus] = marked;
    if (rows.length > 0 && rows[0] === focus) {
      if (allEdges) {
        const paint = { stroke: theme.ink, opacity: this.style.degrees[focus] > 100 ? 0.15 : 0.45, width: 1.1 };
        this.#drawEdges(painter, allEdges, (a, b) => a === focus || b === focus, paint);
      }
      if (allEdges && areLinks) {
        const links = Uint32Array.from(rows.slice(1).flatMap((row) => [focus, row]));
        this.#drawEdges(painter, links, () => true, { stroke: theme.accent, width: 1.6, dashed: true });
      }
      const halo = { fill: styleOf(this.#groupOf(focus), theme).color, opacity: 0.22 };
      painter.path(halo, (path) => traceShape(path, this.x(focus), this.y(focus), this.#radiusOf(focus) + 10));
    }
    if (hovered !== undefined && hovered !== focus && isDrawn(points, hovered)) rows.unshift(hovered);
    for (const row of rows.toReversed()) this.#drawNode(painter, row, 1, row === focus ? 2.2 : 1.2);
    this.#drawNames(painter, rows);
  }

  #groupOf(row: number) {
    return this.style.coloring.groups[this.style.coloring.groupOf[row]];
  }

  #isVisible(row: number): boolean {
    const { width, height } = this.#viewport;
    return Math.abs(this.x(row) - width / 2) < width / 2 + 10 && Math.abs(this.y(row) - height / 2) < height / 2 + 10;
  }

  #radiusOf(row: number): number {
    const { degrees, ranked } = this.style;
    return Math.max(1.5, this.radius * (0.68 + 0.9 * Math.sqrt(degrees[row] / (degrees[ranked[0]] + 8))));
  }

  #drawNode(painter: Painter, row: number, opacity: number, ring?: number): void {
    const { theme, names } = this.style;
    const { color, corners } = styleOf(this.#groupOf(row), theme);
    const radius = ring ? Math.max(4, this.#radiusOf(row)) + ring / 2 : this.#radiusOf(row);
    const stroke = ring ? theme.ink : radius > 3 ? theme.surface : undefined;
    painter.path({ fill: color, stroke, width: ring, opacity, title: names[row] }, (path) =>
      traceShape(path, this.x(row), this.y(row), radius, corners),
    );
  }

  #drawEdges(
    painter: Painter,
    edges: Uint32Array,
    accepts: (source: number, target: number) => boolean,
    paint: PathStyle,
  ): void {
    const hasArrows = this.style.graph.directed && this.radius > 3;
    // A canvas strokes many short paths much faster than one long one.
    for (let start = 0; start < edges.length; start += 64) {
      const chosen: number[] = [];
      for (let at = start; at < Math.min(edges.length, start + 64); at += 2)
        if (accepts(edges[at], edges[at + 1])) chosen.push(at);
      if (chosen.length === 0) continue;
      painter.path(paint, (path) => {
        for (const at of chosen) this.#traceEdge(path, edges[at], edges[at + 1], hasArrows);
      });
    }
  }

  #traceEdge(path: PathBuilder, source: number, target: number, hasArrow: boolean): void {
    const [x, y] = [this.x(target), this.y(target)];
    if (source === target) {
      traceShape(path, x, y - this.#radiusOf(target), this.#radiusOf(target));
      return;
    }
    path.moveTo(this.x(source), this.y(source));
    path.lineTo(x, y);
    if (!hasArrow) return;
    const back = Math.atan2(this.y(source) - y, this.x(source) - x);
    const [tipX, tipY] = [x + this.#radiusOf(target) * Math.cos(back), y + this.#radiusOf(target) * Math.sin(back)];
    for (const angle of [back - 0.45, back + 0.45]) {
      path.moveTo(tipX, tipY);
      path.lineTo(tipX + 7 * Math.cos(angle), tipY + 7 * Math.sin(angle));
    }
  }

  #spotOf(row: number): Circle {
    return { x: this.x(row), y: this.y(row), radius: Math.max(4, this.#radiusOf(row)) };
  }

  /** The marked `rows` come first. Beside a selection, other nodes are named only once the pane is zoomed in. */
  #drawNames(painter: Painter, rows: readonly number[]): void {
    const { theme, names, marked, hovered, only, coloring } = this.style;
    const shown = new Set(rows.filter((row) => this.#isVisible(row)));
    const markedCount = shown.size;
    for (const row of marked.length === 0 || this.#viewport.zoom.k > 1 ? this.rows : []) {
      if (this.#isVisible(row) && (only === undefined || coloring.groupOf[row] === only)) shown.add(row);
      if (shown.size > FEW_NODES) break;
    }
    const spots = Array.from(shown, (row) => this.#spotOf(row));
    const placer = new NamePlacer(this.#viewport);
    placer.avoid(spots.slice(0, markedCount));
    for (const [at, row] of [...shown].entries()) {
      if (at === markedCount) placer.avoid(shown.size > FEW_NODES ? undefined : spots);
      const bold = row === marked[0];
      const [name, size] = [truncated(names[row]), bold ? LABEL_SIZE + 2 : LABEL_SIZE];
      const place = placer.place(spots[at], textWidth(name, size), size, bold || row === hovered);
      const color = marked.length > 0 && at >= markedCount ? theme.muted : theme.ink;
      if (place) painter.text(name, place.x, place.y, { color, size, bold, halo: theme.surface, anchor: place.anchor });
    }
  }
}
