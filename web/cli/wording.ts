/** Remedies as flags. */
import { type Advice, explain, type Settings } from "../model/advice.js";
import { spelled } from "../options/text.js";

const quoted = (text: string) => (/^[\w.,:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function flagOf([name, value]: [string, Settings[string]]): string {
  if (typeof value !== "boolean") return `--${name} ${value === null ? "…" : quoted(String(value))}`;
  return `--${value ? "" : name === "weighted" || name === "directed" ? "un" : "no-"}${name}`;
}

export const inFlags = (advice: Advice) =>
  explain(advice, (options) => `pass ${spelled(options).map(flagOf).join(" ")}`);
