/** Reads a table of nodes, as a graph without edges. */
import { addNotes, diagnostic, remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { isMissingText } from "../base/missing.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { AttributeColumns } from "../graph/attributes.js";
import { GraphBuilder } from "../graph/builder.js";
import type { GraphData } from "../graph/data.js";
import type { NodeTableOrigin, TableOrigin } from "../graph/origin.js";
import { isNumber, parseLeniently } from "./numbers.js";
import { columnsOf, type TablePlan } from "./plan.js";
import { numberParserOf, type RowReader, tooManyFields, withTable } from "./read.js";
import type { RowScanner } from "./row-scanner.js";
import { Totals } from "./totals.js";

const NODES_PER_SLICE = 1 << 12;

/** Text that loses nothing by being read as a number: not "007", and not a 20-digit code. */
const isQuantity = (text: string) => isNumber(text) && !/^[-+]?(0\d|\d{16,}$)/.test(text);

/** What tables of nodes and of labels share: each row has an id, and cells may be missing. */
export class NodeTableRows {
  readonly #plan: TablePlan;
  readonly #id: number;
  readonly #numeric: number[];
  readonly #totals = new Totals();
  readonly #spellings = new Set<string>();

  constructor(plan: TablePlan) {
    this.#plan = plan;
    this.#id = columnsOf(plan, "id")[0]?.index ?? 0;
    const others = plan.columns.filter(({ index, values }) => index > this.#id && values.some(isNumber));
    this.#numeric = others.map(({ index }) => index);
  }

  idIn(row: RowScanner): string {
    const id = row.field(this.#id);
    if (id === "") throw new InputError("this row has no node id");
    if (this.#plan.hasHeader && row.count > this.#plan.columns.length) throw tooManyFields(row, this.#plan);
    this.#totals.add(
      id,
      this.#numeric.map((column) => parseLeniently(row.field(column))),
      row.line,
    );
    return id;
  }

  /** `text`, or "" if it stands for a missing value. */
  cell(text: string): string {
    if (text === "" || !isMissingText(text, this.#plan.options.missing)) return text;
    this.#spellings.add(text);
    return "";
  }

  finish(table: TableOrigin): NodeTableOrigin {
    this.#totals.check();
    const { columns, options } = this.#plan;
    const id = columns[this.#id];
    const type = options.type ?? /:ID\((.+)\)$/.exec(id?.name ?? "")?.[1] ?? id?.stem();
    if (this.#spellings.size > 0) {
      const problem = `Cells that hold ${[...this.#spellings].map(show).join(" or ")} were read as missing.`;
      addNotes(table, diagnostic(problem, remedy("To keep them", { missing: [] })));
    }
    return type ? { ...table, type } : table;
  }
}

export function nodesReader(plan: TablePlan): RowReader<GraphData> {
  const columns = columnsOf(plan, "attribute");
  const [builder, rows] = [new GraphBuilder(), new NodeTableRows(plan)];
  const cells = columns.map((): string[] => []);
  /** A program's booleans and lists, which stay as they are. */
  const values = columns.map((): unknown[] => []);

  function* areQuantities(texts: readonly string[]): Coroutine<boolean> {
    for (const [row, text] of texts.entries()) {
      if (text !== "" && !isQuantity(text)) return false;
      if (row % NODES_PER_SLICE === 0) yield;
    }
    return true;
  }

  return {
    row(row) {
      const id = rows.idIn(row);
      const node = builder.node(id);
      if (row.count > plan.columns.length) throw tooManyFields(row, plan);
      for (const [at, { index }] of columns.entries()) {
        const text = rows.cell(row.field(index));
        if ((cells[at][node] ?? text) !== text) {
          throw new InputError(
            `the node ${show(id)} has a second, different row. For several labels per node, use readLabels`,
          );
        }
        cells[at][node] = text;
        const value = row.values?.[index];
        if (typeof value === "boolean") values[at][node] = value;
        else if (text[0] === "[" && typeof value === "object")
          values[at][node] = ArrayBuffer.isView(value) ? value : Array.from(value as Iterable<unknown>);
      }
    },
    *finish(table) {
      const count = builder.ids.length;
      const attributes = new AttributeColumns();
      for (const [at, texts] of cells.entries()) {
        const name = columns[at].name || (columns.length === 1 ? "label" : columns[at].title);
        const numbers = (yield* areQuantities(texts)) && numberParserOf(plan, texts.slice(0, 100));
        const convert = (start: number, end: number) => {
          for (let row = start; row < end; row++) {
            if (texts[row])
              attributes.set(row, name, values[at][row] ?? (numbers ? numbers.read(texts[row]) : texts[row]));
          }
        };
        yield* inSlices(count, convert, NODES_PER_SLICE);
      }
      const graph = yield* builder.build(false);
      return { ...graph, attributes: attributes.finish(count), origin: withTable(graph.origin, rows.finish(table)) };
    },
  };
}
