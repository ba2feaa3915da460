/** Vectors in a table, one per row: word2vec's and GloVe's formats, CSV and TSV, a sheet or Parquet. */

import { DECIMAL } from "../../base/decimal.js";
import { IdTable } from "../../base/id-table.js";
import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { immediate } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { means, normalizeName } from "../../tables/names.js";
import { columnsOf, type TablePlan } from "../../tables/plan.js";
import { numberParserOf, type RowReader } from "../../tables/read.js";
import { BLANKS, RowScanner } from "../../tables/row-scanner.js";
import { Totals } from "../../tables/totals.js";
import type { Head } from "../io/text.js";
import { unescapeFormula } from "./ids.js";
import { type StoredEmbedding, VectorList } from "./vectors.js";

const itemsOf = (cell: string) =>
  cell
    .slice(1, -1)
    .trim()
    .split(/\s*,\s*|\s+/);
const notFinite = (text: string, place: unknown) =>
  new InputError(
    `${text === "" ? "an empty cell" : show(text)} is not a finite 32-bit number, in ${place}. Fill it in, or leave the row out`,
  );

export function vectorsReader(plan: TablePlan): RowReader<StoredEmbedding> {
  const [[id], [cell], dimensions] = [columnsOf(plan, "id"), columnsOf(plan, "vector"), columnsOf(plan, "dimension")];
  const [columns, width, promised] = [dimensions.map(({ index }) => index), plan.columns.length, plan.signature?.rows];
  const numbers = numberParserOf(
    plan,
    dimensions.slice(0, 100).flatMap(({ values }) => values.slice(-3)),
  );
  const vectors = new VectorList(cell ? itemsOf(cell.values[0]).length : columns.length);
  const [ids, totals] = [new IdTable(), new Totals()];
  const isCsv = plan.sample.dialect && plan.sample.dialect.delimiter !== BLANKS;

  function fill(vector: Float32Array, row: RowScanner): void {
    for (let at = 0; at < columns.length; at++) {
      vector[at] = row.isEmpty(columns[at]) ? NaN : numbers.in(row, columns[at]);
      if (!Number.isFinite(vector[at])) throw notFinite(row.field(columns[at]), dimensions[at]);
    }
  }

  function fillFromCell(vector: Float32Array, row: RowScanner): void {
    const items = itemsOf(row.field(cell.index));
    if (items.length !== vector.length)
      throw new InputError(`this vector has ${items.length} numbers, not ${vector.length}`);
    for (const [at, item] of items.entries()) {
      vector[at] = DECIMAL.test(item) ? Number(item) : NaN;
      if (!Number.isFinite(vector[at])) throw notFinite(item, cell);
    }
  }

  return {
    row(row) {
      if (row.count > width || row.width <= (columns.at(-1) ?? cell.index)) {
        const cause = "Is the file cut short, or does the id hold a separator?";
        throw new InputError(
          `this row has ${Math.max(row.count, Math.min(row.width, width))} fields, not ${width}. ${cause}`,
        );
      }
      const name = !id ? "" : isCsv ? unescapeFormula(row.field(id.index)) : row.field(id.index);
      if (id && ids.add(name) !== vectors.count) throw new InputError(`the id ${show(name)} appears twice`);
      const vector = vectors.next();
      (cell ? fillFromCell : fill)(vector, row);
      if (id && promised === undefined && !row.isQuoted(id.index)) totals.add(name, vector, row.line);
    },
    *finish() {
      totals.check();
      if (vectors.count !== (promised ?? vectors.count)) {
        throw new InputError(
          `this promises ${promised} vectors, but there are ${vectors.count}. Is the file cut short?`,
          1,
        );
      }
      return { ids: id && ids.ids, dimensions: vectors.dimensions, vectors: yield* vectors.finish() };
    },
  };
}

/** One id per line, or the Embedding Projector's metadata, which has a header if it has several columns. */
export function idListParser({ text }: Head): TextParser<Pick<StoredEmbedding, "ids" | "types">> {
  const names = /^[^\r\n]*/.exec(text)![0].split("\t");
  const typeColumn = names.length > 1 ? names.indexOf("type") : -1;
  const idColumn = Math.max(
    0,
    names.findIndex((name) => means(normalizeName(name), "id") || normalizeName(name) === "name"),
  );
  const [ids, types] = [[] as string[], [] as string[]];
  const dialect = { delimiter: "\t", comments: "", quotes: "none", skipLines: names.length > 1 ? 1 : 0 } as const;
  return new RowScanner(dialect, (row) => {
    ids.push(row.field(idColumn));
    types.push(row.field(typeColumn));
  }).parser(() => immediate({ ids, types: typeColumn < 0 ? undefined : types }));
}
