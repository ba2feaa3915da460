/** How the commands that use vectors hand over their results: as a table, or as the API's own object. */
import type { Command } from "commander";
import { show } from "../base/messages.js";
import { escapeFormula, quoteCell } from "../formats/embedding/ids.js";
import type { LeftOut } from "../model/labels.js";
import type { Flags } from "./flags.js";
import { checkOutput, writeAtomically } from "./output.js";

export type Row = readonly (string | number)[];

const ROWS_AT_ONCE = 4096;
const resultPathOf = (flags: Flags) => (flags.output as string | undefined) ?? "-";

export function addResultFlags(command: Command): Command {
  return command
    .option("--output <file>", "Where to write: .csv, .json, or else with tabs. By default, standard output.")
    .option("--json", "Write the result as JSON.");
}

/** Throws before the work what `writeResult` would throw after it. Call it once the inputs are named. */
export function checkResultOutput(flags: Flags): void {
  checkOutput(resultPathOf(flags));
}

function* linesOf(rows: Iterable<Row>, separator: string) {
  const cell = (value: string | number) =>
    typeof value === "string"
      ? quoteCell(escapeFormula(value))
      : Number.isInteger(value)
        ? value
        : Number(value.toPrecision(6));
  const lines: string[] = [];
  for (const row of rows) {
    if (lines.push(`${row.map(cell).join(separator)}\n`) === ROWS_AT_ONCE) yield lines.splice(0).join("");
  }
  yield lines.join("");
}

/** `table` starts with its header. */
export function writeResult(flags: Flags, result: object, table: Iterable<Row>): Promise<void> {
  const path = resultPathOf(flags);
  if (!flags.json && !/\.json(\.gz)?$/i.test(path)) {
    return writeAtomically(path, linesOf(table, /\.csv(\.gz)?$/i.test(path) ? "," : "\t"));
  }
  const plain = (_: string, value: unknown) => (ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value);
  return writeAtomically(path, [`${JSON.stringify(result, plain)}\n`]);
}

/** A table with a column for each of `names`, which are properties of `records`. */
export function tableOf<Name extends string>(
  names: readonly Name[],
  records: readonly Record<Name, string | number>[],
): Row[] {
  return [names, ...records.map((record) => names.map((name) => record[name]))];
}

export const examplesOf = (ids: readonly string[]) => ids.slice(0, 3).map(show).join(", ");

/** Says on stderr which nodes a result leaves out. `treatment` says what was done with untrained ones. */
export function reportLeftOut({ untrained = [], unknown = [] }: Partial<LeftOut>, treatment = "left out"): void {
  const kinds = { [`Untrained nodes, ${treatment}`]: untrained, "Labelled ids that are not nodes, left out": unknown };
  for (const [kind, ids] of Object.entries(kinds)) {
    if (ids.length > 0) console.error(`${kind}: ${ids.length}, such as ${examplesOf(ids)}.`);
  }
}

/** Says on stderr what a user should know about a training. */
export function reportWarnings({ warnings }: { warnings: readonly string[] }): void {
  for (const warning of warnings) console.error(warning);
}
