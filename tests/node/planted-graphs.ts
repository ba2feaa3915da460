/** Seeded graphs of many shapes in which node `i` belongs to group `i % GROUPS`, and how well vectors show that. */
import assert from "node:assert/strict";
import { embed, evaluateClassification, evaluateClustering, Graph } from "node2vec-wasm";
import { randomNumbers, range, sum } from "./analysis-support.js";

const GROUPS = 5;

/** Draws numbers below `limit`, a multiple of `GROUPS`. Nine in ten of `near`'s are in the group of `node`. */
function drawing(seed) {
  const random = randomNumbers(seed);
  const any = (limit) => Math.floor(random() * limit);
  const inside = (node, limit) => any(Math.floor(limit / GROUPS)) * GROUPS + (node % GROUPS);
  return { random, any, inside, near: (node, limit) => (random() < 0.9 ? inside(node, limit) : any(limit)) };
}

const edgesFrom = (nodes, each, edgeOf) => range(nodes * each).map((edge) => edgeOf(Math.floor(edge / each)));
const flipped = (edges) => edges.map(([a, b, ...weight]) => [b, a, ...weight]);
const directed = (edges) => Graph.fromEdges(edges, { directed: true });

const plain = (n, { near }, each = 5) => edgesFrom(n, each, (a) => [a, near(a, n)]).filter(([a, b]) => a !== b);
const purchases = (n, { near }) => edgesFrom(n, 10, (user) => [user, n + near(user, n)]);
const citations = (n, { near }) => edgesFrom(n - 20, 5, (older) => [older + 20, near(older, older + 20)]);
/** Each group is a branch of one root. */
const tree = (n, { inside }) => range(n).map((node) => [node, node < GROUPS ? "root" : inside(node, node)]);

/** Each takes a number of nodes and the draws. Nodes whose ids are not numbers are in no group. */
const SHAPES = {
  undirected: (n, draw) => Graph.fromEdges(plain(n, draw)),
  directed: (n, draw) => directed(plain(n, draw)),
  "users to items": (n, draw) => directed(purchases(n, draw)),
  "users to items, beside a random graph": (n, draw) =>
    directed([...purchases(n, draw), ...edgesFrom(2.5 * n, 4, (a) => [`x${a}`, `x${draw.any(2.5 * n)}`])]),
  "citations into a cycle": (n, draw) => directed([...citations(n, draw), ...range(20).map((a) => [a, (a + 1) % 20])]),
  citations: (n, draw) => directed(citations(n, draw)),
  "citations, reversed": (n, draw) => directed(flipped(citations(n, draw))),
  "sources into a core": (n, draw) =>
    directed([...plain(n / 5, draw), ...edgesFrom(0.8 * n, 5, (a) => [n / 5 + a, draw.near(a, n / 5)])]),
  tree: (n, draw) => Graph.fromEdges(tree(n, draw)),
  "tree, towards the root": (n, draw) => directed(tree(n, draw)),
  "tree, from the root": (n, draw) => directed(flipped(tree(n, draw))),
  "two-mode": (n, draw) => Graph.fromEdges(purchases(n, draw)),
  dense: (n, { random }) =>
    Graph.fromEdges(
      range(n).flatMap((a) => range(a).flatMap((b) => (random() < ((a - b) % GROUPS ? 0.4 : 0.8) ? [[a, b]] : []))),
    ),
  "complete, with weights": (n, { random }) =>
    Graph.fromEdges(
      range(n).flatMap((a) => range(a).map((b) => [a, b, ((a - b) % GROUPS ? 0.6 : 0.8) + random() / 5])),
    ),
  "heavy-tailed weights": (n, draw) => Graph.fromEdges(plain(n, draw).map((edge) => [...edge, 1 / draw.random()])),
  "directed, with heavy-tailed weights": (n, draw) =>
    directed(plain(n, draw).map((edge) => [...edge, 1 / draw.random()])),
  "light leaves on a heavy core": (n, draw) =>
    Graph.fromEdges([
      ...plain(n / 5, draw).map((edge) => [...edge, 1e4]),
      ...edgesFrom(0.8 * n, 5, (a) => [n / 5 + a, draw.near(a, n / 5), 1]),
    ]),
  "everyone rates everything": (n, { random }) =>
    Graph.fromEdges(
      range(n / 2).flatMap((a) => range(n / 2).map((b) => [a, n / 2 + b, ((a - b) % GROUPS ? 2 : 3.5) + random()])),
    ),
  "heavy self-loops": (n, draw) =>
    Graph.fromEdges([
      ...plain(n, draw).map((edge) => [...edge, 1]),
      ...range(n).map((a) => [a, a, 1 + draw.any(1000)]),
    ]),
  "a component per group": (n, draw) => Graph.fromEdges(plain(n, { near: draw.inside })),
  "beside many small components": (n, draw) =>
    Graph.fromEdges([...plain(n, draw), ...range(n).map((a) => [`x${a}`, `y${a - (a % 2)}`])]),
  "one hub": (n, draw) => Graph.fromEdges([...plain(n, draw), ...range(n).map((a) => [a, "hub"])]),
};

