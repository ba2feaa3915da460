/** The vocabulary that every options schema is written in, and the one place that checks options. */

import { distance } from "fastest-levenshtein";
import * as v from "valibot";
import { type OptionValues, remedy } from "../base/diagnostics.js";
import { EmbeddingError, invalidOption, invalidValue } from "../base/errors.js";
import { show } from "../base/messages.js";

/** What the command line, forms, the published types and the options page need to know of an option. */
export interface OptionInfo {
  /** The kind of value. A `custom` one, such as a callback, can be given only in code. */
  kind: "number" | "integer" | "flag" | "text" | "choice" | "list" | "vectors" | "custom";
  /** What the option means, in full sentences. It also states any default that depends on the input. */
  help: string;
  /** The valid values in words, such as "a number from 0 to 1". */
  expected: string;
  /** The smallest valid number. */
  min?: number;
  /** The largest valid number. */
  max?: number;
  /** The valid values of a `choice`. */
  choices?: readonly string[];
  /** What a list holds. Written as text, its items are split by commas, except ids, which may hold any character. */
  items?: "number" | "text" | "id";
  /** Whether the names of node attributes can stand for its vectors. Written as text, vectors are a file's name. */
  orAttributes?: boolean;
  /** Other tools' names for it, in kebab case. The command line accepts them, and the API suggests ours. */
  aliases?: readonly string[];
  /** The values that other options must have for this one to have an effect. `null` stands for any value. */
  requires?: OptionValues;
}

/** One option of a call. */
export interface OptionDescription extends OptionInfo {
  /** Its name in the API, such as `walkLength`. */
  name: string;
  /** Its default, or `undefined` if there is none or it depends on the input. */
  default: unknown;
}

type About = Pick<OptionInfo, "help" | "aliases" | "requires">;
type Checked = About & Pick<OptionInfo, "expected">;
type Range = About & { min: number; max: number };
export type OptionsSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** What callers may pass. The build publishes each alias of this as a plain interface: see scripts/option-types.ts. */
export type OptionsOf<Schema extends OptionsSchema> = v.InferInput<Schema>;

function option<T>(accepts: (value: unknown) => boolean, info: OptionInfo): v.GenericSchema<T> {
  return v.pipe(v.custom<T>(accepts), v.metadata({ ...info }));
}

export function integer(range: Range): v.GenericSchema<number> {
  const { min, max } = range;
  const accepts = (value: unknown) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  return option(accepts, { ...range, kind: "integer", expected: `a whole number from ${min} to ${max}` });
}

export function number(range: Range): v.GenericSchema<number> {
  const { min, max } = range;
  const accepts = (value: unknown) => typeof value === "number" && value >= min && value <= max;
  return option(accepts, { ...range, kind: "number", expected: `a number from ${min} to ${max}` });
}

export function flag(about: About): v.GenericSchema<boolean> {
  return option((value) => typeof value === "boolean", { ...about, kind: "flag", expected: "true or false" });
}

export function text(about: About): v.GenericSchema<string> {
  return textOfForm(() => true, { ...about, expected: "a string" });
}

/** A column or sheet, by its name or by its position from 1. Text is tried as a name first, and a number never is. */
export function nameOrPosition(about: About): v.GenericSchema<string | number> {
  const accepts = (value: unknown) => typeof value === "string" || (Number.isInteger(value) && (value as number) >= 1);
  return option(accepts, { ...about, kind: "text", expected: "a name, or a whole number from 1" });
}

/** Text that `fits` a form, which `expected` describes. */
export function textOfForm<T extends string>(fits: (text: string) => boolean, about: Checked): v.GenericSchema<T> {
  return option((value) => typeof value === "string" && fits(value), { ...about, kind: "text" });
}

export function list<T>(
  accepts: (value: unknown) => boolean,
  about: Checked & Required<Pick<OptionInfo, "items">>,
): v.GenericSchema<T> {
  return option(accepts, { ...about, kind: "list" });
}

/** One vector per node. The call that takes them checks their numbers. */
export function vectors<T>(about: About & Pick<OptionInfo, "orAttributes">): v.GenericSchema<T> {
  const areNames = (value: unknown) => isListOf([value].flat(), (name) => typeof name === "string");
  const accepts = (value: unknown) =>
    (typeof value === "object" && value !== null && "ids" in value && "vectors" in value) ||
    (about.orAttributes === true && areNames(value));
  const expected = `an Embedding or { ids, vectors }${about.orAttributes ? ", or names of node attributes" : ""}`;
  return option(accepts, { ...about, kind: "vectors", expected });
}

/** Whether `value` is an array of one or more items that `accepts` takes. */
export function isListOf(value: unknown, accepts: (item: unknown) => boolean): value is unknown[] {
  return Array.isArray(value) && value.length > 0 && value.every(accepts);
}

