/** The part of a large graph that is drawn. */
import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { RankedGraph } from "./ranked-graph.js";

const PART_NODES = 400;
/** Otherwise a hub's neighbours would fill the part, and show nothing but a star. */
const NODES_PER_HOP = 130;
const MAX_HOPS = 12;

/** `seeds` and the rows around them, in order: the first seed's neighbours, then those most tied to the part so far. */
export function* rowsAround(
  { graph: { sources, targets }, degrees }: RankedGraph,
  seeds: readonly number[],
): Coroutine<number[]> {
  const rows = [...seeds];
  const isTaken = new Uint8Array(degrees.length);
  for (let before = 0, hop = 0; rows.length > before && rows.length < PART_NODES && hop < MAX_HOPS; hop++) {
    before = rows.length;
    for (const row of rows) isTaken[row] = 1;
    const linkCounts = new Map<number, number>();
    const countLink = (from: number, to: number) => {
      if (!isTaken[from] || isTaken[to]) return;
      linkCounts.set(to, (linkCounts.get(to) ?? 0) + (hop === 0 && from === seeds[0] ? degrees.length : 1));
    };
    yield* inSlices(sources.length, (start, end) => {
      for (let edge = start; edge < end; edge++) {
        countLink(sources[edge], targets[edge]);
        countLink(targets[edge], sources[edge]);
      }
    });
    const strengthOf = (row: number) => linkCounts.get(row)! / Math.sqrt(degrees[row] + 8);
    const best = [...linkCounts.keys()].sort((a, b) => strengthOf(b) - strengthOf(a) || a - b);
    rows.push(...best.slice(0, Math.min(NODES_PER_HOP, PART_NODES - rows.length)));
  }
  return rows.sort((a, b) => a - b);
}

/** The edges between `rows`, with each end as its place among them. */
export function* edgesAmong({ graph: { ids, sources, targets, weights } }: RankedGraph, rows: readonly number[]) {
  const places = new Int32Array(ids.length).fill(-1);
  for (const [place, row] of rows.entries()) places[row] = place;
  const among = { sources: [] as number[], targets: [] as number[], weights: weights && ([] as number[]) };
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) {
      if (places[sources[edge]] < 0 || places[targets[edge]] < 0) continue;
      among.sources.push(places[sources[edge]]);
      among.targets.push(places[targets[edge]]);
      among.weights?.push(weights![edge]);
    }
  });
  return among;
}
