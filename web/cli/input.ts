/** The files that commands read. A path of `-` is standard input. */
import { type Command, Option } from "commander";
import { readEmbedding, readGraph, readLabels } from "../api/files.js";
import { type Diagnostic, nestedIn } from "../base/diagnostics.js";
import { invalidInput, rethrowNestedIn } from "../base/errors.js";
import type { Embedding } from "../model/embedding.js";
import type { Graph } from "../model/graph.js";
import type { LabelTable } from "../model/labels.js";
import { summarize } from "../model/summary.js";
import { type Input, nodeTableSchema, readEmbeddingSchema, readGraphSchema } from "../options/files.js";
import { graphFilterSchema } from "../options/graph.js";
import { runEntries } from "../options/run.js";
import { listOptions, type OptionsSchema } from "../options/schema.js";
import { kebabOf, parseValue } from "../options/text.js";
import { graphFilterOf } from "./filters.js";
import { addFlags, type Flags, invalidFlags, pickFlags } from "./flags.js";
import { protectInput } from "./output.js";
import { inFlags } from "./wording.js";

/** The names that only an embedding can have. */
export const EMBEDDING_NAME = /(\.(emb|emd|vec|bin|npy|npz|n2v)|\.projector\.tsv)(\.gz)?$/i;

/** The flags that say how to read a second table are the usual ones after its name, as in --nodes-delimiter. */
export function addTableFlags(command: Command, table: string, schema: OptionsSchema = nodeTableSchema): Command {
  const options = listOptions(schema).filter(({ name, kind }) => kind !== "custom" && !(name in runEntries));
  for (const option of options) {
    const flag = `${table}-${kebabOf(option.name)}`;
    const parsed = new Option(`--${flag} <value>`).argParser((text) => parseValue(option, text));
    for (const each of option.kind === "flag" ? [new Option(`--${flag}`), new Option(`--no-${flag}`)] : [parsed])
      command.addOption(each.hideHelp());
  }
  const flags = options.map(({ name }) => `--${table}-${kebabOf(name)}`).join(", ");
  return command.addHelpText("after", `\nHow to read --${table}: ${flags}.`);
}

/** The options that the flags of `addTableFlags` give. */
function tableOptionsOfFlags(flags: Flags, table: string): Flags {
  const own = Object.entries(flags).filter(([name]) => new RegExp(`^${table}[A-Z]`).test(name));
  return Object.fromEntries(
    own.map(([name, value]) => [name[table.length].toLowerCase() + name.slice(table.length + 1), value]),
  );
}

export function addGraphFlags(command: Command): Command {
  command.option("--input <file>", "The graph: an edge list or any other known format. - is standard input.");
  addTableFlags(command, "nodes");
  return addFlags(addFlags(command, readGraphSchema, ["seed", "threads"]), graphFilterSchema)
    .option("--unweighted", "Ignore the edges' weights.")
    .option("--undirected", "Follow edges both ways.")
    .option("--no-bipartite", "Sources and targets are one kind of node.")
    .option("--no-header", "The first row is an edge.")
    .option("--no-quotes", "Quotation marks are part of the text.")
    .option("--nodes <file>", "A table of nodes, with their labels, types or other attributes.");
}

const inputAt = (path: string): Input => (path === "-" ? process.stdin : path);

/** As `inputAt`, for a file that no output may replace. */
export function protectedInputAt(path: string): Input {
  protectInput(path);
  return inputAt(path);
}

/** True for `--name`, false for `--unname`. */
function either(flags: Flags, name: string): boolean | undefined {
  if (flags[name] && flags[`un${name}`]) {
    throw invalidFlags(`Give --${name} or --un${name}, not both.`);
  }
  return flags[`un${name}`] ? false : (flags[name] as boolean | undefined);
}

/** Reads the graph that the flags of `addGraphFlags` name, and prints nothing. */
export function readGraphOf(flags: Flags): Promise<Graph> {
  const path = flags.input as string | undefined;
  if (!path) throw invalidFlags("Name the graph with --input FILE.");
  if (/\.npz$/i.test(path)) {
    const problem = "PecanPy's .npz graphs are not supported. Give the edge list that it was made from";
    throw invalidInput(path, problem);
  }
  const filter = graphFilterOf(flags);
  return readGraph(protectedInputAt(path), {
    ...pickFlags(flags, readGraphSchema),
    weighted: either(flags, "weighted"),
    directed: either(flags, "directed"),
    nodeOptions: tableOptionsOfFlags(flags, "nodes"),
    nodes: typeof flags.nodes === "string" ? protectedInputAt(flags.nodes) : undefined,
  }).then(filter);
}

/** Says on stderr what was read, except what a flag has decided. */
function report(lines: Diagnostic[], flags: Flags, prefix = ""): void {
  const isWeighted = either(flags, "weighted") !== undefined;
  for (const line of lines.slice(isWeighted ? 1 : 0)) console.error(prefix + inFlags(line));
}

/** As `readGraphOf`, and says on stderr what was read. */
export async function loadGraph(flags: Flags, prefix = ""): Promise<Graph> {
  const graph = await readGraphOf(flags);
  report(summarize(graph), flags, prefix);
  return graph;
}

/** The flags that say how to read the vectors that the flag `name` gives. */
export function addEmbeddingFlags(command: Command, name = "embedding"): Command {
  return addTableFlags(command, name, readEmbeddingSchema);
}

/** The file is not protected, so that a command may update it in place. */
export function loadEmbedding(path: string, flags: Flags, name = "embedding"): Promise<Embedding> {
  return readEmbedding(inputAt(path), tableOptionsOfFlags(flags, name)).catch(rethrowNestedIn(`${name}Options`));
}

/** The graph's --encoding, --decimal and the like also apply to the labels, which the same program often wrote. */
export async function loadLabels(path: string, flags: Flags): Promise<LabelTable> {
  const { encoding, comments, decimal, missing, labelColumn: column } = flags;
  const options = { encoding, comments, decimal, missing, column, ...tableOptionsOfFlags(flags, "labels") } as Flags;
  const labels = await readLabels(protectedInputAt(path), options).catch(rethrowNestedIn("labelOptions"));
  report(
    summarize(labels).map((line) => nestedIn("labelOptions", line)),
    {},
    `${path}: `,
  );
  return labels;
}
