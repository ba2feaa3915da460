/** Measures that treat every method alike: the same nodes, the same held-out edges and the same lists. */
import {
  type EdgeSplit,
  Embedding,
  evaluateClassification,
  evaluateSplit,
  type Graph,
  type Labels,
  type PredictedLink,
  type RunOptions,
} from "node2vec-wasm";

export const TOP = 10;
const MAX_SOURCES = 20_000;

/** What F1 measures. `source` is the object that it was made from. */
export interface Target {
  name: string;
  source: object;
  labels(): Labels;
}

/** What colours the picture or, if that is no class, the labels. */
export function targetOf(
  graph: Graph | undefined,
  table: Labels | undefined,
  tableName: string,
  colorBy: string,
): Target | undefined {
  const ofColumn = (name: string, column: readonly unknown[] | undefined) =>
    column && { name, source: column, labels: () => new Map(graph!.ids.map((id, row) => [id, column[row]])) as Labels };
  const ofAttribute = (name: string) => ofColumn(`the attribute “${name}”`, graph?.attributes[name]);
  const ofTable = table && { name: `the labels in ${tableName}`, source: table, labels: () => table };
  if (colorBy === "type" && graph?.types) return ofColumn("each node's type", graph.types);
  const colored = colorBy === "label" ? (ofTable ?? ofAttribute(colorBy)) : ofAttribute(colorBy);
  const { label } = graph?.attributes ?? {};
  return colored ?? ofTable ?? (label && new Set(label).size <= label.length / 2 ? ofAttribute("label") : undefined);
}

/** F1 over all of `graph`'s labelled nodes. Untrained ones count as missed, and those that only features name are left out. */
export function scoreOnAllNodes({ ids, types }: Graph, embedding: Embedding, target: Target, run: RunOptions) {
  const { dimensions } = embedding;
  const vectors = embedding.vectors.subarray(0, ids.length * dimensions);
  const own = Embedding.from({ ids, types, dimensions, vectors });
  return evaluateClassification(own, target.labels(), { ...run, countUntrained: true });
}

/** AUC over all the held-out pairs. A pair with an untrained node is a guess, which is right half the time. */
export async function aucOnAllPairs(split: EdgeSplit, embedding: Embedding, run: RunOptions): Promise<number> {
  const { auc, testEdges, testNonEdges } = await evaluateSplit(split, embedding, run);
  const scored = (testEdges / split.testEdges.length) * (testNonEdges / split.testNonEdges.length);
  return scored * auc + (1 - scored) / 2;
}

/** The held-out edges from each node whose list is tested. In two-mode data those are the sources, such as users. */
export class HeldOut {
  readonly nodes: string[];
  readonly #targets = new Map<string, Set<string>>();
  readonly #train: Graph;
  readonly #isTwoMode: boolean;

  constructor({ train, testEdges }: EdgeSplit) {
    const sources = new Set(train.sources);
    this.#train = train;
    this.#isTwoMode = train.targets.every((row) => !sources.has(row));
    const areMutual = !train.directed && !this.#isTwoMode;
    for (const [source, target] of [...testEdges, ...(areMutual ? testEdges.map(([a, b]) => [b, a]) : [])])
      this.#targets.set(source, (this.#targets.get(source) ?? new Set<string>()).add(target));
    const stride = Math.ceil(this.#targets.size / MAX_SOURCES);
    this.nodes = [...this.#targets.keys()].filter((_, at) => at % stride === 0);
  }

  /** The mean share of a node's held-out edges that its list holds. */
  recallOf(links: readonly Pick<PredictedLink, "source" | "target">[]): number {
    const shareOf = (source: string, target: string) => {
      const held = this.#targets.get(source);
      return held?.has(target) ? 1 / held.size : 0;
    };
    return links.reduce((sum, { source, target }) => sum + shareOf(source, target), 0) / this.nodes.length;
  }

  /** The lists that need no learning: the best connected nodes that each is not yet linked to. */
  popularLists() {
    const { ids, sources, targets, directed } = this.#train;
    const degrees = new Uint32Array(ids.length);
    for (const ends of directed || this.#isTwoMode ? [targets] : [sources, targets])
      for (const row of ends) degrees[row]++;
    const ranked = [...ids.keys()].sort((a, b) => degrees[b] - degrees[a]);
    return this.nodes.flatMap((source) => {
      const known = new Set([source, ...this.#train.neighbors(source)]);
      const fresh = ranked.slice(0, known.size + TOP).filter((row) => !known.has(ids[row]));
      return fresh.slice(0, TOP).map((row) => ({ source, target: ids[row] }));
    });
  }
}
