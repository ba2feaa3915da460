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

export interface F1 {
  microF1: number;
  macroF1: number;
}

/** The F1 figures are means over the splits. */
export interface ClassificationEvaluation extends F1, LeftOut {
  microF1Std: number;
  macroF1Std: number;
  /** What `classify` reaches, which is not told how many labels a node has. It differs only if `multiLabel`. */
  predicted: F1;
  splits: F1[];
  /** How many labelled nodes took part. */
  nodes: number;
  /** How many trained nodes have no label, or one that is missing. */
  unlabelled: number;
  classes: string[];
  multiLabel: boolean;
}

export interface Prediction {
  id: string;
  /** The likeliest class, and its probability. */
  label: string;
  probability: number;
  /** That class and, if nodes can have several, each other that is expected to raise F1. Likeliest first. */
  labels: string[];
  /** One for each of `classes`. They add up to 1 unless nodes can have several labels. */
  probabilities: number[];
}

export interface Classification extends LeftOut {
  /** One for each trained node that has no label, in row order. */
  predictions: Prediction[];
  classes: string[];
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

/** `fraction` of `count`, leaving at least one on either side. */
export function shareOf(count: number, fraction: number): number {
  return Math.max(1, Math.min(count - 1, Math.round(fraction * count)));
}

/**
 * F1 by the protocol of the DeepWalk and node2vec papers: a classifier learns from a random part of the labelled nodes,
 * and each of the others gets its best-scored labels, as many as it really has.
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

/** Learns from the labelled nodes, and labels the others. */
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
