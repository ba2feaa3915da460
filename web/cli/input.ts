/** The files that commands read. A path of `-` is standard input. */
import type { Command } from "commander";
import { readEmbedding, readGraph, readLabels } from "../api/files.js";
import type { Embedding } from "../model/embedding.js";
import { EmbeddingError, show } from "../model/errors.js";
import type { Graph } from "../model/graph.js";
import type { GraphOrigin } from "../model/graph-builder.js";
import { type Input, type ReadLabelsOptions, readGraphSchema } from "../options/files.js";
import { graphFilterSchema } from "../options/graph.js";
import { graphFilterOf } from "./filters.js";
import { addFlags, type Flags, invalidFlags, pickFlags } from "./flags.js";
import { protect } from "./output.js";

/** The names that only an embedding can have. */
export const EMBEDDING_NAME = /(\.(emb|emd|vec|bin|npy|npz|n2v)|\.projector\.tsv)(\.gz)?$/i;

export function addGraphFlags(command: Command): Command {
  command.option("--input <file>", "The graph: an edge list or any other known format. - is standard input.");
  return addFlags(addFlags(command, readGraphSchema, ["seed", "threads"]), graphFilterSchema)
    .option("--unweighted", "Ignore the edges' weights.")
    .option("--undirected", "Follow edges both ways.")
    .option("--no-bipartite", "Sources and targets are one kind of node.")
    .option("--no-header", "The first row is an edge.")
    .option("--nodes <file>", "A table of nodes, with their labels, types or other attributes.");
}

const inputAt = (path: string): Input => (path === "-" ? process.stdin : path);

/** As `inputAt`, for a file that no output may replace. */
function protectedInputAt(path: string): Input {
  protect(path);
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
    throw new EmbeddingError("INVALID_INPUT", `${path}: ${problem}.`);
  }
  const filter = graphFilterOf(flags);
  return readGraph(protectedInputAt(path), {
    ...pickFlags(flags, readGraphSchema),
    weighted: either(flags, "weighted"),
    directed: either(flags, "directed"),
    nodes: typeof flags.nodes === "string" ? protectedInputAt(flags.nodes) : undefined,
  }).then(filter);
}

function weightsLine({ weights, origin: { columns } }: Graph): string {
  if (!weights) return "Read as unweighted: the input has no weights.";
  const name = columns?.weight && (/^column \d+$/.test(columns.weight) ? columns.weight : show(columns.weight));
  return `Read as weighted${name ? `, by ${name}` : ""}. Pass --unweighted to ignore the weights.`;
}

/** What was changed in the edges that a user may not expect. */
function changesOf({ droppedZeroWeights, unequalDirections }: GraphOrigin): string[] {
  const unequal = "Edges listed both ways with different weights, of which the larger was kept";
  return [
    droppedZeroWeights > 0 ? `Edges of weight 0, which were dropped: ${droppedZeroWeights}.` : "",
    unequalDirections > 0 ? `${unequal}: ${unequalDirections}. Pass --directed to keep both.` : "",
  ].filter(Boolean);
}

export const remarksOn = ({ origin }: Graph) => [...origin.notes, ...changesOf(origin)];

/** As `readGraphOf`, and says on stderr what was assumed. */
export async function loadGraph(flags: Flags): Promise<Graph> {
  const graph = await readGraphOf(flags);
  if (either(flags, "weighted") === undefined) console.error(weightsLine(graph));
  for (const line of remarksOn(graph)) console.error(line);
  return graph;
}

/** The file is not protected, so that a command may update it in place. */
export function loadEmbedding(path: string): Promise<Embedding> {
  return readEmbedding(inputAt(path));
}

export function loadLabels(path: string, options?: ReadLabelsOptions): Promise<Map<string, string[]>> {
  return readLabels(protectedInputAt(path), options);
}
