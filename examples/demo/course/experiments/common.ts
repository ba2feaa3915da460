/** What the lessons' experiments share. They use no DOM, so that tests can repeat them with many seeds. */
import { randomLcg } from "d3-random";
import { type Embedding, project } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";

export type Vector = readonly [x: number, y: number];

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]) => sum(values) / values.length;
export function deviation(values: readonly number[]): number {
  const center = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - center) ** 2)));
}

export const plus = (...all: Vector[]): Vector => [sum(all.map(([x]) => x)), sum(all.map(([, y]) => y))];
export const times = (factor: number, [x, y]: Vector): Vector => [factor * x, factor * y];
export const minus = (a: Vector, b: Vector) => plus(a, times(-1, b));
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1];
export const distance = (a: Vector, b: Vector) => Math.hypot(...minus(a, b));
export const centroid = (all: readonly Vector[]) => times(1 / all.length, plus(...all));

/** Seeded random numbers. The golden ratio keeps the streams of consecutive seeds apart. */
export function randomOf(seed: number) {
  const uniform = randomLcg((seed * 0.6180339887) % 1);
  const below = (limit: number) => Math.floor(limit * uniform());
  const tenths = () => (below(21) - 10) / 10;
  /** Its numbers have one decimal, for sums by hand. */
  const vector = (): Vector => [tenths(), tenths()];
  return { uniform, below, vector };
}

/** Runs `experiment` once for each of its settings. */
export function memoized<Settings, Result>(
  experiment: (settings: Settings, signal?: AbortSignal) => Promise<Result>,
): typeof experiment {
  const results = new Map<string, Result>();
  return async (settings, signal) => {
    const key = JSON.stringify(settings);
    if (!results.has(key)) results.set(key, await experiment(settings, signal));
    return results.get(key)!;
  };
}

/** Each row along the two directions in which the rows differ most. */
export async function flattened(embedding: Embedding, signal?: AbortSignal): Promise<Vector[]> {
  const { coordinates } = await project(embedding, { signal });
  return embedding.ids.map((_, row) => [coordinates[2 * row], coordinates[2 * row + 1]]);
}

/** How many karate members' points lie nearer to the middle of their own side than to the other's. */
export function onOwnSide(points: readonly Vector[]): number {
  const sides = karate.ids.map((id) => karate.labels.get(id) === "Officer");
  const middleOf = (side: boolean) => centroid(points.filter((_, row) => sides[row] === side));
  return sides.filter((side, row) => distance(points[row], middleOf(side)) < distance(points[row], middleOf(!side)))
    .length;
}
