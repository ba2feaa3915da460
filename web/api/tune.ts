/** A grid search by successive halving (Jamieson and Talwalkar 2016). */

import type { InferOutput } from "valibot";
import { invalidValue } from "../base/errors.js";
import { show } from "../base/messages.js";
import type { MethodName } from "../model/embedding-data.js";
import { type Graph, requireGraph } from "../model/graph.js";
import type { Labels } from "../model/labels.js";
import { type ResolvedRunOptions, runEntries } from "../options/run.js";
import { listOptions, parseValues } from "../options/schema.js";
import { runJob } from "../runtime/run-job.js";
import { type ClassificationEvaluation, evaluateClassification, shareOf } from "./classify.js";
import { embed } from "./embed.js";
import { evaluateVectorLists, type TopQuality } from "./link-ranking.js";
import { embedSplit, evaluateRows, type LinkEvaluation } from "./links.js";
import type { BaseName } from "./methods/harp.js";
import { chooseMethod, type EmbedOptions } from "./methods/registry.js";
import { isTrainingAmountUnset } from "./methods/skip-gram.js";
import { classifierEntries, protocolEntries } from "./options/classification.js";
import { type TunedOptions, type TuneOwnOptions, type TuningObjective, tuneSchema } from "./options/experiments.js";
import { scoringEntries } from "./options/links.js";
import { progressRange } from "./progress.js";
import { holdOutEdges, splitRows } from "./split-edges.js";
import { matchGraphLabels, parseWithMethod, pick, withMethodSchema } from "./with-method.js";

/** The options of `tune` itself, together with those of `embed`. */
export type TuneOptions<Method extends MethodName = MethodName, Base extends BaseName = BaseName> = TuneOwnOptions &
  EmbedOptions<Method, Base>;
type ResolvedTuneOptions = InferOutput<typeof tuneSchema>;
type GridPoint = Record<string, unknown>;
type Evaluation = ClassificationEvaluation | (LinkEvaluation & Partial<TopQuality>);

/** One training run of `tune`. */
export interface Trial {
  /** Its value for each option of the grid. */
  options: TunedOptions;
  /** The fraction of the full number of walks that it was trained on. */
  budget: number;
  /** Its score on the search's own data. */
  score: number;
}

/** The result of `tune`. */
export interface Tuning {
  /**
   * The winner's value for each option of the grid. To train the winner, pass it to `embed` together with the training
   * options that you fixed, such as `method`. Options of the classifier go to `classify` instead.
   */
  best: TunedOptions;
  /** The score that was maximised. */
  objective: TuningObjective;
  /** The winner's score on labels or edges that the search did not see. */
  score: number;
  /** The full result of that final test. */
  test: Evaluation;
  /** Every training run of the search, in order. The winner's score here is optimistic, because it was chosen by it. */
  trials: Trial[];
  /** The warnings of the winner's last training run. */
  warnings: string[];
}

interface Candidate {
  point: GridPoint;
  /** Every option, resolved. `training` has the method's as they were given. */
  own: ResolvedTuneOptions & { walksPerNode?: number; learningRate?: number };
  training: EmbedOptions;
  score: number;
}

/**
 * Scores a candidate on the search's data or, if `final`, on the data that was set aside. All candidates are scored on
 * the same nodes or pairs, so one that leaves some untrained loses by it.
 */
type Evaluator = (
  training: EmbedOptions,
  own: ResolvedTuneOptions,
  run: ResolvedRunOptions,
  final: boolean,
) => Promise<TrialResult>;
type TrialResult = { test: Evaluation; warnings: string[] };

const MAX_CANDIDATES = 10_000;
/** The share of the walks in each round. A third of the candidates go on to the next. */
const BUDGETS = [0.2, 0.4, 1];
/** The best value of these depends on how long the training is, so a short one would mislead. */
const SCHEDULE_OPTIONS = ["learningRate", "epochs", "walksPerNode"];
const LIST_OBJECTIVES = ["recall", "precision", "ndcg"];

function pointsOf(grid: Readonly<Record<string, readonly unknown[]>>): GridPoint[] {
  let points: GridPoint[] = [{}];
  for (const [name, values] of Object.entries(grid)) {
    if (points.length * values.length > MAX_CANDIDATES)
      throw invalidValue("tune", "grid", `must have at most ${MAX_CANDIDATES} points`);
    points = points.flatMap((point) => values.map((value) => ({ ...point, [name]: value })));
  }
  return points;
}

