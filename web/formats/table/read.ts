/** Reads a table from any file that can hold one, by one plan. */

import type { TextParser } from "../../base/text-parser.js";
import type { PlanOptions } from "../../tables/plan.js";
import { planTable } from "../../tables/planner.js";
import { executePlan, type ReaderFor } from "../../tables/read.js";
import { readAllBytes, type Source } from "../io/source.js";
import { type Head, readText } from "../io/text.js";
import { containerOf, isJsonLines } from "./containers.js";
import { refuseDrawnLines, refuseOtherText } from "./other-text.js";

async function textParser<T>(head: Head, options: PlanOptions, format: unknown, readerFor: ReaderFor<T>) {
  const isArray = /^\s*\[\s*\{\s*"/.test(head.text);
  if (isArray || format === "jsonl" || /^(jsonl|ndjson)$/.test(head.extension) || isJsonLines(head.text)) {
    return (await import("./json-rows.js")).jsonRowsParser(!isArray, options, readerFor);
  }
  refuseDrawnLines(head, options.skipLines);
  if (options.kind !== "vectors" && !options.format && !options.skipLines) refuseOtherText(head);
  const { rows, finish } = executePlan(planTable(head, options), readerFor);
  return rows.parser(finish);
}

/** `other` may take a text that is no table. */
export async function readTable<T>(
  source: Source,
  given: PlanOptions,
  readerFor: ReaderFor<T>,
  other?: (head: Head) => Promise<TextParser<T> | undefined>,
): Promise<T> {
  // These say what holds the table, and leave its layout open.
  const options = /^(xlsx|parquet|jsonl)$/.test(given.format ?? "") ? { ...given, format: undefined } : given;
  const container = containerOf(source, given.format);
  if (container) return (await container.load())(await readAllBytes(source, options.signal), options, readerFor);
  const choose = async (head: Head) => (await other?.(head)) ?? textParser(head, options, given.format, readerFor);
  return readText(source, options, choose);
}
