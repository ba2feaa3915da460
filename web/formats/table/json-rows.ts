/** JSON Lines, and JSON arrays of row objects. */

import type { TextParser } from "../../base/text-parser.js";
import { readRows } from "../../tables/from-rows.js";
import type { PlanOptions } from "../../tables/plan.js";
import type { ReaderFor } from "../../tables/read.js";
import { RecordReader } from "../../tables/records.js";
import { jsonParser } from "../io/json.js";

export function jsonRowsParser<T>(isLines: boolean, options: PlanOptions, readerFor: ReaderFor<T>): TextParser<T> {
  if (!isLines) return jsonParser((rows) => readRows(rows as object[], options, readerFor, "json"));
  const records = new RecordReader("jsonl", options, readerFor);
  return jsonParser(
    () => records.finish(),
    (row, line) => records.add(row, line),
  );
}
