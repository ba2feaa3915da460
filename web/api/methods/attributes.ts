/** Node attributes as columns of numbers. */

import { invalidOption } from "../../base/errors.js";
import { listNames, show } from "../../base/messages.js";
import { isMissingNumber } from "../../base/missing.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import { findName, isList } from "../../graph/attributes.js";
import type { Graph } from "../../model/graph.js";
import type { Matrix } from "../../runtime/protocol.js";

/** One attribute's numbers, row-major. A missing one is NaN. */
interface Block {
  name: string;
  width: number;
  values: Float64Array;
}

const rowsAtOnce = (width: number) => Math.ceil(2 ** 18 / width);

/** Reads one attribute. If it holds lists, it gets as many columns as the longest list has items. */
function* readBlock(call: string, { ids, attributes }: Graph, wanted: string): Coroutine<Block> {
  const known = Object.keys(attributes);
  const name = findName(known, wanted);
  if (name === undefined) {
    throw invalidOption(call, `there is no node attribute ${show(wanted)}. The attributes are: ${listNames(known)}`);
  }
  const cells = attributes[name];
  const width = cells.reduce<number>((most, cell) => Math.max(most, isList(cell) ? cell.length : 1), 1);
  const values = new Float64Array(ids.length * width).fill(NaN);
  const read = (start: number, end: number) => {
    for (let row = start; row < end; row++) {
      const cell = cells[row];
      const items = isList(cell) ? cell : [cell];
      for (let place = 0; place < items.length; place++) {
        const value = items[place];
        if (isMissingNumber(value)) continue;
        if (!Number.isFinite(Number(value))) {
          const problem = `the ${show(name)} of ${show(ids[row])} is ${show(value)}. Name attributes that hold numbers`;
          throw invalidOption(call, problem);
        }
        values[row * width + place] = Number(value);
      }
    }
  };
  yield* inSlices(ids.length, read, rowsAtOnce(width));
  return { name, width, values };
}

/**
 * Gives each column mean 0 and deviation 1, in place. A missing value becomes the mean. With `together`, the columns
 * share one scale, as those of a text embedding or a bag of words must.
 */
function* standardize({ width, values }: Block, together: boolean): Coroutine<void> {
  const columns = Array.from({ length: width }, () => ({ largest: 0, sum: 0, squares: 0, count: 0 }));
  const forEachKnown = (visit: (column: (typeof columns)[number], at: number) => void) =>
    inSlices(
      values.length / width,
      (start, end) => {
        for (let at = start * width; at < end * width; at++)
          if (!Number.isNaN(values[at])) visit(columns[at % width], at);
      },
      rowsAtOnce(width),
    );
  // Dividing by the largest value first keeps squares finite.
  yield* forEachKnown((column, at) => {
    column.largest = Math.max(column.largest, Math.abs(values[at]));
  });
  const largest = columns.reduce((most, column) => Math.max(most, column.largest), 0);
  yield* forEachKnown((column, at) => {
    values[at] /= (together ? largest : column.largest) || 1;
    column.sum += values[at];
    column.count++;
  });
  yield* forEachKnown((column, at) => {
    values[at] -= column.sum / column.count;
    column.squares += (values[at] * values[at]) / column.count;
  });
  const meanSquare = columns.reduce((sum, { squares }) => sum + squares / width, 0);
  yield* forEachKnown((column, at) => {
    values[at] /= Math.sqrt(together ? meanSquare : column.squares) || 1;
  });
}

/** The blocks side by side, at the given rows. */
function* joinBlocks(blocks: Block[], rows: Uint32Array): Coroutine<Matrix> {
  const dimensions = blocks.reduce((sum, { width }) => sum + width, 0);
  const joined = new Float32Array(rows.length * dimensions);
  const join = (start: number, end: number) => {
    let to = start * dimensions;
    for (const row of rows.subarray(start, end)) {
      for (const { width, values } of blocks)
        for (let i = 0; i < width; i++) joined[to++] = values[row * width + i] || 0;
    }
  };
  yield* inSlices(rows.length, join, rowsAtOnce(dimensions + 1));
  return { dimensions, values: joined };
}

/** The named attributes as standardised columns, with a row for every node. */
export function* attributeMatrix(call: string, graph: Graph, names: readonly string[]): Coroutine<Matrix> {
  const blocks: Block[] = [];
  for (const name of names) {
    const block = yield* readBlock(call, graph, name);
    yield* standardize(block, false);
    blocks.push(block);
  }
  return yield* joinBlocks(blocks, Uint32Array.from(graph.ids.keys()));
}

/** Throws if a node's list is short or has gaps. A node may have no list at all. */
function requireWholeLists(call: string, { ids, attributes }: Graph, { name, width, values }: Block): void {
  for (const [row, cell] of attributes[name].entries()) {
    const isAbsent = isList(cell) ? cell.length === 0 : isMissingNumber(cell);
    const gap = isAbsent ? -1 : values.subarray(row * width, (row + 1) * width).findIndex(Number.isNaN);
    if (gap < 0) continue;
    const items = isList(cell) ? cell : [cell];
    const problem =
      gap < items.length ? `holds ${show(items[gap])}` : `has ${items.length} numbers, but another node's has ${width}`;
    throw invalidOption(
      call,
      `the ${show(name)} of ${show(ids[row])} ${problem}. Give each node a whole vector, or none`,
    );
  }
}

/** The named attributes as features, each at one scale, for the `nodes` that have any of them. */
export function* attributeFeatures(
  call: string,
  graph: Graph,
  names: readonly string[],
): Coroutine<{ vectors: Matrix; nodes: Uint32Array }> {
  const blocks: Block[] = [];
  for (const name of names) {
    const block = yield* readBlock(call, graph, name);
    requireWholeLists(call, graph, block);
    yield* standardize(block, true);
    blocks.push(block);
  }
  const hasAny = (row: number) => blocks.some(({ width, values }) => !Number.isNaN(values[row * width]));
  const nodes = Uint32Array.from(graph.ids.keys()).filter(hasAny);
  if (nodes.length === 0) throw invalidOption(call, `no node has a number for ${names.map(show).join(" or ")}`);
  return { vectors: yield* joinBlocks(blocks, nodes), nodes };
}
