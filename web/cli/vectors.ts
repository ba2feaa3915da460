/** The commands that use vectors take a saved embedding, or a graph and the flags that train one. */
import type { Command } from "commander";
import { embed } from "../api/embed.js";
import { withMatchedFeatures } from "../api/vector-files.js";
import type { Embedding } from "../model/embedding.js";
import type { Graph } from "../model/graph.js";
import { type Flags, invalidFlags, refuseFlags } from "./flags.js";
import { addEmbeddingFlags, EMBEDDING_NAME, loadEmbedding, loadGraph } from "./input.js";
import { withProgress } from "./progress.js";
import { addResultFlags, reportWarnings } from "./results.js";
import { protectEmbedding } from "./save.js";
import { addTrainingFlags, checkTrainingFlags, embedOptionsOf, trainingSchema } from "./training.js";

export function addVectorFlags(command: Command): Command {
  const help = "Saved vectors to use instead of training. --input also takes them, if named .emb, .n2v or the like.";
  addEmbeddingFlags(command);
  return addTrainingFlags(addResultFlags(command.option("--embedding <file>", help)));
}

export interface VectorSource {
  graph?: Graph;
  /** Reads or trains them. It is a separate step so that other input can be checked first. */
  load(): Promise<Embedding>;
}

/** The path of the saved vectors that the flags name, if any. */
export function savedPathOf(flags: Flags): string | undefined {
  const input = typeof flags.input === "string" && flags.format === undefined ? flags.input : "";
  return (flags.embedding as string | undefined) ?? (EMBEDDING_NAME.test(input) ? input : undefined);
}

export async function openVectors(flags: Flags): Promise<VectorSource> {
  const saved = savedPathOf(flags);
  if (saved === undefined) {
    if (flags.input === undefined)
      throw invalidFlags("Name a graph with --input FILE, or vectors with --embedding FILE.");
    checkTrainingFlags(flags);
    const graph = await loadGraph(flags);
    const { shown, options } = await withMatchedFeatures(graph, await embedOptionsOf(flags, graph));
    const load = async () => {
      const embedding = await withProgress((onProgress) => embed(graph, { ...options, onProgress }));
      reportWarnings(embedding.training!);
      return embedding;
    };
    return { graph: shown, load };
  }
  refuseFlags(flags, Object.keys(trainingSchema.entries), "on saved vectors");
  protectEmbedding(saved);
  const graph = flags.input === undefined || flags.input === saved ? undefined : await loadGraph(flags);
  return { graph, load: () => loadEmbedding(saved, flags) };
}
