/** Updates on real graphs, and the graph operations against networkx. Needs DATA_DIR and PYTHON. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Graph } from "node2vec-wasm";
import { addTenth, repeatUnchanged, replay } from "../../benchmarks/sections/updates.js";
import { mean } from "../../benchmarks/support/statistics.js";
import { randomNumbers, range } from "../node/analysis-support.js";

const { DATA_DIR, PYTHON } = process.env;
assert.ok(DATA_DIR && PYTHON, "Set DATA_DIR and PYTHON, or run npm run test:full -- DATA_DIR");

for (const method of ["node2vec", "cleora"] as const) {
  test(`${method}: a new tenth is about a tenth of its own nearest, and is classified as well as after retraining`, async () => {
    for (const name of ["ppi", "ego-facebook", "planted"]) {
      // One run's gap in F1 varies by about 0.012 with the seed.
      const runs = [];
      for (const seed of [1, 2, 3, 4]) runs.push(await addTenth(DATA_DIR, name, { method, seed }));
      for (const { newNearNew } of runs)
        assert.ok(Math.abs(newNearNew[0] - newNearNew[1]) <= 0.1, `${name}: ${newNearNew}`);
      const loss = mean(runs.map(({ f1 = [1, 1] }) => f1[1] - f1[0]));
      assert.ok(loss <= 0.03, `${name}: ${loss}`);
    }
  });

  test(`${method}: twenty updates leave an unchanged graph's vectors in place`, async () => {
    const { kept, f1, growth } = await repeatUnchanged(DATA_DIR, { method });
    assert.ok(
      kept >= 0.85 && Math.abs(f1[0] - f1[1]) <= 0.01 && Math.abs(growth - 1) <= 0.1,
      String([kept, f1, growth]),
    );
  });

  test(`${method}: a month of updates ends as well as a fresh run, and keeps untouched nodes' nearest`, async () => {
    const { f1, kept } = await replay(DATA_DIR, { method });
    assert.ok(f1[0] >= f1[1] - 0.02 && kept >= 0.9, String([f1, kept]));
  });
}

const NETWORKX = `
import json, sys, networkx as nx
def summary(g):
    edges = [[*(e[:2] if g.is_directed() else sorted(e[:2])), e[2]] for e in g.edges(data="weight")]
    return {"edges": sorted(edges), "nodes": [[n, sorted(g.neighbors(n)), g.degree(n)] for n in sorted(g)]}
def results(directed, nodes, edges, kept, more):
    g = nx.DiGraph() if directed else nx.Graph()
    g.add_nodes_from(nodes)
    g.add_weighted_edges_from(edges)
    grown = g.copy()
    grown.add_weighted_edges_from(more)
    heavy = nx.subgraph_view(g, filter_edge=lambda a, b: g[a][b]["weight"] > 2)
    largest = max(nx.connected_components(g.to_undirected()), key=len)
    return [summary(each) for each in (g, heavy, g.subgraph(kept), g.subgraph(largest), grown)]
print(json.dumps([results(**case) for case in json.load(sys.stdin)]))`;

test("the graph operations agree with networkx on random graphs", () => {
  const cases = range(300).map((seed) => {
    const random = randomNumbers(seed);
    const [directed, letters] = [seed % 2 === 0, [..."abcdefghijklmnopqrst"]];
    const pairs = (ids) => ids.flatMap((a) => ids.filter((b) => directed || a <= b).map((b) => [a, b]));
    const all = pairs(letters).flatMap((ends) =>
      random() < seed / 1500 ? [[...ends, 1 + Math.floor(4 * random())]] : [],
    );
    const nodes = letters.slice(0, 16);
    const edges = all.filter(([a, b]) => nodes.includes(a) && nodes.includes(b) && random() < 0.8);
    return {
      directed,
      nodes,
      edges,
      kept: nodes.filter(() => random() < 0.6),
      more: all.filter((edge) => !edges.includes(edge)),
    };
  });
  const summary = (graph) => {
    const edges = Array.from(graph.sources, (row: number, edge) => {
      const ends = [graph.ids[row], graph.ids[graph.targets[edge]]];
      return [...(graph.directed ? ends : ends.sort()), graph.weights[edge]];
    });
    return {
      edges: edges.sort(),
      nodes: graph.ids.toSorted().map((id) => [id, graph.neighbors(id).sort(), graph.degree(id)]),
    };
  };
  const expected = JSON.parse(
    execFileSync(PYTHON, ["-c", NETWORKX], { input: JSON.stringify(cases), encoding: "utf8", maxBuffer: 1 << 26 }),
  );
  for (const [seed, { directed, nodes, edges, kept, more }] of cases.entries()) {
    const graph = Graph.fromEdges(edges, { directed, nodes });
    const parts = [
      graph,
      graph.filterEdges(({ weight }) => weight > 2),
      graph.subgraph(kept),
      graph.largestComponent(),
      graph.withEdges(more),
    ];
    assert.deepEqual(parts.map(summary), expected[seed], `seed ${seed}`);
  }
});
