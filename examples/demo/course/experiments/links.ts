/** Lesson 6: each scorer ranks all pairs that are not training edges. Its AUC and top ten come from that one list. */
import { Graph, node2vec, predictLinks, splitEdges } from "node2vec-wasm";
import { football, lesMiserables } from "node2vec-wasm/datasets";
import { mean, memoized, randomOf, range } from "./common.js";

/** Ten towns of up to 30 people, who are friends if they share one of their town's 15 clubs of four. */
function towns(): Graph {
  const { below } = randomOf(1);
  const friends = new Map<string, string[]>();
  for (const town of "ABCDEFGHIJ") {
    for (const club of range(15)) {
      const members = new Set([club]);
      while (members.size < 4) members.add(below(30));
      const names = [...members].map((member) => `${town}${member}`).sort();
      for (const [place, a] of names.entries()) for (const b of names.slice(0, place)) friends.set(a + b, [a, b]);
    }
  }
  return Graph.fromEdges([...friends.values()]);
}

export const GRAPHS = { football, lesMiserables, towns: towns() };
const OPERATORS = ["hadamard", "average", "l1", "l2"] as const;
export type Operator = (typeof OPERATORS)[number];
export type Scorer = Operator | "commonNeighbors" | "degreeProduct" | "linkModel";

type Link = { source: string; target: string };

export interface Ranking {
  auc: number;
  /** How many wrong pairs rank above the average hidden edge. */
  wrongAbove: number;
  topTen: (Link & { isRight: boolean })[];
}

/** The baselines' lists. Ties fall at random. */
function byCounts(graph: Graph, seed: number) {
  const { uniform } = randomOf(seed);
  const neighbors = graph.ids.map((id) => new Set(graph.neighbors(id)));
  const pairs = graph.ids.flatMap((source, row) =>
    graph.ids.slice(0, row).flatMap((target, other) => {
      const [a, b] = [neighbors[row], neighbors[other]];
      if (a.has(target)) return [];
      return {
        source,
        target,
        shared: [...a].filter((id) => b.has(id)).length,
        product: a.size * b.size,
        tie: uniform(),
      };
    }),
  );
  const by = (count: "shared" | "product") => [...pairs].sort((a, b) => b[count] - a[count] || a.tie - b.tie);
  return { commonNeighbors: by("shared"), degreeProduct: by("product") };
}

export interface LinkSettings {
  data: keyof typeof GRAPHS;
  testFraction: number;
  seed: number;
}

export const rankings = memoized(async ({ data, testFraction, seed }: LinkSettings, signal) => {
  const run = { seed, signal };
  const { train, testEdges } = await splitEdges(GRAPHS[data], { testFraction, ...run });
  const embedding = await node2vec(train, { dimensions: 16, ...run });
  const { commonNeighbors, degreeProduct } = byCounts(train, seed);
  const k = commonNeighbors.length;
  const wrongPairs = k - testEdges.length;

  const hidden = train.ids.map(() => new Set<string>());
  for (const pair of testEdges) for (const end of [0, 1]) hidden[train.rowOf(pair[end])].add(pair[1 - end]);
  const isRight = ({ source, target }: Link) => hidden[train.rowOf(source)].has(target);
  const evaluate = (list: Link[]): Ranking => {
    const places = list.flatMap((link, place) => (isRight(link) ? place : []));
    const wrongAbove = mean(places.map((place, rightAbove) => place - rightAbove));
    const topTen = list.slice(0, 10).map((link) => ({ ...link, isRight: isRight(link) }));
    return { auc: 1 - wrongAbove / wrongPairs, wrongAbove, topTen };
  };

  const scorers = {} as Record<Scorer, Ranking>;
  for (const operator of OPERATORS)
    scorers[operator] = evaluate(await predictLinks(train, embedding, { k, operator, ...run }));
  scorers.commonNeighbors = evaluate(commonNeighbors);
  scorers.degreeProduct = evaluate(degreeProduct);
  scorers.linkModel = evaluate(await predictLinks(train, { k, ...run }));
  return { train, testEdges, wrongPairs, embedding, scorers };
});

export const hitsOf = ({ topTen }: Ranking) => topTen.filter(({ isRight }) => isRight).length;
