/** The twin of `edge_vector` in src/evaluate/link_scorer.cpp. */

import { runSync } from "../base/scheduler.js";
import { concatArrays } from "../base/typed-arrays.js";
import type { EdgeOperator } from "../options/similarity.js";

const COMBINE: Record<Exclude<EdgeOperator, "concatenate">, (a: number, b: number) => number> = {
  hadamard: (a, b) => a * b,
  average: (a, b) => (a + b) / 2,
  sum: (a, b) => a + b,
  l1: (a, b) => Math.abs(a - b),
  l2: (a, b) => Math.fround(a - b) * Math.fround(a - b),
};

export function edgeVector(operator: EdgeOperator, a: Float32Array, b: Float32Array): Float32Array {
  if (operator === "concatenate") return runSync(concatArrays(Float32Array, [a, b]));
  const [combine, edge] = [COMBINE[operator], new Float32Array(a.length)];
  for (let i = 0; i < edge.length; i++) edge[i] = combine(a[i], b[i]);
  return edge;
}
