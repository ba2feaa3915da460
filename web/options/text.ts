/** Options as text, which is how the command line and HTML attributes give them. */
import { isOptionValues, type OptionValues } from "../base/diagnostics.js";
import type { OptionInfo } from "./schema.js";

/** `walkLength` is `walk-length`. */
export function kebabOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Every spelling of an option: ours, and then other tools'. */
export function spellingsOf({ name, aliases = [] }: OptionInfo & { name: string }): string[] {
  return [kebabOf(name), ...aliases];
}

/** Text that is not a number is returned as it is, so that the schema's error can quote it. */
export function toNumber(text: string): number | string {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

/** The value that `text` gives an option. Text that does not fit its kind stays text. */
export function parseValue(option: OptionInfo & { name: string }, text: string): unknown {
  const { name, kind, items } = option;
  if (kind === "list")
    return items === "id" ? [text] : text.split(",").map((item) => (items === "number" ? toNumber(item) : item.trim()));
  if (kind === "flag") return ["", "true", kebabOf(name)].includes(text) || (text !== "false" && text);
  return kind === "number" || kind === "integer" ? toNumber(text) : text;
}

/** The options of a second table are spelled with its name in front, as in `nodes-delimiter`. */
const TABLES: Record<string, string> = { nodeOptions: "nodes-", labelOptions: "labels-" };

export const spellingIn = (table: string, name: string) =>
  name === "column" ? "label-column" : (TABLES[table] ?? table.replace(/Options$/, "-")) + kebabOf(name);

/** A remedy's options as flags and attributes spell them. */
export function spelled(options: OptionValues, table = ""): [spelling: string, value: OptionValues[string]][] {
  return Object.entries(options).flatMap(([name, value]) =>
    isOptionValues(value) ? spelled(value, name) : [[spellingIn(table, name), value]],
  );
}
