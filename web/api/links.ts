import type { InferOutput } from "valibot";
import { invalidInput } from "../base/errors.js";
import { runSync } from "../base/scheduler.js";
import { embeddingRowsOf, gatherRows } from "../model/alignment.js";
import { sawAnyOf } from "../model/edge-fingerprint.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import type { MethodName, Training } from "../model/embedding-data.js";
import { type Graph, requireGraph } from "../model/graph.js";
import { isUntrained } from "../model/similarity.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import { embed } from "./embed.js";
import type { BaseName } from "./methods/harp.js";
import type { EmbedOptions } from "./methods/registry.js";
import {
  type EvaluateSplitOptions,
  evaluateSplitSchema,
  type LinkOperator,
  type LinkPredictionOwnOptions,
  linkPredictionSchema,
} from "./options/links.js";
import { progressRange } from "./progress.js";
import { type EdgeSplit, mapPairs, type RowPairs, splitRows } from "./split-edges.js";
import { parseWithMethod } from "./with-method.js";

/** The options of `evaluateLinkPrediction` itself, together with those of `embed`. */
export type LinkPredictionOptions<
  Method extends MethodName = MethodName,
  Base extends BaseName = BaseName,
> = LinkPredictionOwnOptions & EmbedOptions<Method, Base>;

/** How well held-out edges are ranked above non-edges. */
export interface RankingQuality {
  /** The area under the ROC curve, where 0.5 is chance and 1 is perfect. */
  auc: number;
  /** The area under the precision-recall curve. */
  averagePrecision: number;
}

/** The result of `evaluateLinkPrediction` or `evaluateSplit`. */
export interface LinkEvaluation extends RankingQuality {
  /** How two nodes' vectors were combined. */
  operator: LinkOperator;
  /** The same measures on the same pairs for four heuristics that use only the training graph. */
  baselines: Record<"commonNeighbors" | "jaccard" | "adamicAdar" | "preferentialAttachment", RankingQuality>;
  /** The fraction of the edges that was held out. On a sparse graph it can be less than was asked for. */
  testFraction: number;
  /** The number of edges that were trained on. */
  trainEdges: number;
  /** The number of held-out edges that were scored. A pair with an untrained node is skipped. */
  testEdges: number;
  /** The number of non-edges that were scored. */
  testNonEdges: number;
  /** The nodes that have no trained vector. */
  untrained: string[];
  /** How the vectors were trained, if they have a record of it. */
  training?: Training;
}

/** The embedding in the graph's rows. A node that it lacks counts as untrained. */
export function nodeVectorsOf(call: string, graph: Graph, embedding: Embedding, operator: LinkOperator) {
  const { dimensions } = embedding;
  const rows = runSync(embeddingRowsOf(call, graph, embedding));
  const aligned = (values?: Float32Array) => ({
    dimensions,
    values: values ? runSync(gatherRows(values, dimensions, rows)) : new Float32Array(),
  });
  return { vectors: aligned(embedding.vectors), context: aligned(operator === "dot" ? embedding.context : undefined) };
}

/** Vectors that have seen a held-out edge would score it far too well. `what` names them in the error. */
function refuseLeak(call: string, { train, testEdges }: EdgeSplit<RowPairs>, vectors: unknown, what: string): void {
  if (!sawAnyOf((vectors as Partial<Embedding> | undefined)?.training?.edges, train, testEdges)) return;
  const fix = "Train them on the graph that splitEdges returns as train, with the same seed and testFraction";
  throw invalidInput(call, `${what} were trained on held-out edges. ${fix}`);
}

/** Trains on the split's training edges, and on nothing that has seen the others. */
export function embedSplit(call: string, split: EdgeSplit<RowPairs>, training: EmbedOptions, run: ResolvedRunOptions) {
  for (const [name, value] of Object.entries(training)) refuseLeak(call, split, value, `the vectors in ${name}`);
  return embed(split.train, { ...training, ...run });
}

export async function evaluateRows(
  call: string,
  { train, ...examples }: EdgeSplit<RowPairs>,
  embedding: Embedding,
  options: InferOutput<typeof evaluateSplitSchema>,
): Promise<LinkEvaluation> {
  const { operator, penalty } = options;
  const nodes = nodeVectorsOf(call, train, embedding, operator);
  const trainEdges = train.sources.length;
  const { result } = await runJob(
    {
      name: "evaluateLinks",
      full: true,
      args: [edgeListOf(train), examples, nodes, operator, penalty],
      seconds: secondsFor.linkClassifier(trainEdges, embedding.dimensions),
    },
    options,
  );
  const { vectors, testEdges, testNonEdges, ...baselines } = result;
  // In a directed graph, a node with no outgoing edges may have only a context vector.
  const sides = train.directed ? [nodes.vectors, nodes.context] : [nodes.vectors];
  const lacksVector = (_: string, row: number) =>
    sides.every(({ values, dimensions }) => values.length === 0 || isUntrained(values, dimensions, row));
  const held = examples.testEdges.sources.length;
  return {
    ...vectors,
    operator,
    baselines,
    testFraction: held / (held + trainEdges),
    trainEdges,
    testEdges,
    testNonEdges,
    untrained: train.ids.filter(lacksVector),
    training: embedding.training,
  };
}

/**
 * Runs the node2vec paper's link prediction test on an embedding method. It holds out some edges, trains on the rest,
 * and measures how well a classifier on the vectors tells the held-out edges from non-edges. A forest or a complete
 * graph cannot be tested.
 */
export async function evaluateLinkPrediction<
  Method extends MethodName = "node2vec",
  Base extends BaseName = "node2vec",
>(graph: Graph, options?: LinkPredictionOptions<Method, Base>): Promise<LinkEvaluation> {
  const call = "evaluateLinkPrediction";
  const { own, training } = parseWithMethod(call, linkPredictionSchema, options);
  const split = await splitRows(call, requireGraph(call, graph), own.testFraction, progressRange(own, 0, 0.05));
  const embedding = await embedSplit(call, split, training, progressRange(own, 0.05, 0.9));
  return evaluateRows(call, split, embedding, { ...own, ...progressRange(own, 0.9, 1) });
}

/**
 * Runs the test of `evaluateLinkPrediction` on vectors that you trained yourself on `split.train`. It refuses vectors
 * whose `training.edges` shows that they were trained on held-out edges.
 */
export async function evaluateSplit(
  split: EdgeSplit,
  embedding: Embedding,
  options?: EvaluateSplitOptions,
): Promise<LinkEvaluation> {
  const call = "evaluateSplit";
  const graph = requireGraph(`${call}, split.train`, split?.train);
  const rows = mapPairs(split, (pairs) => {
    if (!Array.isArray(pairs)) throw invalidInput(call, "pass what splitEdges returned");
    const [sources, targets] = [0, 1].map((end) => Uint32Array.from(pairs, (pair) => graph.rowOf(pair?.[end])));
    return { sources, targets };
  });
  refuseLeak(call, rows, requireEmbedding(call, embedding), "the vectors");
  return evaluateRows(call, rows, embedding, parseOptions(call, evaluateSplitSchema, options));
}
