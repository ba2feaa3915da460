/** Points are x, y pairs in a node's row, centred and within [-1, 1]. A node that is not drawn holds NaN. */
import type { Embedding } from "../index.js";
import { isUntrained } from "../model/similarity.js";

export type Points = Float32Array;

/** How many rows choose the direction that a snapshot is seen from. */
const AXIS_SAMPLE_ROWS = 1500;

export const isDrawn = (points: Points, row: number) => !Number.isNaN(points[2 * row]);

/** The middle and half the size of the points' range along x (0) or y (1). */
export function spanOf(points: Points, axis: number): { middle: number; reach: number } {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < points.length; at += 2) {
    if (points[at] < low) low = points[at];
    if (points[at] > high) high = points[at];
  }
  return low > high ? { middle: 0, reach: 0 } : { middle: (low + high) / 2, reach: (high - low) / 2 };
}

/** Centres and scales any coordinates, keeping their shape. */
export function normalized(coordinates: Float32Array): Points {
  const spans = [spanOf(coordinates, 0), spanOf(coordinates, 1)];
  const reach = Math.max(spans[0].reach, spans[1].reach) || 1;
  return coordinates.map((value, at) => (value - spans[at % 2].middle) / reach);
}

/** Orthogonal Procrustes: `coordinates`, rotated and perhaps mirrored to lie as nearly as possible over `guide`. */
export function procrustesAligned(coordinates: Float32Array, guide: Points): Points {
  let [count, sumX, sumY, sumU, sumV, xu, xv, yu, yv] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < coordinates.length; at += 2) {
    const x = coordinates[at];
    const y = coordinates[at + 1];
    const u = guide[at];
    const v = guide[at + 1];
    if (Number.isNaN(x + u)) continue;
    count++;
    sumX += x;
    sumY += y;
    sumU += u;
    sumV += v;
    xu += x * u;
    xv += x * v;
    yu += y * u;
    yv += y * v;
  }
  if (count === 0) return normalized(coordinates);
  xu -= (sumX * sumU) / count;
  xv -= (sumX * sumV) / count;
  yu -= (sumY * sumU) / count;
  yv -= (sumY * sumV) / count;

  const mirror = xu * yv < xv * yu ? -1 : 1;
  const angle = Math.atan2(xv - mirror * yu, xu + mirror * yv);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = new Float32Array(coordinates.length);
  for (let at = 0; at < turned.length; at += 2) {
    turned[at] = cos * coordinates[at] - sin * mirror * coordinates[at + 1];
    turned[at + 1] = sin * coordinates[at] + cos * mirror * coordinates[at + 1];
  }
  return normalized(turned);
}

/** Points that favour no direction, to follow when there is no earlier picture. */
export function isotropicPoints(rows: number): Points {
  return new Float32Array(2 * rows).map((_, at) => Math.sin(at * at));
}

function dot(axis: Float64Array, values: ArrayLike<number>, start = 0): number {
  let sum = 0;
  for (let i = 0; i < axis.length; i++) sum += axis[i] * values[start + i];
  return sum;
}

/** The direction in which the vectors of `rows` vary with one coordinate of `guide`, at right angles to `other`. */
function axisOf({ vectors, dimensions }: Embedding, rows: number[], guide: Points, side: number, other?: Float64Array) {
  const mean = rows.reduce((sum, row) => sum + guide[2 * row + side], 0) / rows.length;
  const axis = new Float64Array(dimensions);
  for (const row of rows) {
    const weight = guide[2 * row + side] - mean;
    for (let i = 0; i < dimensions; i++) axis[i] += weight * vectors[row * dimensions + i];
  }
  const overlap = other ? dot(axis, other) : 0;
  const square = axis.map((value, i) => value - overlap * (other?.[i] ?? 0));
  const length = Math.hypot(...square) || 1;
  return square.map((value) => value / length);
}

/**
 * A snapshot's projection on the plane where it looks most like `guide`. The worker is busy training, so it cannot run PCA.
 * Letting each picture guide the next is cheap and steady, and drifts towards the plane of widest spread.
 */
export function projectToward(snapshot: Embedding, guide: Points): Points {
  const { ids, vectors, dimensions } = snapshot;
  const trained = [...ids.keys()].filter((row) => !isUntrained(vectors, dimensions, row));
  const known = trained.filter((row) => isDrawn(guide, row));
  const sample = known.filter((_, index) => index % Math.ceil(known.length / AXIS_SAMPLE_ROWS) === 0);
  const across = axisOf(snapshot, sample, guide, 0);
  const down = axisOf(snapshot, sample, guide, 1, across);

  const projection = new Float32Array(2 * ids.length).fill(Number.NaN);
  for (const row of trained) {
    projection[2 * row] = dot(across, vectors, row * dimensions);
    projection[2 * row + 1] = dot(down, vectors, row * dimensions);
  }
  return procrustesAligned(projection, guide);
}

/** The points `share` of the way from `from` to `to`. */
export function interpolate(from: Points, to: Points, share: number): Points {
  return to.map((value, at) => (Number.isNaN(from[at]) ? value : from[at] + share * (value - from[at])));
}
