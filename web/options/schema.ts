/** The vocabulary that every options schema is written in, and the one place that checks options. */
import { distance } from "fastest-levenshtein";
import * as v from "valibot";
import { EmbeddingError, invalidOption, invalidValue } from "../base/errors.js";
import { show } from "../base/messages.js";

/** What the command line, forms and the options page need to know of an option. */
export type OptionInfo = {
  kind: "number" | "integer" | "flag" | "text" | "choice" | "list" | "vectors" | "custom";
  help: string;
  /** Completes "must be …". */
  expected: string;
  min?: number;
  max?: number;
  choices?: readonly string[];
  /** What a list holds. Written as text, its items are split by commas, except ids, which may hold any character. */
  items?: "number" | "text" | "id";
  /** Whether the names of node attributes can stand for its vectors. Written as text, vectors are a file's name. */
  orAttributes?: boolean;
  /** Other tools' names for it, in kebab case. The command line accepts them; the API suggests ours. */
  aliases?: readonly string[];
};

type About = Pick<OptionInfo, "help" | "aliases">;
type Checked = About & Pick<OptionInfo, "expected">;
type Range = About & { min: number; max: number };
export type OptionsSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

function option<T>(accepts: (value: unknown) => boolean, info: OptionInfo): v.GenericSchema<T> {
  return v.pipe(v.custom<T>(accepts), v.metadata(info));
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

/** Each option of `schema` with its name and default, in the order declared. */
export function listOptions(schema: OptionsSchema): (OptionInfo & { name: string; default: unknown })[] {
  return Object.entries(schema.entries).map(([name, entry]) => {
    const inner = ("wrapped" in entry ? entry.wrapped : entry) as v.GenericSchema;
    return { ...(v.getMetadata(inner) as OptionInfo), name, default: v.getDefault(entry) };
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

/** Checks `options` and fills in the defaults. `call` names the public function in errors. */
export function parseOptions<S extends OptionsSchema>(
  call: string,
  schema: S,
  options: unknown = {},
): v.InferOutput<S> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalidOption(call, `the options must be an object, not ${show(options)}`);
  }
  const result = v.safeParse(schema, options, { abortEarly: true });
  if (result.success) return result.output;

  const [{ path, input }] = result.issues;
  const name = String(path?.[0].key);
  const info = listOptions(schema).find((option) => option.name === name);
  if (!info) {
    throw new EmbeddingError(
      "INVALID_OPTION",
      `${call}: there is no option ${show(name)}. ${suggestion(schema, name)}`,
    );
  }
  throw invalidValue(call, name, `must be ${info.expected}, not ${show(name in options ? input : undefined)}`);
}