export function choice<const T extends string>(choices: readonly T[], about: About): v.GenericSchema<T> {
  const expected = `one of ${choices.map(show).join(", ")}`;
  return option((value) => choices.includes(value as T), { ...about, kind: "choice", choices, expected });
}

/** A value that only code can give, such as a callback. It gets no flag and no form field. */
export function custom<T>(accepts: (value: unknown) => boolean, expected: string, help: string): v.GenericSchema<T> {
  return option(accepts, { kind: "custom", expected, help });
}

export function callback<T>(help: string): v.GenericSchema<T> {
  return custom((value) => typeof value === "function", "a function", help);
}

/** An option of another call, with a default of its own. */
export function withDefault<T>(entry: { wrapped: v.GenericSchema<T> }, value: NoInfer<T>) {
  return v.optional(entry.wrapped, value) as v.OptionalSchema<v.GenericSchema<T>, NonNullable<T>>;
}

/** An option of another call, with a description of its own and no fixed default. */
export function withHelp<T>(entry: { wrapped: v.GenericSchema<T> }, help: string) {
  return v.optional(v.pipe(entry.wrapped, v.metadata({ help })) as v.GenericSchema<T>);
}

/** Entries that are checked but not used. Types, flags, forms and docs leave them out. */
export function unlisted(entries: Record<string, { wrapped: v.GenericSchema }>): Record<never, never> {
  const hide = (entry: v.GenericSchema) => v.optional(v.pipe(entry, v.metadata({ isUnlisted: true })));
  return Object.fromEntries(Object.entries(entries).map(([name, { wrapped }]) => [name, hide(wrapped)]));
}

const infoOf = (entry: OptionsSchema["entries"][string]) =>
  v.getMetadata(("wrapped" in entry ? entry.wrapped : entry) as v.GenericSchema) as unknown as OptionInfo;

/** Each option of `schema` with its name and default, in the order declared. */
export function listOptions(schema: OptionsSchema): OptionDescription[] {
  return Object.entries(schema.entries).flatMap(([name, entry]) => {
    const info = infoOf(entry);
    return "isUnlisted" in info
      ? []
      : { ...info, help: info.help.replace(/\s+/g, " "), name, default: v.getDefault(entry) };
  });
}

function suggestion(schema: OptionsSchema, unknown: string): string {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, "");
  const options = listOptions(schema);
  const gap = ({ name, aliases = [] }: (typeof options)[number]) =>
    Math.min(...[name, ...aliases].map((known) => distance(plain(known), plain(unknown))));
  const [nearest] = [...options].sort((a, b) => gap(a) - gap(b));
  if (nearest && gap(nearest) <= unknown.length / 3) return `Did you mean "${nearest.name}"?`;
  return `The options are ${options.map(({ name }) => name).join(", ")}.`;
}

/** Checks each option by itself, and fills in the defaults. `call` names the public function in errors. */
export function parseValues<S extends OptionsSchema>(call: string, schema: S, options: unknown = {}): v.InferOutput<S> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalidOption(call, `the options must be an object, not ${show(options)}`);
  }
  const result = v.safeParse(schema, options, { abortEarly: true });
  if (result.success) return result.output;

  const [{ path, input }] = result.issues;
  const name = String(path?.[0].key);
  if (!Object.hasOwn(schema.entries, name)) {
    throw new EmbeddingError(
      "INVALID_OPTION",
      `${call}: there is no option ${show(name)}. ${suggestion(schema, name)}`,
    );
  }
  const { expected } = infoOf(schema.entries[name]);
  throw invalidValue(call, name, `must be ${expected}, not ${show(name in options ? input : undefined)}`);
}

/**
 * As `parseValues`, and refuses an option that is changed while one that it requires is left out, since the call would
 * silently run another algorithm. Naming another value is a deliberate choice, as in a loop over both classifiers.
 */
export function parseOptions<S extends OptionsSchema>(
  call: string,
  schema: S,
  options: unknown = {},
): v.InferOutput<S> {
  const values = parseValues(call, schema, options);
  const given = options as Record<string, unknown>;
  for (const name of Object.keys(given)) {
    const entry = schema.entries[name];
    const { requires } = infoOf(entry);
    if (!requires || given[name] === undefined || given[name] === v.getDefault(entry)) continue;
    if (Object.keys(requires).every((other) => given[other] !== undefined)) continue;
    const requirement = "has no effect by itself";
    throw new EmbeddingError("INVALID_OPTION", `${call}: ${name} ${requirement}.`, {
      option: { name, requirement },
      remedies: [remedy("To use it", requires)],
    });
  }
  return values;
}
