/** JSON Lines, and JSON arrays of row objects. */
import { readRows } from "../../model/table/from-rows.js";
import type { PlanOptions } from "../../model/table/plan.js";
import type { ReaderFor } from "../../model/table/read.js";
import { Records } from "../../model/table/records.js";
import { jsonParser } from "../io/json.js";
import type { TextParser } from "../io/text.js";

export function jsonRowsParser<T>(isLines: boolean, options: PlanOptions, readerFor: ReaderFor<T>): TextParser<T> {
  if (!isLines) return jsonParser((rows) => readRows(rows as object[], options, readerFor, "json"));
  const records = new Records("jsonl", options, readerFor);
  return jsonParser(
    () => records.finish(),
    (row, line) => records.add(row, line),
  );
}
