/** All that the user has chosen. The page is a function of it, and all but their files is kept in the URL. */
import type { Entry } from "./files.js";
import { optionsFor, parse, type Values } from "./options.js";

export const DATASETS = { karate: "Karate", football: "Football", lesMiserables: "Les Mis" };
export const DISPLAY_OPTIONS = ["colorBy", "nameBy", "projection", "list"] as const;
const CHOICES: Record<string, string[] | undefined> = { projection: ["pca", "umap"], list: ["nearest", "links"] };
/** Stands in a URL for files, which it cannot hold. */
const OWN_FILES = "files";

export interface State {
  /** Undefined when the user's own files are meant. */
  dataset: keyof typeof DATASETS | undefined;
  files: readonly Entry[];
  /** One run, or two to compare. */
  runs: readonly Values[];
  /** How both runs are drawn. */
  display: Partial<Record<(typeof DISPLAY_OPTIONS)[number], string>>;
}

export function fromUrl(): State {
  const query = new URLSearchParams(location.search);
  const under = (prefix: string) =>
    Object.fromEntries(
      [...query].flatMap(([name, text]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), text]] : [])),
    );
  const data = query.get("data") ?? "";
  const dataset = Object.hasOwn(DATASETS, data) ? (data as State["dataset"]) : "lesMiserables";
  const isComparing = ["", "1", "true"].includes(query.get("compare") ?? "0");
  const display = DISPLAY_OPTIONS.map((name) => [name, query.get(name)] as const);
  return {
    dataset: data === OWN_FILES ? undefined : dataset,
    files: [],
    runs: (isComparing ? ["", "b."] : [""]).map(under).map((texts) => parse(optionsFor(texts), texts)),
    display: Object.fromEntries(display.filter(([name, text]) => text && (CHOICES[name]?.includes(text) ?? true))),
  };
}

export function toUrl({ dataset, display, runs: [a, b] }: State): void {
  const query = new URLSearchParams({ data: dataset ?? OWN_FILES, ...(b && { compare: "1" }) });
  for (const [prefix, values = {}] of Object.entries({ "": { ...a, ...display }, "b.": b })) {
    for (const [name, value] of Object.entries(values))
      if (value !== undefined) query.set(prefix + name, String(value));
  }
  history.replaceState(null, "", `?${query}`);
}
