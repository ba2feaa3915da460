import type { Direction } from "../options/graph.js";
import type { GraphData } from "./data.js";

/** Compressed sparse rows: the neighbours of row `i` are `rows[offsets[i]]` up to `rows[offsets[i + 1]]`. */
interface Csr {
  offsets: Uint32Array;
  rows: Uint32Array;
}

/** Lists each edge under `from`, and with `bothWays` under `to` as well, in the order of the edges. */
function csrOf(nodeCount: number, from: Uint32Array, to: Uint32Array, bothWays: boolean): Csr {
  const offsets = new Uint32Array(nodeCount + 2);
  for (let edge = 0; edge < from.length; edge++) {
    offsets[from[edge] + 2]++;
    if (bothWays && from[edge] !== to[edge]) offsets[to[edge] + 2]++;
  }
  for (let row = 2; row < offsets.length; row++) offsets[row] += offsets[row - 1];
  const rows = new Uint32Array(offsets[nodeCount + 1]);
  for (let edge = 0; edge < from.length; edge++) {
    rows[offsets[from[edge] + 1]++] = to[edge];
    if (bothWays && from[edge] !== to[edge]) rows[offsets[to[edge] + 1]++] = from[edge];
  }
  return { offsets, rows };
}

/** Each node's neighbours and degree. Building it is linear in the edges, and a look-up is linear in its result. */
export class Adjacency {
  readonly #ids: readonly string[];
  readonly #out: Csr;
  /** The same as `#out` in an undirected graph. */
  readonly #in: Csr;
  readonly #degrees: Uint32Array;
  /** All zeros between calls. */
  readonly #isListed: Uint8Array;

  constructor({ ids, sources, targets, directed }: GraphData) {
    this.#ids = ids;
    this.#out = csrOf(ids.length, sources, targets, !directed);
    this.#in = directed ? csrOf(ids.length, targets, sources, false) : this.#out;
    this.#isListed = new Uint8Array(directed ? ids.length : 0);
    this.#degrees = new Uint32Array(ids.length);
    for (let edge = 0; edge < sources.length; edge++) {
      this.#degrees[sources[edge]]++;
      this.#degrees[targets[edge]]++;
    }
  }

  degree(row: number, direction: Direction): number {
    if (direction === "both" || this.#in === this.#out) return this.#degrees[row];
    const { offsets } = direction === "in" ? this.#in : this.#out;
    return offsets[row + 1] - offsets[row];
  }

  neighbors(row: number, direction: Direction): string[] {
    const { offsets, rows } = direction === "in" ? this.#in : this.#out;
    const [ids, start, end] = [this.#ids, offsets[row], offsets[row + 1]];
    const found = new Array<string>(end - start);
    for (let at = start; at < end; at++) found[at - start] = ids[rows[at]];
    if (direction !== "both" || this.#in === this.#out) return found;

    const [incoming, isListed] = [this.#in, this.#isListed];
    for (let at = start; at < end; at++) isListed[rows[at]] = 1;
    for (let at = incoming.offsets[row]; at < incoming.offsets[row + 1]; at++) {
      if (!isListed[incoming.rows[at]]) found.push(ids[incoming.rows[at]]);
    }
    for (let at = start; at < end; at++) isListed[rows[at]] = 0;
    return found;
  }

  /** Marks the k-core: what is left when nodes of a degree under `least` are removed until there are none. */
  core(least: number): Uint8Array {
    const degrees = this.#degrees.slice();
    const removed = [...degrees.keys()].filter((row) => degrees[row] < least);
    for (const row of removed) {
      for (const { offsets, rows } of new Set([this.#out, this.#in])) {
        for (let at = offsets[row]; at < offsets[row + 1]; at++) {
          if (degrees[rows[at]]-- === least) removed.push(rows[at]);
        }
      }
    }
    const isKept = new Uint8Array(degrees.length).fill(1);
    for (const row of removed) isKept[row] = 0;
    return isKept;
  }
}
