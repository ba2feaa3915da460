import type { Command } from "commander";
import { evaluateLinkRanking } from "../../api/link-ranking.js";
import { evaluateLinkPrediction } from "../../api/links.js";
import { linkPredictionSchema, linkRankingSchema, predictLinksSchema } from "../../api/options/links.js";
import { addFlags, type Flags, invalidFlags, parseFlags, refuseFlags } from "../flags.js";
import { loadGraph } from "../input.js";
import { addQueryFlags, answerQuery, QUERY_FLAGS } from "../link-queries.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, reportLeftOut, reportWarnings, writeResult } from "../results.js";
import { checkTrainingFlags, embedOptionsOf } from "../training.js";
import { addVectorFlags, savedPathOf } from "../vectors.js";

/** The ranker's top lists beside the baselines', then the AUC of the vectors that the training flags describe. */
async function evaluate(flags: Flags): Promise<void> {
  refuseFlags(flags, QUERY_FLAGS, "with --evaluate");
  // Saved vectors have seen every edge, so they cannot be tested on held-out ones.
  if (savedPathOf(flags)) throw invalidFlags("Saved vectors cannot be tested on held-out edges. Name only the graph.");
  const rankingOptions = parseFlags("links", flags, linkRankingSchema);
  const scoring = parseFlags("links", flags, linkPredictionSchema);
  checkTrainingFlags(flags);
  const graph = await loadGraph(flags);
  const training = await embedOptionsOf(flags, graph);
  checkResultOutput(flags);

  const pairs = await withProgress((onProgress) =>
    evaluateLinkPrediction(graph, { ...training, ...scoring, onProgress }),
  );
  reportWarnings(pairs.training!);
  reportLeftOut(pairs, "left out of the AUC");
  const ranking = await withProgress((onProgress) => evaluateLinkRanking(graph, { ...rankingOptions, onProgress }));
  console.error(`Held out ${(100 * pairs.testFraction).toFixed(1)}% of the edges, and trained on ${pairs.trainEdges}.`);

  const lists = Object.entries({ ranker: ranking, ...ranking.baselines });
  const scorers = Object.entries({ [pairs.operator]: pairs, ...pairs.baselines });
  return writeResult(flags, { ranking, ...pairs }, [
    ["scorer", ...["recall", "precision", "ndcg"].map((name) => `${name}@${ranking.k}`), "auc", "averagePrecision"],
    ...lists.map(([name, { recall, precision, ndcg }]) => [name, recall, precision, ndcg, "NA", "NA"]),
    ...scorers.map(([name, { auc, averagePrecision }]) => [name, "NA", "NA", "NA", auc, averagePrecision]),
  ]);
}

function links(flags: Flags): Promise<void> {
  const isQuery = [...QUERY_FLAGS, "k"].some((name) => flags[name] !== undefined) || savedPathOf(flags) !== undefined;
  if (flags.evaluate || !isQuery) return evaluate(flags);
  refuseFlags(flags, ["testFraction"], "when listing missing edges, which is all that --embedding can do");
  return answerQuery(flags);
}

export function addLinksCommand(program: Command): void {
  const command = program
    .command("links")
    .description("Measure how well missing edges are found, or list the likeliest ones.")
    .option("--evaluate", "Measure on held-out edges, at --k or 20. It is the default without the flags below.");
  addVectorFlags(addFlags(addFlags(addQueryFlags(command), predictLinksSchema), linkPredictionSchema)).action(links);
}
