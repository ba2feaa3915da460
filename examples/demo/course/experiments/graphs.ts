/** Lesson 7: three families of graphs and an odd one, placed on a map and ranked by their distances on it. */
import { Embedding, embedGraphs, Graph, outlierScores } from "node2vec-wasm";
import { centroid, distance, flattened, minus, randomOf, range, times, type Vector } from "./common.js";

type Below = (limit: number) => number;
const ring = (size: number) => range(size).map((node) => [node, (node + 1) % size]);

/** The edges of a graph of each kind. `below` draws a whole number. */
const SHAPES = {
  Tree: (size: number, below: Below) => range(size - 1).map((node) => [node + 1, below(node + 1)]),
  Ring: (size: number, below: Below) => [
    ...ring(size),
    ...[below(size), below(size)].map((node) => [node, (node + 2 + below(size - 3)) % size]),
  ],
  Band: (size: number, below: Below) => [
    ...ring(size),
    ...range(size)
      .filter(() => below(8) > 0)
      .map((node) => [node, (node + 2) % size]),
  ],
  Wheel: (size: number) => [...ring(size - 1), ...range(size - 1).map((node) => [node, size - 1])],
  Star: (size: number) => range(size - 1).map((node) => [node, size - 1]),
  Clique: (size: number) => range(size).flatMap((a) => range(a).map((b) => [a, b])),
};
const FAMILIES = ["Tree", "Ring", "Band"] as const;
export const SIZE = 16;
/** How many nearest graphs each one is measured against. */
export const NEAREST = 3;

export interface CollectionSettings {
  pooling: "sum" | "mean" | "virtual-node";
  odd: "Wheel" | "Star" | "Clique";
  /** How far a graph's number of nodes may be from `SIZE`. */
  spread: number;
  seed: number;
}

function collection({ odd, spread, seed }: CollectionSettings) {
  const { below } = randomOf(seed);
  const make = (kind: keyof typeof SHAPES, size: number) => ({
    kind,
    graph: Graph.fromEdges(SHAPES[kind](size, below)),
  });
  const families = FAMILIES.flatMap((kind) => range(8).map(() => make(kind, SIZE - spread + below(2 * spread + 1))));
  return [...families, make(odd, SIZE)];
}

/**
 * Points in the plane whose distances are close to the vectors', by SMACOF (de Leeuw 1977). PCA alone can drop an
 * outlier among the others, when it stands out in a third direction.
 */
async function mapOf(embedding: Embedding, signal?: AbortSignal): Promise<Vector[]> {
  const rows = embedding.ids.map((id) => [...embedding.get(id)]);
  const wanted = rows.map((a) => rows.map((b) => Math.hypot(...a.map((value, axis) => value - b[axis]))));
  const improved = (points: Vector[]) =>
    points.map((a, row) =>
      centroid(points.map((b, other) => times(wanted[row][other] / (distance(a, b) || 1), minus(a, b)))),
    );
  return range(50).reduce(improved, await flattened(embedding, signal));
}

/** The graphs, oddest first. */
export async function rankedGraphs(settings: CollectionSettings, signal?: AbortSignal) {
  const { pooling, seed } = settings;
  const items = collection(settings);
  const embedding = await embedGraphs(
    items.map(({ graph }) => graph),
    { pooling, dimensions: 16, seed, signal },
  );
  const points = await mapOf(embedding, signal);
  const map = Embedding.from({ ids: embedding.ids, vectors: points.map((point) => [...point]) });
  const { scores } = await outlierScores(map, { k: NEAREST, signal });
  return items
    .map((item, row) => ({ ...item, point: points[row], score: scores[row] }))
    .sort((a, b) => b.score - a.score);
}
