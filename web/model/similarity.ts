/** Synchronous vector look-ups: the only mathematics that is done on the caller's thread. */
import type { Metric } from "../options/similarity.js";

const BLOCK_ROWS = 64;

export function isUntrained(vectors: Float32Array, dimensions: number, row: number): boolean {
  for (let at = row * dimensions; at < (row + 1) * dimensions; at++) if (vectors[at] !== 0) return false;
  return true;
}

/**
 * For each of the `count` rows from `first` on, its dot product with `query` and its squared length.
 * Two rows and four dimensions are taken at a time, and `| 0` spares overflow checks.
 */
function dotsAndSquares(
  query: Float64Array,
  rows: Float32Array,
  first: number,
  count: number,
  dots: Float64Array,
  squares: Float64Array,
): void {
  const size = query.length;
  for (let row = 0; row < count; row += 2) {
    const a = (first + row) * size;
    const b = row + 1 < count ? a + size : a;
    let dotA = 0;
    let dotB = 0;
    let squareA = 0;
    let squareB = 0;
    let i = 0;
    // biome-ignore format: one line for each array's four numbers
    for (; i + 3 < size; i += 4) {
      const q0 = query[i], q1 = query[(i + 1) | 0], q2 = query[(i + 2) | 0], q3 = query[(i + 3) | 0];
      const x0 = rows[(a + i) | 0], x1 = rows[(a + i + 1) | 0], x2 = rows[(a + i + 2) | 0], x3 = rows[(a + i + 3) | 0];
      const y0 = rows[(b + i) | 0], y1 = rows[(b + i + 1) | 0], y2 = rows[(b + i + 2) | 0], y3 = rows[(b + i + 3) | 0];
      dotA += x0 * q0 + x1 * q1 + x2 * q2 + x3 * q3;
      dotB += y0 * q0 + y1 * q1 + y2 * q2 + y3 * q3;
      squareA += x0 * x0 + x1 * x1 + x2 * x2 + x3 * x3;
      squareB += y0 * y0 + y1 * y1 + y2 * y2 + y3 * y3;
    }
    for (; i < size; i++) {
      dotA += rows[a + i] * query[i];
      dotB += rows[b + i] * query[i];
      squareA += rows[a + i] * rows[a + i];
      squareB += rows[b + i] * rows[b + i];
    }
    dots[row] = dotA;
    dots[row + 1] = dotB;
    squares[row] = squareA;
    squares[row + 1] = squareB;
  }
}

/** By the same sums as `dotsAndSquares`, so that equal vectors are exactly 0 apart. */
function dot(a: Float32Array, b: Float32Array): number {
  const dots = new Float64Array(2);
  dotsAndSquares(new Float64Array(a), b, 0, 1, dots, new Float64Array(2));
  return dots[0];
}

export const norm = (vector: Float32Array) => Math.sqrt(dot(vector, vector));

function scoreOf(metric: Metric, product: number, square: number, querySquare: number): number {
  if (metric === "dot") return product;
  if (metric === "euclidean") return 0 - Math.sqrt(Math.max(0, square + querySquare - 2 * product));
  return product === 0 ? 0 : Math.max(-1, Math.min(1, product / Math.sqrt(square * querySquare)));
}

/** Higher is nearer. */
export function similarity(metric: Metric, a: Float32Array, b: Float32Array): number {
  return scoreOf(metric, dot(a, b), dot(b, b), dot(a, a));
}

/** The `k` trained, `eligible` rows that are nearest to `query`, nearest first, ties in row order. */
export function nearestRows(
  metric: Metric,
  query: Float32Array,
  rows: Float32Array,
  k: number,
  eligible: (row: number) => boolean,
) {
  const count = rows.length / query.length;
  const [wide, querySquare] = [new Float64Array(query), dot(query, query)];
  const [dots, squares] = [new Float64Array(BLOCK_ROWS), new Float64Array(BLOCK_ROWS)];
  let best: { row: number; score: number }[] = [];
  let threshold = -Infinity;
  const trimmed = () => best.sort((a, b) => b.score - a.score || a.row - b.row).slice(0, k);
  for (let row = 0; row < count; row++) {
    const place = row % BLOCK_ROWS;
    if (place === 0) dotsAndSquares(wide, rows, row, Math.min(BLOCK_ROWS, count - row), dots, squares);
    const score = scoreOf(metric, dots[place], squares[place], querySquare);
    if (score > threshold && squares[place] > 0 && eligible(row) && best.push({ row, score }) === 2 * k) {
      best = trimmed();
      threshold = best[k - 1].score;
    }
  }
  return trimmed();
}
