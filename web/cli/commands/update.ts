import { resolve } from "node:path";
import type { Command } from "commander";
import { updateSchema } from "../../api/options/update.js";
import { updateEmbedding } from "../../api/update/index.js";
import { withVectorFiles } from "../../api/vector-files.js";
import { addFlags, type Flags, invalidFlags, parseFlags } from "../flags.js";
import { addEmbeddingFlags, addGraphFlags, loadEmbedding, loadGraph } from "../input.js";
import { withProgress } from "../progress.js";
import { addOutputFlags, checkEmbeddingOutput, outputOf, protectEmbedding, saveAndReport } from "../save.js";
import { vectorReader } from "../training.js";

async function run(flags: Flags): Promise<void> {
  const options = parseFlags("update", flags, updateSchema);
  const output = outputOf(flags);
  if (typeof flags.embedding !== "string") throw invalidFlags("Name the vectors to update with --embedding FILE.");
  if (resolve(flags.embedding) !== resolve(output)) protectEmbedding(flags.embedding);
  const graph = await loadGraph(flags);
  const embedding = await loadEmbedding(flags.embedding, flags);
  const loaded = await withVectorFiles(options, graph, vectorReader(flags), updateSchema);
  checkEmbeddingOutput(output, graph.ids);
  await saveAndReport(
    await withProgress((onProgress) => updateEmbedding(embedding, graph, { ...loaded, onProgress })),
    flags,
  );
}

export function addUpdateCommand(program: Command): void {
  const command = program
    .command("update")
    .description("Bring saved vectors up to date with a graph that has changed.")
    .option("--embedding <file>", "The vectors so far. --output may name the same file.");
  for (const name of ["embedding", "features"]) addEmbeddingFlags(command, name);
  addFlags(addOutputFlags(addGraphFlags(command)), updateSchema, ["snapshots"]).action(run);
}
