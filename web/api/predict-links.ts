import { invalidOption } from "../base/errors.js";
import { runSync } from "../base/scheduler.js";
import { embeddingRowsOf } from "../model/alignment.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { type Graph, requireGraph } from "../model/graph.js";
import { isUntrained } from "../model/similarity.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf, typeNumbersOf } from "../runtime/inputs.js";
import { runJob } from "../runtime/run-job.js";
import { predictJob, runWithModel } from "./link-jobs.js";
import { distinctRows, flagsOf, linksOf, type PredictedLink } from "./link-lists.js";
import { fitModel } from "./link-model.js";
import { nodeVectorsOf } from "./links.js";
import { type FitAndPredictOptions, type PredictLinksOptions, predictLinksSchema } from "./options/links.js";
import { progressRange } from "./progress.js";

const CALL = "predictLinks";

/** A flag for each of the graph's nodes that has a trained vector. */
function trainedFlags(graph: Graph, embedding: Embedding): Uint8Array {
  const { vectors, context, dimensions } = embedding;
  const hasVector = (row: number) => [vectors, context].some((side) => side && !isUntrained(side, dimensions, row));
  return Uint8Array.from(runSync(embeddingRowsOf(CALL, graph, embedding)), (row) =>
    row >= 0 && hasVector(row) ? 1 : 0,
  );
}

/**
 * Returns the most likely missing edges, best first: `k` in total, or `k` for each of `nodes` in turn. It calls
 * `fitLinks` and then `predict`, so use those to ask more than one question.
 */
export function predictLinks(graph: Graph, options?: FitAndPredictOptions): Promise<PredictedLink[]>;
/**
 * With an embedding, only its trained nodes take part in links. The vectors decide the ranking only if `operator` or
 * `penalty` is given, and the time is then quadratic in the number of nodes unless you pass `nodes`.
 */
export function predictLinks(
  graph: Graph,
  embedding: Embedding,
  options?: PredictLinksOptions,
): Promise<PredictedLink[]>;
export async function predictLinks(
  graph: Graph,
  second?: Embedding | FitAndPredictOptions,
  third?: PredictLinksOptions,
) {
  requireGraph(CALL, graph);
  const hasEmbedding = third !== undefined || second instanceof Promise || Object(second).vectors !== undefined;
  const embedding = hasEmbedding ? requireEmbedding(CALL, second) : undefined;
  const options = (embedding ? third : second) as PredictLinksOptions | undefined;
  const { k, nodes, filter, operator, penalty, ...run } = parseOptions(CALL, predictLinksSchema, options);
  const sources = nodes && distinctRows(graph, nodes);
  const allowed = flagsOf(graph, filter);

  // `penalty` belongs to the classifier, so giving it selects the classifier.
  const classifier = operator ?? (options?.penalty === undefined ? undefined : "hadamard");
  if (classifier) {
    if (!embedding) {
      const problem = "operator and penalty are for vectors. Pass an embedding before the options, or leave them out";
      throw invalidOption(CALL, problem);
    }
    const vectors = nodeVectorsOf(CALL, graph, embedding, classifier);
    if (sources?.length === 0) return [];
    const rows = sources ?? new Uint32Array();
    const { result } = await runJob(
      {
        name: CALL,
        full: true,
        args: [edgeListOf(graph), typeNumbersOf(graph), vectors, rows, k, allowed, classifier, penalty],
        seconds: secondsFor.rankLinksByVectors(graph, embedding.dimensions, sources?.length),
      },
      run,
    );
    return linksOf(graph, result);
  }

  const trained = embedding ? trainedFlags(graph, embedding) : new Uint8Array(graph.ids.length).fill(1);
  if (sources?.length === 0) return [];
  const isTrained = (row: number) => trained[row] === 1;
  const targets = filter ? allowed.map((flag, row) => flag & trained[row]) : trained;
  const job = predictJob(
    graph,
    sources?.filter(isTrained),
    k,
    targets,
    Uint32Array.from(trained.keys()).filter(isTrained),
  );
  const fitting = sources && sources.length < graph.ids.length / 20 ? 0.95 : 0.6;
  const model = await fitModel(graph, progressRange(run, 0, fitting));
  return linksOf(graph, await runWithModel(model, job, progressRange(run, fitting, 1)));
}
