/** NIST's Matrix Market exchange format. Nodes count from 1. */

import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import type { Coroutine } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { GraphBuilder } from "../../graph/builder.js";
import type { GraphData } from "../../graph/data.js";
import type { ReadGraphOptions } from "../../options/files.js";
import { isInteger, NumberParser } from "../../tables/numbers.js";
import { BLANKS, RowScanner } from "../../tables/row-scanner.js";
import type { Head } from "../io/text.js";
import { buildSquare, checkNodeCount, entry, MATRIX_SIDES, nodeNumber } from "./matrix-graph.js";

const BANNER = /^[ \t]*%%?MatrixMarket[ \t]+matrix[ \t]+(coordinate|array)[ \t]+(\S+)[ \t]+(\S+)/im;

function readBanner(text: string) {
  const [, layout, field, symmetry] = BANNER.exec(text)?.map((word) => word.toLowerCase()) ?? [];
  if (!layout) throw new InputError('expected a first line such as "%%MatrixMarket matrix coordinate real general"', 1);
  if (
    !["real", "double", "integer", "unsigned-integer", "pattern"].includes(field) ||
    !["general", "symmetric"].includes(symmetry)
  ) {
    throw new InputError(`a ${show(`${field} ${symmetry}`)} matrix is no graph: weights must be real and 0 or more`, 1);
  }
  if (layout === "array" && field === "pattern") throw new InputError("a pattern must be given as coordinates", 1);
  return { isDense: layout === "array", hasValues: field !== "pattern", isSymmetric: symmetry === "symmetric" };
}

export function createParser(head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  const { isDense, hasValues, isSymmetric } = readBanner(head.text);
  const numbers = new NumberParser(options.decimal);
  let builder: GraphBuilder | undefined;
  let [height, width, promised, found, lastLine] = [0, 0, 0, 0, 0];
  let isTwoMode = false;
  /** The next position in a dense matrix, which runs down the columns. */
  let [down, across] = [0, 0];

  function readSize(row: RowScanner): GraphBuilder {
    const fields = row.fields();
    if (fields.length !== (isDense ? 2 : 3) || !fields.every(isInteger)) {
      throw new InputError(`expected the numbers of ${isDense ? "rows and columns" : "rows, columns and entries"}`);
    }
    [height, width, promised] = fields.map(Number);
    if (isSymmetric && height !== width) throw new InputError("a symmetric matrix must be square");
    if (isDense) promised = isSymmetric ? (height * (height + 1)) / 2 : height * width;
    isTwoMode = options.bipartite ?? height !== width;
    checkNodeCount(isTwoMode ? height + width : Math.max(height, width));
    return new GraphBuilder(isTwoMode ? MATRIX_SIDES : undefined, options);
  }

  function readEntry(row: RowScanner, builder: GraphBuilder): void {
    const fields = isDense ? 1 : hasValues ? 3 : 2;
    if (++found > promised) throw new InputError(`there are more entries than the ${promised} that the file promises`);
    if (row.count !== fields) throw new InputError(`an entry of this matrix has ${fields} numbers, not ${row.count}`);
    const source = isDense ? down : nodeNumber(row, 0, numbers, height);
    const target = isDense ? across : nodeNumber(row, 1, numbers, width);
    if (isDense && ++down === height) [down, across] = [isSymmetric ? across + 1 : 0, across + 1];
    const value = hasValues ? entry(row, fields - 1, numbers, options.weighted) : 1;
    if (value === 0 && (isDense || options.weighted === false)) return;

    const weight = hasValues && options.weighted !== false ? value : undefined;
    const offset = isTwoMode ? height : 0;
    builder.edge(source, offset + target, weight);
    if (isSymmetric && source !== target && (isTwoMode || options.directed))
      builder.edge(target, offset + source, weight);
  }

  function* finish(): Coroutine<GraphData> {
    if (!builder) throw new InputError("the file ends before the matrix's size", 0);
    if (found < promised)
      throw new InputError(`the file is cut short: it has ${found} of its ${promised} entries`, lastLine);
    yield* builder.numbered(height, 1);
    yield* builder.numbered(width, 1, builder.targetIds);
    return yield* isSymmetric || isTwoMode
      ? builder.build(options.directed ?? false)
      : buildSquare(builder, options.directed);
  }

  return new RowScanner({ delimiter: BLANKS, comments: "%" }, (row) => {
    lastLine = row.line;
    if (builder) readEntry(row, builder);
    else builder = readSize(row);
  }).parser(finish);
}
