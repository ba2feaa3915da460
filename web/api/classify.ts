import type { InferOutput } from "valibot";
import { invalidOption } from "../base/errors.js";
import type { NodeId } from "../base/ids.js";
import { inSlices, runAsync, runSync } from "../base/scheduler.js";
import { concatArrays } from "../base/typed-arrays.js";
import { type Embedding, requireEmbedding } from "../model/embedding.js";
import { type Labels, type LeftOut, matchLabels } from "../model/labels.js";
import { isUntrained } from "../model/similarity.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { runJob } from "../runtime/run-job.js";
import {
  type ClassifyOptions,
  classifySchema,
  type EvaluateClassificationOptions,
  evaluateClassificationSchema,
} from "./options/classification.js";
import { selectionOf, trainedRows } from "./selection.js";

/** F1 scores, from 0 to 1. */
export interface F1 {
  /** The F1 score over all predictions together. */
  microF1: number;
  /** The mean of the classes' own F1 scores, which gives rare classes as much weight as common ones. */
  macroF1: number;
}

/** The result of `evaluateClassification`. The F1 scores are means over the splits. */
export interface ClassificationEvaluation extends F1, LeftOut {
  /** The standard deviation of micro-F1 over the splits. */
  microF1Std: number;
  /** The standard deviation of macro-F1 over the splits. */
  macroF1Std: number;
  /**
   * The scores that `classify` would reach, since it is not told how many labels each node has. They differ from the
   * main scores only if `multiLabel` is true.
   */
  predicted: F1;
  /** The scores of each split. */
  splits: F1[];
  /** The number of labelled nodes that took part. */
  nodes: number;
  /** The number of trained nodes that have no label. */
  unlabelled: number;
  /** The distinct labels. */
  classes: string[];
  /** Whether any node has more than one label. */
  multiLabel: boolean;
}

/** The predicted labels of one node. */
export interface Prediction {
  /** The node's id. */
  id: string;
  /** The most likely class. */
  label: string;
  /** The probability of that class. */
  probability: number;
  /**
   * The predicted classes, most likely first. If nodes can have several labels, it holds every class whose inclusion is
   * expected to raise F1. Otherwise it holds only `label`.
   */
  labels: string[];
  /** The probability of each of `classes`. They add up to 1 unless nodes can have several labels. */
  probabilities: number[];
}

/** The result of `classify`. */
export interface Classification extends LeftOut {
  /** One prediction per trained node that has no label, in row order. */
  predictions: Prediction[];
  /** The distinct labels, in the order of each prediction's `probabilities`. */
  classes: string[];
  /** Whether any known node has more than one label. */
  multiLabel: boolean;
}

function classifierOf({ classifier, hiddenUnits, penalty, rescale }: InferOutput<typeof classifySchema>) {
  return { hiddenUnits: classifier === "mlp" ? hiddenUnits : 0, penalty, rescale };
}

function meanAndDeviation(values: Float64Array): [number, number] {
  const meanOf = (items: Float64Array) => items.reduce((sum, item) => sum + item) / items.length;
  const mean = meanOf(values);
  return [mean, Math.sqrt(meanOf(values.map((value) => (value - mean) * (value - mean))))];
}

/** The caller's own splits as the job takes them: positions in `rows`, with each split's training nodes first. */
function ordersOf(splits: readonly Iterable<NodeId>[], embedding: Embedding, rows: Uint32Array) {
  const orders = new Uint32Array(splits.length * rows.length);
  const trainCounts = Uint32Array.from(splits, (ids, split) => {
    const train = new Set(Array.from(ids, (id) => embedding.rowOf(id)));
    let [first, last] = [0, rows.length];
    for (const [position, row] of rows.entries()) {
      orders[split * rows.length + (train.has(row) ? first++ : --last)] = position;
    }
    if (first > 0 && first < rows.length) return first;
    const problem = `splits[${split}] must hold some of the trained, labelled nodes, and not all`;
    throw invalidOption("evaluateClassification", problem);
  });
  return { trainCounts, orders };
}

/** `fraction` of `count`, rounded, and kept between 1 and `count - 1`. */
export function shareOf(count: number, fraction: number): number {
  return Math.max(1, Math.min(count - 1, Math.round(fraction * count)));
}

