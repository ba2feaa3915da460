/** Lesson 5: micro-F1 with few labels and on damaged graphs, over several independent trials. */
import { type EmbedOptions, embed, evaluateClassification, evaluateRobustness } from "node2vec-wasm";
import { football, karate } from "node2vec-wasm/datasets";
import { deviation, mean, memoized, range } from "./common.js";

const DATASETS = { football, karate };
const WALKS = { dimensions: 32, walkLength: 30, windowSize: 5 };
export const METHODS: Record<string, EmbedOptions> = {
  DeepWalk: { method: "deepwalk", ...WALKS },
  LINE: { method: "line", dimensions: 32 },
  node2vec: { method: "node2vec", q: 0.5, ...WALKS },
};
const TRIALS = 6;
const PROTOCOL = { hiddenUnits: 32, repeats: 3 };
const SHARES = [0.1, 0.2, 0.3, 0.5, 0.7];
const DAMAGES = [0, 0.35, 0.55, 0.75];

export interface ClassificationSettings {
  data: keyof typeof DATASETS;
  classifier: "logistic" | "mlp";
  seed: number;
}
export interface Damage {
  change: "remove" | "add";
  trainFraction: number;
}

type Score = { fraction: number; microF1: number };
/** The mean of the trials, and their standard deviation. */
export type CurvePoint = Score & { spread: number };

/** One curve per method. Each trial has its own seed, and so its own damage, training and splits. */
async function curves(seed: number, trial: (options: EmbedOptions) => Promise<Score[]>): Promise<CurvePoint[][]> {
  const curveOf = async (options: EmbedOptions) => {
    const trials = await Promise.all(range(TRIALS).map((index) => trial({ ...options, seed: TRIALS * seed + index })));
    return trials[0].map(({ fraction }, place) => {
      const scores = trials.map((points) => points[place].microF1);
      return { fraction, microF1: mean(scores), spread: deviation(scores) };
    });
  };
  return Promise.all(Object.values(METHODS).map(curveOf));
}

export const byLabels = memoized(({ data, classifier, seed }: ClassificationSettings, signal) =>
  curves(seed, async (options) => {
    const embedding = await embed(DATASETS[data], { ...options, signal });
    const scoring = { ...PROTOCOL, classifier, seed: options.seed, signal };
    const at = async (fraction: number) => ({
      fraction,
      ...(await evaluateClassification(embedding, DATASETS[data].labels, { ...scoring, trainFraction: fraction })),
    });
    return Promise.all(SHARES.map(at));
  }),
);

export const byDamage = memoized(({ data, seed, ...settings }: ClassificationSettings & Damage, signal) =>
  curves(seed, async (options) => {
    const all = { ...options, ...PROTOCOL, ...settings, fractions: DAMAGES, signal };
    return (await evaluateRobustness(DATASETS[data], DATASETS[data].labels, all)).points;
  }),
);
