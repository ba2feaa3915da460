import type { Command } from "commander";
import { evaluateLinkPrediction, predictLinks } from "../../api/links.js";
import { linkPredictionSchema, predictLinksSchema } from "../../options/links.js";
import { addFlags, type Flags, invalidFlags, optionsOf, refuseFlags } from "../flags.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, reportLeftOut, tableOf, writeResult } from "../results.js";
import { embedOptionsOf } from "../training.js";
import { addVectorFlags, openVectors, savedPathOf } from "../vectors.js";

async function links(flags: Flags): Promise<void> {
  const nodes = flags.node as string[] | undefined;
  // Saved vectors have seen every edge, so they cannot be tested on held-out ones.
  const predicting = flags.predict ?? nodes ?? flags.k ?? savedPathOf(flags);
  if (predicting)
    refuseFlags(flags, ["testFraction"], "when listing missing edges, which is all that --embedding can do");
  const prediction = optionsOf("links", { ...flags, nodes }, predictLinksSchema);
  const evaluation = optionsOf("links", flags, linkPredictionSchema);
  const { graph, load } = await openVectors(flags);
  if (!graph) throw invalidFlags("Name the graph with --input FILE, and its vectors with --embedding FILE.");
  for (const id of nodes ?? []) graph.rowOf(id);
  checkResultOutput(flags);

  if (predicting) {
    const embedding = await load();
    const result = await withProgress((onProgress) => predictLinks(graph, embedding, { ...prediction, onProgress }));
    reportLeftOut({ untrained: [...embedding.untrained, ...graph.ids.filter((id) => !embedding.has(id))] });
    return writeResult(flags, result, tableOf(["source", "target", "score"], result));
  }
  const options = { ...(await embedOptionsOf(flags, graph)), ...evaluation };
  const result = await withProgress((onProgress) => evaluateLinkPrediction(graph, { ...options, onProgress }));
  reportLeftOut(result);
  console.error(
    `Held out ${(100 * result.testFraction).toFixed(1)}% of the edges, and trained on ${result.trainEdges}.`,
  );
  const scorers = Object.entries({ [result.operator]: result, ...result.baselines });
  const records = scorers.map(([scorer, quality]) => ({ scorer, ...quality }));
  return writeResult(flags, result, tableOf(["scorer", "auc", "averagePrecision"], records));
}

export function addLinksCommand(program: Command): void {
  const command = program
    .command("links")
    .description("Measure link prediction on held-out edges, or list the likeliest missing edges.")
    .option("--predict", "List missing edges. --k, --node and --embedding imply it.")
    .option("--node <ids...>", "The nodes to find links from. By default, the best links overall are listed.");
  addVectorFlags(addFlags(addFlags(command, linkPredictionSchema), predictLinksSchema)).action(links);
}