/**
 * Measures how well the vectors predict node labels, as micro- and macro-F1. It follows the DeepWalk and node2vec
 * papers: a classifier is trained on a random part of the labelled nodes, and each remaining node is given its
 * highest-scoring labels, as many as it really has.
 */
export async function evaluateClassification(
  embedding: Embedding,
  labels: Labels,
  options?: EvaluateClassificationOptions,
): Promise<ClassificationEvaluation> {
  const call = "evaluateClassification";
  const given = parseOptions(call, evaluateClassificationSchema, options);
  const { ids, types, untrained } = requireEmbedding(call, embedding);
  const nodes = { ids, types, untrained: given.countUntrained ? [] : untrained };
  const matched = await runAsync(matchLabels(call, nodes, labels), given.signal);
  const { rows, sets, ...about } = matched;
  if (given.countUntrained) {
    const missed = rows.filter((row) => isUntrained(embedding.vectors, embedding.dimensions, row));
    about.untrained = Array.from(missed, (row) => ids[row]);
  }
  const trainCounts = new Uint32Array(given.repeats).fill(shareOf(rows.length, given.trainFraction));
  const splits = given.splits ? ordersOf(given.splits, embedding, rows) : { trainCounts, orders: new Uint32Array() };
  const classifier = classifierOf(given);
  const { result } = await runJob(
    {
      name: call,
      args: [selectionOf(embedding, rows), sets, splits, classifier],
      seconds:
        splits.trainCounts.length *
        secondsFor.nodeClassifier(rows.length, embedding.dimensions, sets.classCount, classifier.hiddenUnits),
    },
    given,
  );
  const [microF1, microF1Std] = meanAndDeviation(result.micro);
  const [macroF1, macroF1Std] = meanAndDeviation(result.macro);
  return {
    microF1,
    macroF1,
    microF1Std,
    macroF1Std,
    predicted: {
      microF1: meanAndDeviation(result.predictedMicro)[0],
      macroF1: meanAndDeviation(result.predictedMacro)[0],
    },
    splits: Array.from(result.micro, (micro, split) => ({ microF1: micro, macroF1: result.macro[split] })),
    nodes: rows.length,
    multiLabel: sets.multiLabel,
    ...about,
  };
}

/**
 * Trains a classifier on the nodes that have labels, and predicts the labels of the other trained nodes. The known
 * labels must have at least two classes.
 */
export async function classify(
  embedding: Embedding,
  knownLabels: Labels,
  options?: ClassifyOptions,
): Promise<Classification> {
  const { ids, untrained } = requireEmbedding("classify", embedding);
  const given = parseOptions("classify", classifySchema, options);
  const matched = await runAsync(matchLabels("classify", embedding, knownLabels), given.signal);
  const { rows, sets, classes, unknown } = matched;
  const known = new Uint8Array(ids.length);
  for (const row of rows) known[row] = 1;
  const unlabelled = trainedRows(embedding).filter((row) => !known[row]);
  const classifier = classifierOf(given);
  const { result } = await runJob(
    {
      name: "classify",
      args: [selectionOf(embedding, runSync(concatArrays(Uint32Array, [rows, unlabelled]))), sets, classifier],
      seconds: secondsFor.nodeClassifier(rows.length, embedding.dimensions, sets.classCount, classifier.hiddenUnits),
    },
    given,
  );

  const predictions: Prediction[] = [];
  const { values } = result.probabilities;
  const { offsets, classes: chosen } = result.labels;
  const predict = (start: number, end: number) => {
    for (let index = start; index < end; index++) {
      const probabilities = classes.map((_, number) => values[index * classes.length + number]);
      const labels: string[] = [];
      for (let at = offsets[index]; at < offsets[index + 1]; at++) labels.push(classes[chosen[at]]);
      const probability = probabilities[chosen[offsets[index]]];
      predictions.push({ id: ids[unlabelled[index]], label: labels[0], probability, labels, probabilities });
    }
  };
  await runAsync(inSlices(unlabelled.length, predict, Math.ceil(2 ** 15 / classes.length)), given.signal);
  return { predictions, classes, multiLabel: sets.multiLabel, untrained, unknown };
}
