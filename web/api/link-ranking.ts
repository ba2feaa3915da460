/** How many held-out edges reach the top of their nodes' lists. */
import type { Embedding } from "../model/embedding.js";
import { type Graph, requireGraph } from "../model/graph.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf, typeNumbersOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import { runWithModel } from "./link-jobs.js";
import { fitModel } from "./link-model.js";
import { nodeVectorsOf } from "./links.js";
import { type LinkOperator, type LinkRankingOptions, linkRankingSchema } from "./options/links.js";
import { progressRange } from "./progress.js";
import { type EdgeSplit, holdOutTest, type RowPairs } from "./split-edges.js";

/** The quality of top-`k` lists, averaged over the nodes that have a held-out edge. */
export interface TopQuality {
  /** The fraction of a node's held-out edges that are in its top `k`. */
  recall: number;
  /** The fraction of a node's top `k` that are held-out edges. */
  precision: number;
  /**
   * The normalised discounted cumulative gain. It is 1 if a node's held-out edges are at the top of its list, and less
   * the lower they are.
   */
  ndcg: number;
}

/** The result of `evaluateLinkRanking`. */
export interface LinkRanking extends TopQuality {
  /** The length of each list. */
  k: number;
  /** The same measures for three heuristics: popularity, resource allocation and three-step paths. */
  baselines: Record<"popular" | "resourceAllocation" | "threeStep", TopQuality>;
  /** The fraction of the edges that was held out. On a sparse graph it can be less than was asked for. */
  testFraction: number;
  /** The number of edges that the model was fitted to. */
  trainEdges: number;
  /** The number of held-out edges. */
  testEdges: number;
  /** The number of nodes whose lists were measured: all that have a held-out edge, up to 20,000. */
  sources: number;
}

/**
 * Measures how well `fitLinks` recommends on this graph. It holds out the same edges as `splitEdges`, fits a model to
 * the rest, and looks for the held-out edges in each node's top `k`. Simple baselines are measured in the same way.
 */
export async function evaluateLinkRanking(graph: Graph, options?: LinkRankingOptions): Promise<LinkRanking> {
  const call = "evaluateLinkRanking";
  const { k, testFraction, ...run } = parseOptions(call, linkRankingSchema, options);
  const { kept, held } = await holdOutTest(call, requireGraph(call, graph), testFraction, progressRange(run, 0, 0.02));
  const { model, sources, ...baselines } = await runWithModel(
    await fitModel(kept, progressRange(run, 0.02, 0.55)),
    { name: "evaluateRanking", args: [held, k], seconds: secondsFor.rankLinks(graph.ids.length) },
    progressRange(run, 0.55, 1),
  );
  const [trainEdges, testEdges] = [kept.sources.length, held.sources.length];
  return { ...model, k, baselines, testFraction: testEdges / graph.sources.length, trainEdges, testEdges, sources };
}

/** The same measures for the lists that `predictLinks` makes from an embedding and an operator. */
export async function evaluateVectorLists(
  call: string,
  { train, testEdges }: EdgeSplit<RowPairs>,
  embedding: Embedding,
  options: ResolvedRunOptions & { k: number; operator: LinkOperator; penalty: number },
): Promise<TopQuality> {
  const { k, operator, penalty } = options;
  const vectors = nodeVectorsOf(call, train, embedding, operator);
  const { result } = await runJob(
    {
      name: "evaluateVectorLists",
      args: [edgeListOf(train), typeNumbersOf(train), testEdges, vectors, k, operator, penalty],
      full: true,
      seconds: secondsFor.rankLinksByVectors(train, embedding.dimensions),
    },
    options,
  );
  return result;
}
