import type { InferInput, InferOutput } from "valibot";
import { invalidInput } from "../base/errors.js";
import { runSync } from "../base/scheduler.js";
import { embeddingRowsOf, gatherRows } from "../model/alignment.js";
import { sawAnyOf } from "../model/edge-fingerprint.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import type { Training } from "../model/embedding-data.js";
import { type Graph, requireGraph } from "../model/graph.js";
import { isUntrained } from "../model/similarity.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import { embed } from "./embed.js";
import type { EmbedOptions } from "./methods/registry.js";
import {
  type EvaluateSplitOptions,
  evaluateSplitSchema,
  type LinkOperator,
  linkPredictionSchema,
} from "./options/links.js";
import { progressRange } from "./progress.js";
import { type EdgeSplit, mapPairs, type RowPairs, splitRows } from "./split-edges.js";
import { parseWithMethod } from "./with-method.js";

export type LinkPredictionOptions = InferInput<typeof linkPredictionSchema> & EmbedOptions;

export interface RankingQuality {
  auc: number;
  averagePrecision: number;
}

export interface LinkEvaluation extends RankingQuality {
  operator: LinkOperator;
  /** Scores from the training graph alone, on the same pairs. */
  baselines: Record<"commonNeighbors" | "jaccard" | "adamicAdar" | "preferentialAttachment", RankingQuality>;
  /** The share of the edges that was held out, which a sparse graph may keep below what was asked. */
  testFraction: number;
  trainEdges: number;
  /** How many pairs were scored. A pair with an untrained node is not. */
  testEdges: number;
  testNonEdges: number;
  untrained: string[];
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
  // In a directed graph, a node that edges only enter may have just a context vector.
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

/** Holds edges out, trains on the rest only, and measures how well the vectors tell those edges from non-edges. */
export async function evaluateLinkPrediction(graph: Graph, options?: LinkPredictionOptions): Promise<LinkEvaluation> {
  const call = "evaluateLinkPrediction";
  const { own, training } = parseWithMethod(call, linkPredictionSchema, options);
  const split = await splitRows(call, requireGraph(call, graph), own.testFraction, progressRange(own, 0, 0.05));
  const embedding = await embedSplit(call, split, training, progressRange(own, 0.05, 0.9));
  return evaluateRows(call, split, embedding, { ...own, ...progressRange(own, 0.9, 1) });
}

/** The last step of `evaluateLinkPrediction`, for vectors that you trained yourself on `split.train`. It refuses them if their record shows held-out edges. */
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
