/** `node2vec info`: what a file holds, and what was assumed in reading it. */
import { statSync } from "node:fs";
import type { Command } from "commander";
import { readGraphCollection } from "../../api/files.js";
import { type HasNotes, notesOf } from "../../base/diagnostics.js";
import { describeGraph } from "../../model/graph-description.js";
import { kebabOf } from "../../options/text.js";
import type { Flags } from "../flags.js";
import { addEmbeddingFlags, addGraphFlags, EMBEDDING_NAME, loadEmbedding, readGraphOf } from "../input.js";
import { writeAtomically } from "../output.js";
import { inFlags } from "../wording.js";

async function describeEmbedding(path: string, flags: Flags) {
  const { ids, dimensions, untrained, context, training } = await loadEmbedding(path, flags);
  return { nodes: ids.length, dimensions, untrained: untrained.length, context: context !== undefined, training };
}

async function describeCollection(path: string) {
  const { graphs, labels } = await readGraphCollection(path);
  return {
    format: "tu",
    graphs: graphs.length,
    classes: new Set(labels).size,
    nodes: graphs.reduce((sum, { ids }) => sum + ids.length, 0),
    edges: graphs.reduce((sum, { sources }) => sum + sources.length, 0),
    attributes: Object.keys(graphs[0]?.attributes ?? {}),
  };
}

async function describe(flags: Flags): Promise<object> {
  const path = typeof flags.input === "string" && flags.format === undefined ? flags.input : "";
  if (EMBEDDING_NAME.test(path)) return describeEmbedding(path, flags);
  if (/\.zip$/i.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory()) return describeCollection(path);
  return describeGraph(await readGraphOf(flags));
}

/** Text from the file is quoted if it holds anything that a terminal would act on or hide. */
function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return /^\s|^[,;|]$|\p{Cc}/u.test(value) ? JSON.stringify(value) : value;
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([name, inner]) => `${textOf(name)}: ${textOf(inner)}`)
    .join(", ");
}

function report({ notes = [], diagnostics, ...facts }: Partial<HasNotes>): string {
  const rows = Object.entries(facts)
    .filter(([, value]) => value !== undefined && textOf(value) !== "")
    .map(([name, value]) => kebabOf(name).replaceAll("-", " ").padEnd(22) + textOf(value));
  return [...rows, ...notesOf({ notes, diagnostics }).map((note) => `Note: ${inFlags(note)}`)].join("\n");
}

export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("Say what a graph or embedding file holds, and what was assumed.");
  addEmbeddingFlags(addGraphFlags(command))
    .option("--json", "Print the result as JSON.")
    .action(async (flags: Flags) => {
      const description = await describe(flags);
      await writeAtomically("-", [`${flags.json ? JSON.stringify(description, null, 2) : report(description)}\n`]);
    });
}
