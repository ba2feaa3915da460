/**
 * Two ways to place a graph's nodes, as x, y pairs. Both know nothing of the embedding beside them, and give the same
 * numbers in every engine.
 */
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Coroutine } from "../base/scheduler.js";
import { cleora, type Graph, project, type RunOptions } from "../index.js";
import { normalized, spanOf } from "./geometry.js";

const TICKS = 250;
/** Cools the simulation to a thousandth in `TICKS`. */
const COOLING = 0.0272;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Springs show each edge of a small, sparse graph, but pull a larger one into a ball. */
export function* placeByForces({ ids, sources, targets }: Graph): Coroutine<Float32Array> {
  // d3's own spiral, but rounded: engines differ in a sine's last bit, and the simulation would magnify that.
  const nodes = ids.map((_, row) => {
    const [x, y] = [Math.cos, Math.sin].map((of) => Math.fround(10 * Math.sqrt(row + 0.5) * of(row * GOLDEN_ANGLE)));
    return { x, y };
  });
  const links = Array.from(sources, (source, edge) => ({ source: nodes[source], target: nodes[targets[edge]] }));
  const simulation = forceSimulation(nodes)
    .stop()
    .alphaDecay(COOLING)
    .force("link", forceLink(links.filter(({ source, target }) => source !== target)).distance(36))
    .force("charge", forceManyBody().strength(-150))
    .force("x", forceX().strength(0.09))
    .force("y", forceY().strength(0.09));
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    yield;
  }
  return Float32Array.from(nodes.flatMap(({ x, y }) => [x, y]));
}

/** UMAP of a quick embedding keeps each community together. Nodes without neighbours stand in rows below. */
export async function placeByCommunities(graph: Graph, { signal, onProgress }: RunOptions): Promise<Float32Array> {
  const count = graph.ids.length;
  const { coordinates, untrained } = await project(await cleora(graph, { dimensions: 32, signal }), {
    method: "umap",
    metric: "cosine",
    minDistance: count > 1000 ? 0.8 : 1,
    neighbors: count > 1000 ? 15 : 30,
    iterations: 150,
    signal,
    onProgress: (progress) => onProgress?.({ ...progress, phase: "laying out the graph" }),
  });
  const points = normalized(coordinates);
  const [top, columns] = [spanOf(points, 1).reach + 0.08, 2 * Math.ceil(Math.sqrt(count))];
  for (const [place, id] of untrained.entries()) {
    const [column, line] = [place % columns, Math.floor(place / columns)];
    points.set([(2 * column) / columns - 1, top + (2 * line) / columns], 2 * graph.rowOf(id));
  }
  return points;
}
