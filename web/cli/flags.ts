/** Command-line flags made from the options schemas, so that an option is declared once. */
import { type Command, Option } from "commander";
import { EmbeddingError } from "../base/errors.js";
import { show } from "../base/messages.js";
import { runEntries } from "../options/run.js";
import { listOptions, type OptionInfo, type OptionsSchema, parseOptions } from "../options/schema.js";
import { kebabOf, parseValue, spellingsOf, toNumber } from "../options/text.js";

export type Flags = Record<string, unknown>;

export function flagOf(name: string): string {
  return `--${kebabOf(name)}`;
}

/** Values split by commas: numbers, true, false or text. */
export function parseList(text: string): unknown[] {
  return text.split(",").map((word) => (word === "true" || word === "false" ? word === "true" : toNumber(word)));
}

interface Flag {
  /** Its key among the parsed flags. */
  name: string;
  /** Only the first is listed in the help. */
  spellings: readonly string[];
  /** What the help calls its value, if it takes one. */
  value?: string;
  help: string;
  parse?(text: string, earlier: unknown): unknown;
}

export function addFlag(command: Command, { name, spellings, value, help, parse }: Flag): Command {
  const others = spellings.slice(1).map((spelling) => `--${spelling}`);
  const description = others.length > 0 ? `${help} Also ${others.join(", ")}.` : help;
  for (const [index, spelling] of spellings.entries()) {
    const option = new Option(value ? `--${spelling} <${value}>` : `--${spelling}`, description);
    option.attributeName = () => name;
    if (parse) option.argParser(parse);
    command.addOption(option.hideHelp(index > 0));
  }
  return command;
}

/** What the help calls a flag's value. */
const VALUE_NAMES = {
  flag: undefined,
  number: "number",
  integer: "number",
  text: "value",
  choice: "value",
  list: "list",
  vectors: "file",
};

/** A list's flag can be repeated. */
function parserOf(option: OptionInfo & { name: string }): Flag["parse"] {
  return (text, earlier) => {
    const value = parseValue(option, text);
    return Array.isArray(value) && Array.isArray(earlier) ? [...earlier, ...value] : value;
  };
}

/** Adds a flag for each option that `command` does not have yet. Defaults are left to the schema. */
export function addFlags(command: Command, schema: OptionsSchema, except: readonly string[] = []): Command {
  for (const option of listOptions(schema)) {
    const { name, kind, choices, default: fallback } = option;
    const isTaken = command.options.some(({ long }) => long === flagOf(name));
    if (kind === "custom" || except.includes(name) || isTaken) continue;
    const help = [
      option.help,
      choices && `One of ${choices.map(show).join(", ")}.`,
      fallback !== undefined && fallback !== false && `Default ${fallback}.`,
    ];
    addFlag(command, {
      name,
      spellings: spellingsOf(option),
      value: option.items === "id" ? "ids..." : VALUE_NAMES[kind],
      help: help.filter(Boolean).join(" "),
      parse: kind === "flag" ? undefined : parserOf(option),
    });
    if (fallback === true) command.option(`--no-${kebabOf(name)}`, `Turns ${flagOf(name)} off.`);
  }
  return command;
}

/** The given flags that are options of `schema`. The API function checks their values. */
export function pickFlags(flags: Flags, schema: OptionsSchema): Flags {
  return Object.fromEntries(
    Object.entries(flags).filter(([name, value]) => value !== undefined && Object.hasOwn(schema.entries, name)),
  );
}

/** As `pickFlags`, checked and with defaults, so that a bad flag is refused before any work. */
export function parseFlags<S extends OptionsSchema>(command: string, flags: Flags, schema: S) {
  return parseOptions(command, schema, pickFlags(flags, schema));
}

export const invalidFlags = (message: string) => new EmbeddingError("INVALID_OPTION", message);

/** Refuses the flags among `names` that were given, since they would have no effect. */
export function refuseFlags(flags: Flags, names: readonly string[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined && !(name in runEntries));
  if (given) throw invalidFlags(`${flagOf(given)} has no effect ${reason}. Leave it out.`);
}
