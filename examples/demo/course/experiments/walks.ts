/** Lesson 2: one walker on the karate club, and many on a grid. */
import { Graph, randomWalks, transitionProbabilities } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { distance, mean, memoized, range, sum, type Vector } from "./common.js";

export type Bias = { p: number; q: number };
export const KINDS = ["back", "near", "out"] as const;

/** The steps that can follow `path`, by kind. A step's probability is its weight over the `total`. */
export async function nextSteps(path: string[], { p, q }: Bias, signal?: AbortSignal) {
  const [previous, current] = path.slice(-2);
  const near = karate.neighbors(previous);
  const weights = { back: 1 / p, near: 1, out: 1 / q };
  const steps = (await transitionProbabilities(karate, { previous, current, p, q, signal })).map(
    ({ id, probability }) => {
      const kind = KINDS[id === previous ? 0 : near.includes(id) ? 1 : 2];
      return { id, probability, kind, weight: weights[kind] };
    },
  );
  steps.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return { previous, current, steps, total: sum(steps.map(({ weight }) => weight)) };
}

/** A hexagon of triangles, where distance from the middle is easy to see. */
function triangles(radius: number) {
  const offsets = range(2 * radius + 1).map((index) => index - radius);
  const cells = offsets.flatMap((a) => offsets.filter((b) => Math.abs(a + b) <= radius).map((b) => [a, b]));
  const nodes = cells.map(String);
  const edges = cells.flatMap(([a, b]) =>
    [`${a + 1},${b}`, `${a},${b + 1}`, `${a + 1},${b - 1}`]
      .filter((to) => nodes.includes(to))
      .map((to) => [`${a},${b}`, to]),
  );
  const points = cells.map(([a, b]): Vector => [a + b / 2, b * Math.sin(Math.PI / 3)]);
  return { graph: Graph.fromEdges(edges, { nodes }), points };
}
export const GRID = triangles(8);

/** Walks of 12 steps from the grid's middle, and how far from it they end on average. */
export const gridWalks = memoized(async (settings: Bias & { seed?: number }, signal) => {
  const options = { ...settings, signal, startNodes: ["0,0"], walksPerNode: 1000, walkLength: 13 };
  const { nodes, offsets } = await randomWalks(GRID.graph, options);
  const walks = Array.from(offsets.subarray(1), (end, walk) =>
    Array.from(nodes.subarray(offsets[walk], end), (row) => GRID.points[row]),
  );
  return { shown: walks.slice(0, 25), reach: mean(walks.map((walk) => distance(walk.at(-1)!, walk[0]))) };
});