async function labelEvaluator(
  graph: Graph,
  labels: Labels,
  { testFraction }: ResolvedTuneOptions,
  run: ResolvedRunOptions,
): Promise<Evaluator> {
  const {
    rows,
    sets,
    classes,
    untrained: isolated,
    unknown,
  } = await matchGraphLabels("tune", graph, labels, run.signal);
  const { result: order } = await runJob({ name: "shuffled", args: [rows.length], seconds: 0 }, run);
  const seen = order.subarray(shareOf(rows.length, testFraction));
  const classesAt = (at: number) => sets.classes.subarray(sets.offsets[at], sets.offsets[at + 1]);
  const labelsAt = (positions: Uint32Array) =>
    new Map(Array.from(positions, (at) => [graph.ids[rows[at]], Array.from(classesAt(at), (one) => classes[one])]));
  const seenLabels = labelsAt(seen);
  await matchGraphLabels("tune, with the test labels set aside", graph, seenLabels, run.signal);

  return async (training, own, run, final) => {
    const embedding = await embed(graph, { ...training, ...progressRange(run, 0, 0.8) });
    const scoring = { ...pick(own, protocolEntries), countUntrained: true, ...progressRange(run, 0.8, 1) };
    const test = final
      ? await evaluateClassification(embedding, labelsAt(order), { ...scoring, splits: [seenLabels.keys()] })
      : await evaluateClassification(embedding, seenLabels, scoring);
    const untrained = [...isolated, ...test.untrained];
    return { test: { ...test, untrained, unknown }, warnings: embedding.training.warnings };
  };
}

/** Extends the scores to all pairs, by counting each comparison that could not be scored as a coin toss. */
function onAllPairs(test: LinkEvaluation, edges: number, nonEdges: number): LinkEvaluation {
  const scored = (test.testEdges / edges) * (test.testNonEdges / nonEdges);
  const overall = (figure: number) => scored * figure + (1 - scored) / 2;
  return { ...test, auc: overall(test.auc), averagePrecision: overall(test.averagePrecision) };
}

async function linkEvaluator(
  graph: Graph,
  { testFraction, objective }: ResolvedTuneOptions,
  run: ResolvedRunOptions,
): Promise<Evaluator> {
  // The edges that can be removed without disconnecting the graph are divided between the test and the search.
  const fraction = Math.min(testFraction, (await holdOutEdges(graph, 0, run)).limit / 2);
  const test = await splitRows("tune", graph, fraction, run);
  const search = await splitRows("tune, with the test edges set aside", test.train, fraction, {
    ...run,
    seed: run.seed + 1,
  });
  return async (training, own, run, final) => {
    const split = final ? test : search;
    const embedding = await embedSplit("tune", split, training, progressRange(run, 0, 0.8));
    const ofLists = objective && LIST_OBJECTIVES.includes(objective);
    const result = await evaluateRows("tune", split, embedding, {
      ...own,
      ...progressRange(run, 0.8, ofLists ? 0.9 : 1),
    });
    const lists =
      ofLists && (await evaluateVectorLists("tune", split, embedding, { ...own, ...progressRange(run, 0.9, 1) }));
    return {
      test: { ...onAllPairs(result, split.testEdges.sources.length, split.testNonEdges.sources.length), ...lists },
      warnings: embedding.training.warnings,
    };
  };
}

/** Refuses the options of an evaluation that this search does not run. */
function refuseUnused(own: ResolvedTuneOptions, objective: TuningObjective): void {
  const used = {
    ...(own.labels ? protocolEntries : scoringEntries),
    ...(LIST_OBJECTIVES.includes(objective) && { k: true }),
  };
  const unused = listOptions(tuneSchema).find(
    ({ name, default: usual }) =>
      (name in protocolEntries || name in scoringEntries || name === "k") &&
      !(name in used) &&
      (own as GridPoint)[name] !== usual,
  );
  if (unused) throw invalidValue("tune", unused.name, `has no effect when the objective is ${objective}. Leave it out`);
}

