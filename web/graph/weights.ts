/** What can be a weight, and the errors for what cannot. */

import { remedy } from "../base/diagnostics.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import type { EdgeArrays } from "./data.js";

export function isWeight(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value < Infinity;
}

/** Why `value`, written as `text`, is no weight. */
export function weightProblem(value: unknown, text: unknown = value): string {
  const problem = typeof value === "number" && value < 0 ? "is negative" : "is not a finite number";
  return `the weight ${show(text)} ${problem}. Weights are strengths: use numbers of 0 or more`;
}

export const UNWEIGHTED = remedy("To ignore the weights", { weighted: false });

/** `place` starts the message, where there is no line to say it. */
export function badWeight(value: unknown, text: unknown = value, place = "", line?: number): InputError {
  return new InputError(place + weightProblem(value, text), line).with(UNWEIGHTED);
}

export function noWeights(more = ""): InputError {
  return new InputError(`weights were asked for, but there are none${more}`, 0).with(
    remedy("To do without", { weighted: false }),
  );
}

/** Each edge's weight, which is 1 if the edges have none. */
export const weightsOrOnes = ({ sources, weights }: EdgeArrays) => weights ?? new Float64Array(sources.length).fill(1);
