/** What the formats that hold a matrix share. */
import { addNotes, diagnostic, remedy } from "../../base/diagnostics.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import { copyArray } from "../../base/typed-arrays.js";
import type { GraphBuilder } from "../../graph/builder.js";
import type { GraphData, Sides } from "../../graph/data.js";
import { mergeEdges } from "../../graph/merge-edges.js";
import { badWeight, isWeight } from "../../graph/weights.js";
import type { NumberParser } from "../../tables/numbers.js";
import type { RowScanner } from "../../tables/row-scanner.js";

export const MATRIX_SIDES: Sides = ["row", "column"];

export function checkNodeCount(count: number): void {
  if (count > LIMITS.nodes) throw overLimit("the number of nodes", LIMITS.nodes);
}

/** The row of the node whose number, from 1 to `count`, is in field `index`. */
export function nodeNumber(row: RowScanner, index: number, numbers: NumberParser, count: number): number {
  const number = row.isEmpty(index) ? NaN : numbers.in(row, index);
  if (Number.isInteger(number) && number >= 1 && number <= count) return number - 1;
  throw new InputError(`expected a node's number from 1 to ${count}, not ${show(row.field(index))}`);
}

/** The weight in field `index`. With `weighted` false, any number but 0 is 1. */
export function entry(row: RowScanner, index: number, numbers: NumberParser, weighted?: boolean): number {
  const value = row.isEmpty(index) ? NaN : numbers.in(row, index);
  if (weighted === false && !Number.isNaN(value)) return value === 0 ? 0 : 1;
  if (!isWeight(value)) throw badWeight(value, row.field(index));
  return value;
}

/** Unless `directed` says otherwise, a square matrix is a directed graph if it is not symmetric. */
export function* buildSquare(builder: GraphBuilder, directed: boolean | undefined): Coroutine<GraphData> {
  const graph = yield* builder.build(directed ?? true);
  if (directed !== undefined) return graph;

  const { sources, targets, weights, ids, origin } = graph;
  let loops = 0;
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) if (sources[edge] === targets[edge]) loops++;
  });
  const copy = {
    sources: yield* copyArray(sources),
    targets: yield* copyArray(targets),
    weights: weights && (yield* copyArray(weights)),
  };
  const both = yield* mergeEdges(copy, ids.length, false);
  if (2 * both.mergedRepeats + loops === sources.length && both.unequalDirections === 0)
    return { ...graph, sources: both.sources, targets: both.targets, weights: both.weights, directed: false };
  const bothWays = remedy("To follow them both ways", { directed: false });
  addNotes(origin, diagnostic("The matrix is not symmetric, so edges go from row to column.", bothWays));
  return graph;
}
