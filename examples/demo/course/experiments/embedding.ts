/** Lesson 1: the karate club in two dimensions. */
import type { Embedding } from "node2vec-wasm";
import type { Vector } from "./common.js";

/** The numbers of walks from each member that the lesson offers. */
export const WALK_COUNTS = [1, 2, 5, 10, 20, 50];
export const TRAINING = { dimensions: 2, walkLength: 20, windowSize: 5 };

export const pointsOf = ({ ids, vectors }: Embedding) =>
  ids.map((_, row): Vector => [vectors[2 * row], vectors[2 * row + 1]]);
