/** Lesson 3: skip-gram with negative sampling in two dimensions, written out so that one update can be followed. */
import { Graph, randomWalks } from "node2vec-wasm";
import { dot, mean, memoized, plus, randomOf, range, sum, times, type Vector } from "./common.js";

export const GRAPH = Graph.fromEdges("AB AC AD BC BD CD DE EF EG EH FG FH GH".split(" ").map((edge) => [...edge]));
export const WINDOW = 2;
export const groupOf = (row: number) => (row < GRAPH.ids.length / 2 ? 0 : 1);

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

/** Every true pair, as two places in one walk. */
const examplesOf = memoized(async (seed: number, signal) => {
  const { nodes, offsets } = await randomWalks(GRAPH, { walkLength: 8, walksPerNode: 20, seed, signal });
  const walks = Array.from(offsets.subarray(1), (end, walk) => [...nodes.subarray(offsets[walk], end)]);
  return walks.flatMap((walk) =>
    walk.flatMap((_, center) =>
      range(walk.length)
        .filter((context) => context !== center && Math.abs(context - center) <= WINDOW)
        .map((context) => ({ walk, center, context })),
    ),
  );
});

/** What one pair adds to an update. `target` is 1 for a true pair and 0 for a negative. */
function termOf(u: Vector, v: Vector, target: number, rate: number) {
  const product = dot(u, v);
  const belief = sigmoid(product);
  const step = rate * (target - belief);
  const loss = -Math.log(target ? belief : 1 - belief);
  return { v, target, product, belief, step, loss, uMove: times(step, v), vMove: times(step, u) };
}

/** The mean cosine between the vectors of two nodes of one group, and of different groups. */
function cosines(vectors: Vector[]) {
  const units = vectors.map((vector) => times(1 / (Math.hypot(...vector) || 1), vector));
  const over = (isSame: boolean) =>
    mean(
      units.flatMap((unit, a) =>
        range(a)
          .filter((b) => (groupOf(a) === groupOf(b)) === isSame)
          .map((b) => dot(unit, units[b])),
      ),
    );
  return { within: over(true), between: over(false) };
}

/** The mean belief in the pairs that are too far apart for any window: one of A, B and C with one of F, G and H. */
function falseBelief(vectors: Vector[], contexts: Vector[]): number {
  const pairs = [0, 1, 2].flatMap((a) =>
    [5, 6, 7].flatMap((b) => [
      [a, b],
      [b, a],
    ]),
  );
  return mean(pairs.map(([a, b]) => sigmoid(dot(vectors[a], contexts[b]))));
}

export interface UpdateSettings {
  /** How many updates have been made. */
  done: number;
  negatives: number;
  rate: number;
  seed: number;
}

/** Trains from the start, and gives the vectors after `done` updates with the working of the next. */
export async function nextUpdate({ done, negatives, rate, seed }: UpdateSettings, signal?: AbortSignal) {
  const examples = await examplesOf(seed, signal);
  const random = randomOf(seed);
  const [vectors, contexts] = [GRAPH.ids.map(random.vector), GRAPH.ids.map(random.vector)];
  const losses: number[] = [];
  for (;;) {
    const example = examples[losses.length % examples.length];
    const node = example.walk[example.center];
    const others = new Set([example.walk[example.context]]);
    while (others.size <= negatives) others.add(random.below(vectors.length));

    const u = vectors[node];
    const terms = [...others].map((other, index) => ({
      other,
      ...termOf(u, contexts[other], index === 0 ? 1 : 0, rate),
    }));
    const moved = plus(u, ...terms.map(({ uMove }) => uMove));
    if (losses.push(sum(terms.map(({ loss }) => loss))) > done) {
      const progress = {
        loss: mean(losses.slice(-100)),
        falseBelief: falseBelief(vectors, contexts),
        ...cosines(vectors),
      };
      return { ...example, node, u, terms, moved, vectors, contexts, progress };
    }
    vectors[node] = moved;
    for (const { other, v, vMove } of terms) contexts[other] = plus(v, vMove);
  }
}
export type Update = Awaited<ReturnType<typeof nextUpdate>>;