/** Each point of the grid with its options, all checked before any training. */
function candidatesOf({ grid, labels }: ResolvedTuneOptions, options: object = {}): Candidate[] {
  const { name, grid: usual } = chooseMethod("tune", options);
  if (!grid && !usual)
    throw invalidValue("tune", "grid", `must list the options to search, since ${show(name)} has no default grid`);
  // An option that the caller has fixed stays out of the default grid.
  const open = Object.entries(usual ?? {}).filter(([name]) => (options as GridPoint)[name] === undefined);
  return pointsOf(grid ?? Object.fromEntries(open)).map((point) => {
    const { own, training } = parseWithMethod("tune", tuneSchema, { ...options, ...point });
    const searchable = { ...training, ...(labels ? classifierEntries : scoringEntries) };
    const fixed = Object.keys(point).find((name) => name in runEntries || !(name in searchable));
    if (fixed) throw invalidValue("tune", "grid", `must hold options of the method or classifier, not ${show(fixed)}`);
    return { point, own, training, score: 0 };
  });
}

/**
 * A short training leaves short vectors, and their length would decide the ranking. So it takes larger steps, as far as
 * that is safe, and its vectors are rescaled.
 */
function withBudget({ point, own, training }: Candidate, budget: number) {
  const { walksPerNode = 1, learningRate: rate } = own;
  const fasterRate = rate && { learningRate: Math.max(rate, Math.min(0.1, rate / Math.sqrt(budget))) };
  // Setting walksPerNode would turn off the extra walks that the full training has.
  const given: GridPoint = { ...training };
  const extra = isTrainingAmountUnset(given) && "extraWalks" in chooseMethod("tune", training).schema.entries;
  return {
    training: {
      ...training,
      ...(extra && { extraWalks: given.extraWalks ?? true }),
      ...fasterRate,
      walksPerNode: Math.ceil(walksPerNode * budget),
    } as EmbedOptions,
    own: { ...own, rescale: true, ...point },
  };
}

/** How many candidates each round has, and its budget. Only candidates that walk can be tried `cheaply`. */
function roundsFor(count: number, cheaply: boolean): { count: number; budget: number }[] {
  const budgets = cheaply ? BUDGETS.slice(count > 9 ? 0 : count > 3 ? 1 : 2) : [1];
  let left = 3 * count;
  return budgets.map((budget) => {
    left = Math.ceil(left / 3);
    return { count: left, budget };
  });
}

/**
 * Searches a grid of options for those that best predict `labels` or, without labels, held-out edges. By default it
 * searches node2vec's `p` and `q`. Poor candidates are dropped after short training runs (successive halving), and the
 * winner is scored on data that the search never saw.
 */
export async function tune<Method extends MethodName = "node2vec", Base extends BaseName = "node2vec">(
  graph: Graph,
  options?: TuneOptions<Method, Base>,
): Promise<Tuning> {
  requireGraph("tune", graph);
  // What an option requires may be in the grid, so that is checked for each candidate.
  const own = parseValues("tune", withMethodSchema("tune", tuneSchema, options), options) as ResolvedTuneOptions;
  const { labels, objective = labels ? "macroF1" : "auc" } = own;
  if (objective.endsWith("F1") !== Boolean(labels)) {
    throw invalidValue(
      "tune",
      "objective",
      `must be ${labels ? "macroF1 or microF1 with" : "auc, averagePrecision, recall, precision or ndcg without"} labels`,
    );
  }
  refuseUnused(own, objective);
  const scoreOf = (evaluation: Evaluation) => (evaluation as unknown as Record<TuningObjective, number>)[objective];
  const candidates = candidatesOf(own, options);
  const setUp = progressRange(own, 0, 0);
  const evaluate = await (labels ? labelEvaluator(graph, labels, own, setUp) : linkEvaluator(graph, own, setUp));

  const cheaply = candidates.every(
    ({ own, point }) => "walksPerNode" in own && !SCHEDULE_OPTIONS.some((name) => name in point),
  );
  const rounds = roundsFor(candidates.length, cheaply);
  const total = rounds.reduce((sum, { count, budget }) => sum + count * budget, 1);
  const trials: Trial[] = [];
  let spent = 0;
  for (const { count, budget } of rounds) {
    candidates.length = count;
    for (const candidate of candidates) {
      const { training, own: settings } = budget < 1 ? withBudget(candidate, budget) : candidate;
      const run = progressRange(own, spent / total, (spent + budget) / total);
      candidate.score = scoreOf((await evaluate(training, settings, run, false)).test);
      trials.push({ options: candidate.point, budget, score: candidate.score });
      spent += budget;
    }
    candidates.sort((a, b) => b.score - a.score);
  }
  const [winner] = candidates;
  const { test, warnings } = await evaluate(winner.training, winner.own, progressRange(own, spent / total, 1), true);
  return { best: winner.point, objective, score: scoreOf(test), test, trials, warnings };
}
