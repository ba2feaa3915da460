/** Fitting a link ranker once, and asking it questions. The worker keeps the latest model between questions. */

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
} from "./options/links.js";

export interface ScoredNode {
  id: string;
  score: number;
}

/** How long the worker keeps a model that its owner may ask again. */
const SERVING_MILLISECONDS = 30_000;

/** A graph with a fitted ranker of its missing links. Scores are chances from 0 to 1, and lists are best first. */
export class LinkModel implements LinkModelData {
  readonly version: number;
  /** The graph that it was fitted to. */
  readonly graph: Graph;
  /** What fitting found. Treat it as read-only. */
  readonly parameters: LinkParameters;

  /** @internal */
  constructor(data: LinkModelData) {
    this.version = data.version;
    this.graph = data.graph;
    this.parameters = data.parameters;
  }

  /** Revives a model that went through `structuredClone`, `postMessage` or IndexedDB. */
  static from(input: LinkModelData): LinkModel {
    return input instanceof LinkModel ? input : new LinkModel(checkLinkModel("LinkModel.from", input));
  }

  /** The likeliest missing edges: `k` in all, or `k` from each of `nodes` in turn. */
  async predict(options?: PredictOptions): Promise<PredictedLink[]> {
    const { k, nodes, filter, ...run } = parseOptions("predict", predictSchema, options);
    const job = predictJob(this.graph, nodes && distinctRows(this.graph, nodes), k, flagsOf(this.graph, filter));
    return linksOf(this.graph, await this.#ask(job, run));
  }

  /** The likeliest further links of a new node that has edges to `ids`, such as a visitor with a basket. */
  async predictFor(ids: Iterable<NodeId>, options?: PredictForOptions): Promise<ScoredNode[]> {
    const { k, filter, ...run } = parseOptions("predictFor", predictForSchema, options);
    if (!isIterable(ids)) throw invalidInput("predictFor", `expected a list of ids, not ${show(ids)}`);
    const basket = distinctRows(this.graph, ids).sort();
    const args: Job<"predictForBasket">["args"] = [basket, k, flagsOf(this.graph, filter)];
    return this.#targetsOf(await this.#ask({ name: "predictForBasket", args, seconds: 0 }, run));
  }

  /** The score that `predict` gives each `[source, target]`. An edge scores 1, and a pair that cannot be a link 0. */
  async score(pairs: Iterable<readonly NodeId[]>, options?: RunOptions): Promise<number[]> {
    const run = parseOptions("score", runSchema, options);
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
   * The neighbours of `source` that most account for suggesting `target`, each with its share of the short paths between
   * the two. It is empty if there is no such path.
   */
  async explain(source: NodeId, target: NodeId, options?: ExplainOptions): Promise<ScoredNode[]> {
    const { k, ...run } = parseOptions("explain", explainSchema, options);
    const args: Job<"explainLink">["args"] = [this.graph.rowOf(source), this.graph.rowOf(target), k];
    return this.#targetsOf(await this.#ask({ name: "explainLink", args, seconds: 0 }, run));
  }

  #ask<Name extends JobName>(job: Job<Name>, run: ResolvedRunOptions): Promise<JobResult<Name>> {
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
 * Learns what this graph's missing links look like, from edges that it hides for the purpose. It needs no settings,
 * and takes two-mode, directed and weighted graphs as they are.
 */
export async function fitLinks(graph: Graph, options?: RunOptions): Promise<LinkModel> {
  const run = parseOptions("fitLinks", runSchema, options);
  return fitModel(requireGraph("fitLinks", graph), run, SERVING_MILLISECONDS);
}
