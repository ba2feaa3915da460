/** How the commands that make vectors hand them over. */
import type { Command } from "commander";
import { runSync } from "../base/scheduler.js";
import { embeddingFiles } from "../formats/embedding/file-names.js";
import { checkIds } from "../formats/embedding/ids.js";
import { writeEmbedding } from "../formats/embedding/write.js";
import type { Embedding } from "../model/embedding.js";
import { type Flags, invalidFlags } from "./flags.js";
import { checkOutput, type FileContent, protectInput, writeAllAtomically } from "./output.js";
import { examplesOf, reportWarnings } from "./results.js";

export function addOutputFlags(command: Command): Command {
  return command
    .option("--output <file>", "The vectors. The extension picks the format; - is standard output.")
    .option("--verbose", "Print the size, time and loss at the end.");
}

export function outputOf({ output }: Flags): string {
  if (!output) throw invalidFlags("Name the result with --output FILE.");
  return output as string;
}

/** Marks saved vectors as an input, together with any file of ids beside them. */
export function protectEmbedding(path: string): void {
  for (const file of embeddingFiles(path)) protectInput(file.path);
}

/** Throws before training what `saveAndReport` would throw after it. */
export function checkEmbeddingOutput(path: string, ids: readonly string[]): void {
  for (const file of embeddingFiles(path)) {
    checkOutput(file.path);
    runSync(checkIds(ids, file.format));
  }
}

/** The ending of `path` picks the format. A format that holds only vectors gets a second file, with the ids. */
async function saveEmbedding(embedding: Embedding, path: string): Promise<void> {
  checkEmbeddingOutput(path, embedding.ids);
  const files = embeddingFiles(path);
  const contents = new Map<string, FileContent>();
  for (const file of files) contents.set(file.path, await writeEmbedding(embedding, file.format, {}));
  await writeAllAtomically(contents);
  if (files[1]) console.error(`The ids are in ${files[1].path}.`);
}

export async function saveAndReport(embedding: Embedding, flags: Flags): Promise<void> {
  await saveEmbedding(embedding, outputOf(flags));
  const { ids, dimensions, untrained } = embedding;
  const { seconds, threads, loss, attention } = embedding.training!;
  reportWarnings(embedding.training!);
  if (untrained.length > 0) {
    const examples = examplesOf(untrained);
    console.error(`Untrained, with vectors of zeros: ${untrained.length} of ${ids.length} nodes, such as ${examples}.`);
  }
  if (attention) console.error(`Attention by distance: ${attention.map((weight) => weight.toFixed(3)).join(" ")}.`);
  if (!flags.verbose) return;
  const ending = loss === undefined ? "" : `, loss ${loss.toFixed(4)}`;
  console.error(`${ids.length} nodes, ${dimensions} dimensions, ${seconds.toFixed(2)} s, threads ${threads}${ending}.`);
}
