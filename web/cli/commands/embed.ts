import type { Command } from "commander";
import { embed } from "../../api/embed.js";
import type { Flags } from "../flags.js";
import { loadGraph } from "../input.js";
import { addPecanpyFlags, checkPecanpyTask } from "../other-tools.js";
import { withProgress } from "../progress.js";
import { addOutputFlags, checkEmbeddingOutput, outputOf, saveAndReport } from "../save.js";
import { addTrainingFlags, checkTrainingFlags, embedOptionsOf } from "../training.js";

async function run(flags: Flags): Promise<void> {
  checkPecanpyTask(flags);
  checkTrainingFlags(flags);
  const output = outputOf(flags);

  const graph = await loadGraph(flags);
  const options = await embedOptionsOf(flags, graph);
  checkEmbeddingOutput(output, graph.ids);
  await saveAndReport(await withProgress((onProgress) => embed(graph, { ...options, onProgress })), flags);
}

/** Embedding is what the command does when no subcommand is given. */
export function addEmbedAction(program: Command): void {
  addTrainingFlags(addPecanpyFlags(addOutputFlags(program))).action(run);
}
