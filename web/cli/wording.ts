/** Errors and notes in the words of the command line, which has flags where the API has options. */
import { type Diagnostic, explain, type OptionValues } from "../base/diagnostics.js";
import type { EmbeddingError } from "../base/errors.js";
import { spelled, spellingIn } from "../options/text.js";

const shellQuoted = (text: string) => (/^[\w.,:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function flagWithValue([name, value]: [string, OptionValues[string]]): string {
  if (typeof value !== "boolean") return `--${name} ${value === null ? "…" : shellQuoted(String(value))}`;
  return `--${value ? "" : name === "weighted" || name === "directed" ? "un" : "no-"}${name}`;
}

export const inFlags = (diagnostic: Diagnostic) =>
  explain(diagnostic, (options) => `pass ${spelled(options).map(flagWithValue).join(" ")}`);

/** An error as the command prints it, with flags in place of the options that it names. */
export function errorInFlags({ problem, remedies, option }: EmbeddingError): string {
  const reworded = option && `--${spellingIn(option.parent ?? "", option.name)} ${option.requirement}.`;
  return inFlags({ problem: reworded ?? problem, remedies });
}
