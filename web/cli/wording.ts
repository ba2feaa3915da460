/** Remedies as flags. */
import { type Advice, explain, isSettings, type Settings } from "../model/advice.js";
import { kebabOf } from "../options/text.js";

/** The flags for these options' opposites start with "un". */
const UN = ["weighted", "directed"];
/** The options of a second table are flags that start with its name. */
const PREFIXES: Record<string, string> = {
  nodeOptions: "nodes-",
  labelOptions: "labels-",
  embeddingOptions: "embedding-",
};

const quoted = (text: string) => (/^[\w.,:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function flagsOf(options: Settings, prefix = ""): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (isSettings(value)) return flagsOf(value, PREFIXES[name]);
    const flag = name === "column" ? "label-column" : prefix + kebabOf(name);
    if (typeof value === "boolean") return `--${value ? "" : UN.includes(name) ? "un" : "no-"}${flag}`;
    return `--${flag} ${value === null ? "…" : quoted(String(value))}`;
  });
}

export const inFlags = (advice: Advice) => explain(advice, (options) => `pass ${flagsOf(options).join(" ")}`);
