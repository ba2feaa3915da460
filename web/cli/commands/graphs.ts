import type { Command } from "commander";
import { fileSystem } from "#files";
import { embedGraphs } from "../../api/embed.js";
import { readGraphCollection } from "../../api/files.js";
import { embedGraphsSchema } from "../../api/options/graphs.js";
import type { Graph } from "../../model/graph.js";
import { addFlags, type Flags, invalidFlags, parseFlags } from "../flags.js";
import { loadGraph } from "../input.js";
import { protectInput } from "../output.js";
import { withProgress } from "../progress.js";
import { addOutputFlags, checkEmbeddingOutput, outputOf, saveAndReport } from "../save.js";

/** The files in a TU collection's folder that are its data. */
const COLLECTION_PART = /_(A|(graph|node|edge)_(indicator|labels|attributes))\.txt(\.gz)?$/;

/** A collection's graphs are numbered from 0, and a file's graph is named by its path. */
async function loadGraphs(flags: Flags): Promise<{ graphs: Graph[]; ids: string[] }> {
  const paths = flags.input as string[] | undefined;
  if (!paths) throw invalidFlags("Name a TU collection's folder or zip archive, or several graphs, with --input.");
  if (paths.length === 1 || paths.some((path) => /_graph_indicator\.txt(\.gz)?$/.test(path))) {
    paths.forEach(protectInput);
    for (const file of (await fileSystem?.list(paths[0])) ?? []) if (COLLECTION_PART.test(file)) protectInput(file);
    const { graphs } = await readGraphCollection(paths.length === 1 ? paths[0] : paths);
    return { graphs, ids: graphs.map((_, index) => String(index)) };
  }
  const graphs: Graph[] = [];
  for (const input of paths) graphs.push(await loadGraph({ input, unweighted: flags.unweighted }, `${input}: `));
  return { graphs, ids: paths };
}

async function run(flags: Flags): Promise<void> {
  const options = parseFlags("graphs", flags, embedGraphsSchema);
  const output = outputOf(flags);
  const { graphs, ids } = await loadGraphs(flags);
  checkEmbeddingOutput(output, ids);
  await saveAndReport(await withProgress((onProgress) => embedGraphs(graphs, { ...options, ids, onProgress })), flags);
}

export function addGraphsCommand(program: Command): void {
  const command = program
    .command("graphs")
    .description("Give each graph of a collection one vector.")
    .option("--input <paths...>", "A TU collection's folder or zip archive, or two or more graph files.")
    .option("--unweighted", "Ignore the edges' weights.");
  addFlags(addOutputFlags(command), embedGraphsSchema).action(run);
}
