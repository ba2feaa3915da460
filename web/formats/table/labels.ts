/** Each node's labels, from a table of nodes. */

import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import type { Coroutine } from "../../base/scheduler.js";
import type { LabelTable } from "../../model/labels.js";
import type { ReadLabelsOptions } from "../../options/files.js";
import { FLAG } from "../../tables/node-roles.js";
import { NodeTableRows } from "../../tables/nodes.js";
import { columnsOf, type TablePlan } from "../../tables/plan.js";
import type { RowReader } from "../../tables/read.js";
import type { RowScanner } from "../../tables/row-scanner.js";
import { withSource } from "../io/source.js";
import { readTable } from "./read.js";

type LabelLists = Map<string, string[]>;

const NODES_PER_SLICE = 1 << 12;

/** The items of `a;b`, `a|b` or `[a, b]`. */
function itemsOf(cell: string): string[] {
  const items = /^\[.*\]$/.test(cell) ? cell.slice(1, -1).split(",") : cell.split(/[;|]/);
  return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
}

/** Cells are split as lists if all are in brackets, or if an item of one is also a whole cell. Repeats are dropped. */
function* splitLists(labels: LabelLists, rows: NodeTableRows): Coroutine<void> {
  const cells = new Set<string>();
  let visited = 0;
  for (const own of labels.values()) {
    for (const cell of own) cells.add(cell);
    if (++visited % NODES_PER_SLICE === 0) yield;
  }
  const sharesItem = (cell: string) => itemsOf(cell).some((item) => item !== cell && cells.has(item));
  const areLists = [...cells].every((cell) => /^\[.*\]$/.test(cell)) || [...cells].some(sharesItem);
  for (const [id, own] of labels) {
    const items = areLists ? own.flatMap(itemsOf).filter((item) => rows.cell(item)) : own;
    if (items.length === 0) labels.delete(id);
    else if (areLists || items.length > 1) labels.set(id, [...new Set(items)]);
    if (++visited % NODES_PER_SLICE === 0) yield;
  }
}

export function labelsReader(plan: TablePlan): RowReader<LabelTable> {
  const [flags, columns, [id]] = [columnsOf(plan, "flag"), columnsOf(plan, "label"), columnsOf(plan, "id")];
  const isRagged = !plan.hasHeader && plan.options.column === undefined;
  const [labels, rows]: [LabelLists, NodeTableRows] = [new Map(), new NodeTableRows(plan)];

  function cellsIn(row: RowScanner): string[] {
    if (isRagged) {
      const cells = row.fields().filter((_, at) => at !== id.index);
      if (cells.length < 3 || cells.filter((cell) => FLAG.test(cell)).length < 3) return cells;
      throw new InputError("this row holds features or flags, not labels. Choose a column, or name them in a header");
    }
    if (flags.length === 0) return columns.map(({ index }) => row.field(index));
    return flags.map(({ index, title }) => {
      const cell = rows.cell(row.field(index));
      if (cell !== "" && !FLAG.test(cell))
        throw new InputError(`expected 0 or 1, as in the rows above, not ${show(cell)}`);
      return /^[1t]/i.test(cell) ? title : "";
    });
  }

  return {
    row(row) {
      const node = rows.idIn(row);
      if (row.width === 1 && (row.isUnended || plan.sample.dialect?.delimiter !== " "))
        throw new InputError("expected a node and its label. Is the file cut short?");
      const own = labels.get(node) ?? [];
      for (const cell of cellsIn(row)) if (flags.length > 0 ? cell : rows.cell(cell)) own.push(cell);
      labels.set(node, own);
    },
    *finish(table) {
      const listed = labels.size;
      yield* splitLists(labels, rows);
      const origin = { ...rows.finish(table), unlabelled: listed - labels.size };
      if (labels.size === 0) throw new InputError("there are no labels in it", 0);
      // It is not enumerable, so that the result still equals a plain Map.
      return Object.defineProperty(labels, "origin", { value: origin }) as LabelTable;
    },
  };
}

export function readLabels(input: unknown, options: ReadLabelsOptions): Promise<LabelTable> {
  return withSource("readLabels", input, options, (source) =>
    readTable(source, { ...options, kind: "labels" }, labelsReader),
  );
}
