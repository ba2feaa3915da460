/** Fitting a link model and querying it. The worker caches the latest model between queries. */

import { invalidInput } from "../base/errors.js";
import type { NodeId } from "../base/ids.js";
import { show } from "../base/messages.js";
import { isIterable } from "../base/values.js";
import { type Graph, requireGraph } from "../model/graph.js";
import {
  checkLinkModel,
  LINK_MODEL_VERSION,
  type LinkModelData,
  type LinkParameters,
} from "../model/link-model-data.js";
import { type ResolvedRunOptions, type RunOptions, runSchema } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf, typeNumbersOf } from "../runtime/inputs.js";
import type { JobName, JobResult } from "../runtime/protocol.js";
import { type Job, runJob } from "../runtime/run-job.js";
import { loadJobOf, predictJob, runWithModel } from "./link-jobs.js";
import { distinctRows, flagsOf, linksOf, type PredictedLink } from "./link-lists.js";
import {
  type ExplainOptions,
  explainSchema,
  type PredictForOptions,
  type PredictOptions,
  predictForSchema,
  predictSchema,
  type ScoreOptions,
  scoreSchema,
} from "./options/links.js";

/** A node in a ranked list. */
export interface ScoredNode {
  /** The node's id. */
  id: string;
  /** Its score, from 0 to 1. */
  score: number;
}

/** How long the worker keeps a model that its owner may ask again. */
const SERVING_MILLISECONDS = 30_000;

/**
 * A fitted model that ranks a graph's missing edges. Get one from `fitLinks`, `readLinkModel` or `LinkModel.from`. Its
 * scores are probabilities from 0 to 1, and its lists are sorted best first.
 */
export class LinkModel implements LinkModelData {
  /** The version of the format of `parameters`. */
  readonly version: number;
  /** The graph that the model was fitted to. */
  readonly graph: Graph;
  /** The fitted numbers. Do not change them. */
  readonly parameters: LinkParameters;

  /** @internal */
  constructor(data: LinkModelData) {
    this.version = data.version;
    this.graph = data.graph;
    this.parameters = data.parameters;
  }

  /** Restores a model that has been through `structuredClone`, `postMessage` or IndexedDB. */
  static from(input: LinkModelData): LinkModel {
    return input instanceof LinkModel ? input : new LinkModel(checkLinkModel("LinkModel.from", input));
  }

  /** Returns the most likely missing edges: `k` in total, or `k` for each of `nodes` in turn. */
  async predict(options?: PredictOptions): Promise<PredictedLink[]> {
    const { k, nodes, filter, ...run } = parseOptions("predict", predictSchema, options);
    const job = predictJob(this.graph, nodes && distinctRows(this.graph, nodes), k, flagsOf(this.graph, filter));
    return linksOf(this.graph, await this.#ask(job, run));
  }

  /** Suggests links for a new node that has edges to `ids`, such as a visitor with a shopping basket. */
  async predictFor(ids: Iterable<NodeId>, options?: PredictForOptions): Promise<ScoredNode[]> {
    const { k, filter, ...run } = parseOptions("predictFor", predictForSchema, options);
    if (!isIterable(ids)) throw invalidInput("predictFor", `expected a list of ids, not ${show(ids)}`);
    const basket = distinctRows(this.graph, ids).sort();
    const args: Job<"predictForBasket">["args"] = [basket, k, flagsOf(this.graph, filter)];
    return this.#targetsOf(await this.#ask({ name: "predictForBasket", args, seconds: 0 }, run));
  }

  /**
   * Scores each `[source, target]` pair on the same scale as `predict`. An existing edge scores 1, and a pair of node
   * types that no edge joins scores 0.
   */
  async score(pairs: Iterable<readonly NodeId[]>, options?: ScoreOptions): Promise<number[]> {
    const run = parseOptions("score", scoreSchema, options);
    if (!isIterable(pairs)) throw invalidInput("score", `expected a list of [source, target], not ${show(pairs)}`);
    const list = Array.from(pairs, (pair, index) => {
      if (Array.isArray(pair) && pair.length >= 2) return pair;
      throw invalidInput("score", `pair ${index} must be [source, target], not ${show(pair)}`);
    });
    const [sources, targets] = [0, 1].map((end) => Uint32Array.from(list, (pair) => this.graph.rowOf(pair[end])));
    const seconds = secondsFor.rankLinks(Math.min(list.length, this.graph.ids.length));
    return Array.from(await this.#ask({ name: "scoreLinks", args: [{ sources, targets }], seconds }, run));
  }

  /**
   * Returns the neighbours of `source` that contribute most to suggesting `target`, each with its share of the short
   * paths between the two. The list is empty if there is no such path.
   */
  async explain(source: NodeId, target: NodeId, options?: ExplainOptions): Promise<ScoredNode[]> {
    const { k, ...run } = parseOptions("explain", explainSchema, options);
    const args: Job<"explainLink">["args"] = [this.graph.rowOf(source), this.graph.rowOf(target), k];
    return this.#targetsOf(await this.#ask({ name: "explainLink", args, seconds: 0 }, run));
  }

  #ask<Name extends JobName>(job: Job<Name>, run: RunOptions): Promise<JobResult<Name>> {
    return runWithModel(this, { ...job, idleMilliseconds: SERVING_MILLISECONDS }, run);
  }

  #targetsOf(result: JobResult<"rankLinks">): ScoredNode[] {
    return linksOf(this.graph, result).map(({ target, score }) => ({ id: target, score }));
  }
}

export async function fitModel(graph: Graph, run: ResolvedRunOptions, idleMilliseconds?: number): Promise<LinkModel> {
  const keeps = {};
  const seconds = secondsFor.fitLinks(graph.sources.length);
  const { result: parameters } = await runJob(
    { name: "fitLinks", args: [edgeListOf(graph), typeNumbersOf(graph)], seconds, full: true, keeps, idleMilliseconds },
    run,
  );
  const model = new LinkModel({ version: LINK_MODEL_VERSION, graph, parameters });
  loadJobOf(model, keeps);
  return model;
}

/**
 * Fits a model that ranks the graph's missing edges, for recommendations and link prediction. It hides some of the
 * edges and learns to find them again. It needs no embedding and no tuning, and handles bipartite, directed and
 * weighted graphs.
 */
export async function fitLinks(graph: Graph, options?: RunOptions): Promise<LinkModel> {
  const run = parseOptions("fitLinks", runSchema, options);
  return fitModel(requireGraph("fitLinks", graph), run, SERVING_MILLISECONDS);
}
