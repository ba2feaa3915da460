import { EmbeddingError, show } from "../../model/errors.js";
import type { Graph } from "../../model/graph.js";
import { findName, isList, listNames } from "../../model/graph-attributes.js";
import type { Steps } from "../../model/steps.js";
import type { Matrix } from "../../runtime/protocol.js";

const isMissing = (value: unknown) =>
  value === undefined || Number.isNaN(value) || /^(|na|n\/a|nan|null)$/i.test(String(value).trim());

/** Mean 0 and deviation 1. A missing value, NaN, becomes the mean. */
function standardized(column: Float64Array): Float64Array {
  const known = column.filter((value) => !Number.isNaN(value));
  const largest = known.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const mean = known.reduce((sum, value) => sum + value / largest, 0) / known.length;
  const centred = column.map((value) => value / largest - mean || 0);
  const deviation = Math.sqrt(centred.reduce((sum, value) => sum + value * value, 0) / known.length);
  return centred.map((value) => value / deviation || 0);
}

/** The named attributes as standardised columns. One that holds lists gives a column for each place in them. */
export function* attributeMatrix(call: string, { ids, attributes }: Graph, names: readonly string[]): Steps<Matrix> {
  const fail = (problem: string) => new EmbeddingError("INVALID_OPTION", `${call}: ${problem}.`);
  const known = Object.keys(attributes);
  const columns: Float64Array[] = [];
  for (const wanted of names) {
    const name = findName(known, wanted);
    if (name === undefined)
      throw fail(`there is no node attribute ${show(wanted)}. The attributes are: ${listNames(known)}`);
    const cells = attributes[name];
    const width = cells.reduce<number>((most, cell) => Math.max(most, isList(cell) ? cell.length : 1), 1);
    for (let place = 0; place < width; place++) {
      const column = Float64Array.from(cells, (cell, row) => {
        const value = (isList(cell) ? cell : [cell])[place];
        if (Number.isFinite(Number(value)) && value !== "") return Number(value);
        if (isMissing(value)) return NaN;
        throw fail(`the ${show(name)} of ${show(ids[row])} is ${show(value)}. Name attributes that hold numbers`);
      });
      columns.push(standardized(column));
      yield;
    }
  }
  const dimensions = columns.length;
  const values = new Float32Array(ids.length * dimensions);
  for (const [place, column] of columns.entries()) {
    for (let row = 0; row < ids.length; row++) values[row * dimensions + place] = column[row];
    yield;
  }
  return { dimensions, values };
}
