/** The library's options, as the form and the URL hold them. */
import { describeOptions, type EmbedOptions, type OptionDescription } from "node2vec-wasm";

/** Only options that differ from their defaults. */
export type Values = Record<string, string | number | boolean | (string | number)[]>;

export const fitsForm = ({ kind, name, orAttributes }: OptionDescription) =>
  kind !== "custom" && (kind !== "vectors" || orAttributes) && name !== "snapshots";

/** The options of the method that `values` name, or of the default method if there is no such. */
export function optionsFor(values: Values): OptionDescription[] {
  try {
    return describeOptions(values as EmbedOptions).filter(fitsForm);
  } catch {
    return optionsFor({});
  }
}

export const takes = (run: Values, option: string) => optionsFor(run).some(({ name }) => name === option);

/** Text that does not fit is kept, for the library to refuse by name. */
function parseOne(option: OptionDescription, text: string): Values[string] {
  if (option.kind === "list" || option.kind === "vectors")
    return text.split(",").map((item) => (option.items === "number" ? Number(item) : item.trim()));
  if (option.kind === "flag") return text === "true";
  const isNumber = (option.kind === "number" || option.kind === "integer") && !Number.isNaN(Number(text));
  return isNumber ? Number(text) : text;
}

/** The values that `texts` give to `options`. */
export function parse(options: OptionDescription[], texts: Record<string, unknown>): Values {
  const textOf = ({ name }: OptionDescription) => String(texts[name] ?? "");
  const changed = options.filter((option) => textOf(option) !== "" && textOf(option) !== String(option.default));
  return Object.fromEntries(changed.map((option) => [option.name, parseOne(option, textOf(option))]));
}

/** `run` with another method, and those of its options that the method takes. */
export const withMethod = (run: Values, method: string) => parse(optionsFor({ method }), { ...run, method });

export function literal(values: object): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");
}
