/** Lesson 8: averaging over neighbours in two dimensions, and `cleora` with features. */
import { randomNormal } from "d3-random";
import { cleora, Embedding, evaluateClassification, Graph } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { centroid, deviation, distance, flattened, mean, minus, randomOf, range, type Vector } from "./common.js";

/** The rows that each member averages over: its own, then its friends'. */
export const NEIGHBORHOODS = karate.ids.map((id) =>
  [id, ...karate.neighbors(id)].map((member) => karate.rowOf(member)),
);

/** The root mean square distance from the middle. */
export function spreadOf(points: Vector[]): number {
  const middle = centroid(points);
  return Math.sqrt(mean(points.map((point) => distance(point, middle) ** 2)));
}

/** Centred points whose two numbers are uncorrelated, each with a standard deviation of 0.5. */
function whitened(points: Vector[]): Vector[] {
  const middle = centroid(points);
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => minus(point, middle)[axis]));
  const slope = mean(xs.map((x, row) => x * ys[row])) / deviation(xs) ** 2;
  const rest = ys.map((y, row) => y - slope * xs[row]);
  const [xScale, yScale] = [xs, rest].map((values) => 0.5 / deviation(values));
  return xs.map((x, row) => [xScale * x, yScale * rest[row]]);
}

export function afterRounds({ rounds, whiten, seed }: { rounds: number; whiten: boolean; seed: number }): Vector[] {
  const round = (points: Vector[]) => {
    const means = NEIGHBORHOODS.map((neighborhood) => centroid(neighborhood.map((row) => points[row])));
    return whiten ? whitened(means) : means;
  };
  return range(rounds).reduce(round, karate.ids.map(randomOf(seed).vector));
}

const TOPICS = 3;
const PAPERS = 450;
export const topicOf = (row: number) => row % TOPICS;

export interface Papers {
  /** The chance that a citation stays within its topic. */
  onTopic: number;
  /** The standard deviation of what is added to each feature. */
  noise: number;
  seed: number;
}

/** Each paper cites two others. It has one feature per topic: 1 for its own and 0 for the rest, plus noise. */
function papers({ onTopic, noise, seed }: Papers) {
  const { uniform, below } = randomOf(seed);
  const ids = range(PAPERS).map(String);
  const cited = (row: number) => {
    const shift = 1 + below(TOPICS - 1);
    return TOPICS * below(PAPERS / TOPICS) + topicOf(uniform() < onTopic ? row : row + shift);
  };
  const citations = range(PAPERS).flatMap((row) => [cited(row), cited(row)].map((other) => [row, other]));
  const error = randomNormal.source(uniform)(0, noise);
  const vectors = range(PAPERS).map((row) => range(TOPICS).map((topic) => Number(topic === topicOf(row)) + error()));
  return {
    graph: Graph.fromEdges(citations, { nodes: ids }),
    features: Embedding.from({ ids, vectors }),
    labels: new Map(ids.map((id, row) => [id, String(topicOf(row))])),
  };
}

/** How well features, edges and both tell a paper's topic. */
export async function withFeatures(settings: Papers, signal?: AbortSignal) {
  const { graph, features, labels } = papers(settings);
  const options = { dimensions: 16, seed: settings.seed, signal };
  const evaluate = async (embedding: Embedding) => ({
    points: await flattened(embedding, signal),
    microF1: (await evaluateClassification(embedding, labels, { signal })).microF1,
  });
  const mixed = await cleora(graph, { ...options, features });
  return {
    features: await evaluate(features),
    edges: await evaluate(await cleora(graph, options)),
    both: await evaluate(mixed),
    smoothing: mixed.training!.smoothing!,
  };
}
