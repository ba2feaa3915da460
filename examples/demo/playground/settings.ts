/** What the user has chosen. All but their files is kept in the URL. */
import { describeOptions, describeReadOptions, type EmbedOptions, type OptionDescription } from "node2vec-wasm";

export const DATASETS = { karate: "Karate", football: "Football", lesMiserables: "Les Mis" };

/** Only options that differ from their defaults. */
export type Values = Record<string, string | number | boolean | (string | number)[]>;

export interface Settings {
  dataset: keyof typeof DATASETS;
  reading: Values;
  /** One run, or two to compare. */
  runs: Values[];
}

export interface Files {
  graph?: File;
  /** A table of the graph's nodes. */
  nodes?: File;
  labels?: File;
  /** One vector per node, for the methods that take `features`. */
  features?: File;
  vectors?: File;
}

const fitsForm = ({ kind, name, orAttributes }: OptionDescription) =>
  kind !== "custom" && (kind !== "vectors" || orAttributes) && name !== "snapshots";
export const READING = describeReadOptions().filter(
  (option) => fitsForm(option) && !["seed", "threads"].includes(option.name),
);

/** The options of the method that `values` name, or of the default method if there is no such. */
export function optionsFor(values: Values): OptionDescription[] {
  try {
    return describeOptions(values as EmbedOptions).filter(fitsForm);
  } catch {
    return optionsFor({});
  }
}

/** The dropped file of features, if the run's method takes it and the run names no attributes instead. */
export function featuresFor({ features }: Files, run: Values): File | undefined {
  return takesFeatures(run) && run.features === undefined ? features : undefined;
}

export const takesFeatures = (run: Values) => optionsFor(run).some(({ name }) => name === "features");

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

export function fromUrl(): Settings {
  const query = new URLSearchParams(location.search);
  const under = (prefix: string) =>
    Object.fromEntries(
      [...query].flatMap(([name, text]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), text]] : [])),
    );
  const dataset = query.get("data") ?? "";
  return {
    dataset: Object.hasOwn(DATASETS, dataset) ? (dataset as Settings["dataset"]) : "lesMiserables",
    reading: parse(READING, under("read.")),
    runs: (query.has("compare") ? ["", "b."] : [""]).map(under).map((texts) => parse(optionsFor(texts), texts)),
  };
}

export function toUrl({ dataset, reading, runs: [a, b] }: Settings): void {
  const query = new URLSearchParams({ data: dataset, ...(b && { compare: "1" }) });
  for (const [prefix, values = {}] of Object.entries({ "read.": reading, "": a, "b.": b })) {
    for (const [name, value] of Object.entries(values)) query.set(prefix + name, String(value));
  }
  history.replaceState(null, "", `?${query}`);
}

const FILE_NAMES = {
  features: /^(?!.*(edge|link)).*features/i,
  vectors: /\.(emb|emd|vec|bin|npz|n2v)(\.gz)?$|^(embedding|vector)s?\b.*\.(csv|tsv|json)$/i,
  labels: /^(?!.*edge).*label(?!l?ed).*\.(csv|tsv|txt)/i,
  nodes: /^(?!.*(edge|link)).*nodes.*\.(csv|tsv|txt)/i,
};

/** Files are told apart by their names. A new graph ends the use of the old one's tables and vectors. */
export function withFiles(files: Files, added: File[]): Files {
  const isBesideGraph = added.length > 1 || files.graph || files.vectors;
  const sorted: Files = {};
  for (const file of added) {
    const [role] = Object.entries(FILE_NAMES).find(([, pattern]) => pattern.test(file.name)) ?? [];
    sorted[role === "vectors" || (role && isBesideGraph) ? (role as keyof Files) : "graph"] = file;
  }
  return sorted.graph ? sorted : { ...files, ...sorted };
}

export function literal(values: Values): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");
}

/** A module that gives the same vectors, in Node or in a page. */
export function codeFor({ dataset, reading }: Settings, files: Files, run: Values): string {
  const { graph, nodes, vectors } = files;
  const features = featuresFor(files, run);
  const call = (name: string, first: string, options = "") => `await ${name}(${first}${options && `, { ${options} }`})`;
  const training =
    literal(run) + (features ? `, features: ${call("readEmbedding", JSON.stringify(features.name))}` : "");
  const readingOptions = { ...reading, ...(nodes && { nodes: nodes.name }) };
  const lines = vectors
    ? [
        'import { readEmbedding } from "node2vec-wasm";\n',
        `const embedding = ${call("readEmbedding", JSON.stringify(vectors.name))};`,
      ]
    : graph
      ? [
          `import { embed, ${features ? "readEmbedding, " : ""}readGraph } from "node2vec-wasm";\n`,
          `const graph = ${call("readGraph", JSON.stringify(graph.name), literal(readingOptions))};`,
          `const embedding = ${call("embed", "graph", training)};`,
        ]
      : [
          'import { embed } from "node2vec-wasm";',
          `import { ${dataset} } from "node2vec-wasm/datasets";\n`,
          `const embedding = ${call("embed", dataset, training)};`,
        ];
  return [...lines, "console.log(embedding.mostSimilar(embedding.ids[0]));\n"].join("\n");
}