export const SHAPE_NAMES = Object.keys(SHAPES);
export const planted = (shape, nodes, seed = 1) => SHAPES[shape](nodes, drawing(seed));

/** Visits of 2 to 6 items, each within one of `topics`, whose items are drawn by Zipf's law. */
export function visits({ count, items, topics, seed = 1 }) {
  const { random, any } = drawing(seed);
  const item = (topic) => (Math.floor((items / topics + 1) ** random()) - 1) * topics + topic;
  return range(count).map((visit) => range(2 + any(5)).map(() => item(visit % topics)));
}

/** The share of `mostSimilar`'s first five that are in the right group, k-means's NMI, and a classifier's micro-F1. */
export async function recovery(embedding, groups = GROUPS) {
  const labels = new Map(embedding.ids.filter((id) => /^\d/.test(id)).map((id) => [id, id % groups]));
  const asked = [...labels.keys()].filter((_, at) => at % Math.ceil(labels.size / 100) === 0);
  const hits = asked.map(
    (id) => embedding.mostSimilar(id, { k: 5 }).filter((other) => labels.get(other.id) === labels.get(id)).length,
  );
  return {
    similar: sum(hits) / (5 * asked.length),
    nmi: (await evaluateClustering(embedding, labels, { restarts: 3, threads: 1 })).nmi,
    f1: (await evaluateClassification(embedding, labels, { repeats: 1, countUntrained: true, threads: 1 })).microF1,
  };
}

/** Chance gives 0.2, 0 and 0.2. Where nodes are of two kinds, k-means may part those first, for an NMI near 0.45. */
const FLOORS = { similar: 0.7, nmi: 0.4, f1: 0.7 };

/** What a method's own mathematics cannot show, as docs/methods.md says. */
const LIMITS = [
  { methods: /line|fastrp|watch|spectral|hope/, shapes: /tree/, measures: /nmi/ },
  { methods: /watch/, shapes: /core/, measures: /nmi/ },
  { methods: /spectral|hope/, shapes: /heavy-tailed|heavy core/, measures: /nmi|f1/ },
];

export async function assertFindsGroups(shape, nodes, methods, options = {}) {
  const graph = planted(shape, nodes);
  for (const method of methods) {
    const found = await recovery(await embed(graph, { method, threads: 1, ...options }));
    const limits = LIMITS.filter(({ methods, shapes }) => methods.test(method) && shapes.test(shape));
    for (const [measure, floor] of Object.entries(FLOORS)) {
      if (limits.some(({ measures }) => measures.test(measure))) continue;
      assert.ok(found[measure] > floor, `${method}: ${JSON.stringify(found)}`);
    }
  }
}
