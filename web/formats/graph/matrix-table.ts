/** Adjacency matrices, bare or with the nodes' names across the top and down the side. */
import { addNotes, diagnostic, remedy } from "../../base/diagnostics.js";
import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { GraphBuilder } from "../../graph/builder.js";
import type { GraphData } from "../../graph/data.js";
import type { Column } from "../../tables/column.js";
import { parseLeniently } from "../../tables/numbers.js";
import { columnsOf, type TablePlan } from "../../tables/plan.js";
import { numberParserOf, type RowReader, withTable } from "../../tables/read.js";
import { isClose, Totals } from "../../tables/totals.js";
import { buildSquare, entry, MATRIX_SIDES } from "./matrix-graph.js";

const SAMPLED_COLUMNS = 100;
const IF_TWO_MODE = remedy("If rows and columns are two kinds of node", { bipartite: true });

function refuseTotalsColumn(entries: Column[], line: number): void {
  const last = entries.at(-1);
  const sumOf = (row: number) =>
    entries.slice(0, -1).reduce((sum, { cells }) => sum + (parseLeniently(cells[row]) || 0), 0);
  if (!last?.is("total") || !last.cells.every((cell, row) => isClose(parseLeniently(cell) || 0, sumOf(row)))) return;
  throw new InputError(`the column ${last} holds totals. Delete it, and any row of totals`, line);
}

export function matrixReader(plan: TablePlan): RowReader<GraphData> {
  const { options, hasHeader } = plan;
  const [[heads], all] = [columnsOf(plan, "source"), columnsOf(plan, "entry")];
  // A delimiter at the end of each row leaves a column with nothing in it.
  const entries = all.slice(0, all.findLastIndex(({ name, cells }) => name || cells.some(Boolean)) + 1);
  const [offset, size, headerLine] = [heads ? 1 : 0, entries.length, plan.headerRow?.line ?? 0];
  refuseTotalsColumn(entries, headerLine);
  const names = entries.map(({ name }, at) => name ?? String(at));
  const columnNames = new Set(names.map((name) => name.toLowerCase()));
  const areApart = hasHeader && !!heads && !heads.cells.some((head) => columnNames.has(head.toLowerCase()));
  const isTwoMode = options.bipartite ?? areApart;
  const builder = new GraphBuilder(isTwoMode ? MATRIX_SIDES : undefined);
  for (const [column, name] of names.entries()) {
    if (builder.targetIds.add(name) !== column) throw new InputError(`two columns are named ${show(name)}`, headerLine);
  }

  const numbers = numberParserOf(
    plan,
    entries.slice(0, SAMPLED_COLUMNS).flatMap(({ values }) => values.slice(0, 100)),
  );
  const [seen, totals, weights] = [new Set<number>(), new Totals(), new Float64Array(size)];
  return {
    row(row) {
      if (row.width < offset + size || row.count > offset + size) {
        throw new InputError(`this row of the matrix has ${row.width - offset} entries, not ${size}`);
      }
      const name = heads ? row.field(0) : (!isTwoMode && names[seen.size]) || String(seen.size);
      const source = builder.node(name);
      if (source >= size && !isTwoMode) throw new InputError(`the row ${show(name)} has no column`).with(IF_TWO_MODE);
      if (seen.has(source)) throw new InputError(`two rows are named ${show(name)}`);
      seen.add(source);
      for (let column = 0; column < size; column++) {
        const weight = row.isEmpty(offset + column) ? 0 : entry(row, offset + column, numbers, options.weighted);
        weights[column] = weight;
        // A matrix of zeros and ones is unweighted.
        if (weight !== 0) builder.edge(source, column, weight === 1 && !options.weighted ? undefined : weight);
      }
      totals.add(name, weights, row.line);
    },
    *finish(table) {
      totals.check();
      if (!isTwoMode && seen.size !== size)
        throw new InputError(`the matrix has ${seen.size} rows and ${size} columns, so it may be cut short`, 0).with(
          IF_TWO_MODE,
        );
      if (isTwoMode && options.bipartite === undefined)
        addNotes(table, diagnostic("The rows and columns have different names, so they are two kinds of node."));
      const graph = yield* isTwoMode
        ? builder.build(options.directed ?? false)
        : buildSquare(builder, options.directed);
      return { ...graph, origin: withTable(graph.origin, table) };
    },
  };
}
