/** Small graphs and points in the plane, as Observable Plot marks. */
import * as Plot from "@observablehq/plot";
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Graph } from "node2vec-wasm";
import { COLORS } from "../shared/chart.js";
import type { Vector } from "./experiments/common.js";

export type Pair = readonly [string, string];

export function pairsOf({ ids, sources, targets }: Graph): Pair[] {
  return Array.from(sources, (row, edge) => [ids[row], ids[targets[edge]]]);
}

function pointsByForces(graph: Graph): Vector[] {
  const nodes = graph.ids.map(() => ({}) as { x: number; y: number });
  const links = Array.from(graph.sources, (source, edge) => ({ source, target: graph.targets[edge] }));
  forceSimulation(nodes)
    .stop()
    .force("link", forceLink(links).distance(40))
    .force("charge", forceManyBody().strength(-180))
    .force("x", forceX().strength(0.05))
    .force("y", forceY().strength(0.09))
    .tick(250);
  return nodes.map(({ x, y }) => [x, y]);
}

/** A graph with a point for each node. The data of its marks are ids, and pairs of ids. */
export class Network {
  readonly #place = { x: (id: string) => this.at(id)[0], y: (id: string) => this.at(id)[1] };

  constructor(
    readonly graph: Graph,
    readonly points = pointsByForces(graph),
  ) {}

  at(id: string): Vector {
    return this.points[this.graph.rowOf(id)];
  }

  links(pairs: readonly Pair[] = pairsOf(this.graph), style: Plot.LinkOptions = {}) {
    const end = (side: number, axis: number) => (pair: Pair) => this.at(pair[side])[axis];
    const ends = { x1: end(0, 0), y1: end(0, 1), x2: end(1, 0), y2: end(1, 1) };
    return Plot.link(pairs, { ...ends, stroke: COLORS.faint, strokeOpacity: 0.6, strokeWidth: 1, ...style });
  }

  dots(style: Plot.DotOptions = {}, ids = this.graph.ids) {
    return Plot.dot(ids, { ...this.#place, r: 4, fill: COLORS.faint, stroke: "var(--surface)", ...style });
  }

  names(style: Plot.TextOptions = {}, ids = this.graph.ids) {
    return Plot.text(ids, { ...this.#place, text: (id) => id, fill: "var(--ink)", fontSize: 10, ...style });
  }
}

/** For text that lies over other marks. */
export const HALO = { fill: "var(--ink)", stroke: "var(--surface)", strokeWidth: 3, fontSize: 12, fontWeight: 600 };

/** A plot without axes, whose radii and colours are taken as they are given. */
export function bare(height: number, marks: Plot.Markish[], margin = 18): Plot.PlotOptions {
  return { height, margin, axis: null, r: { type: "identity" }, color: { type: "identity" }, marks };
}

/** `plot` with room for `points` and one scale on both axes, so that distances and angles are true. */
export function toScale(width: number, points: readonly Vector[], plot: Plot.PlotOptions): Plot.PlotOptions {
  const sizes = [width, plot.height!].map((size) => size - 2 * plot.margin!);
  const extents = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
  const perPixel = Math.max(1e-9, ...extents.map(([low, high], axis) => (high - low) / sizes[axis]));
  const [x, y] = extents.map(([low, high], axis) => ({
    domain: [-1, 1].map((sign) => (low + high + sign * perPixel * sizes[axis]) / 2),
  }));
  return { ...plot, x, y };
}
