import assert from "node:assert/strict";
import { test } from "node:test";
import graphology from "graphology";
import { describeGraph, embed, Graph, node2vec, parseGraph } from "node2vec-wasm";
import { QUICK, randomNumbers, range } from "./analysis-support.js";
import { workspace } from "./cli-support.js";
import { edgesOf } from "./graph-files.js";
import { graphOf } from "./support.js";

const typed = () =>
  Graph.from(
    {
      nodes: [..."abcde"].map((id, i) => ({ id, type: i % 2 ? "odd" : "even", text: Float32Array.of(i, -i) })),
      links: [..."ab bc cb de".split(" ").entries()].map(([i, [source, target]]) => ({
        source,
        target,
        weight: i + 1,
      })),
    },
    { directed: true },
  );

test("neighbours and degrees agree with graphology's on random graphs", () => {
  for (const seed of range(40)) {
    const random = randomNumbers(seed);
    const [directed, pick] = [seed % 2 === 0, () => Math.floor(12 * random())];
    const edges = range(seed).map(() => [pick(), pick()]);
    const graph = Graph.fromEdges(edges, { directed, nodes: range(12) });
    const peer = new graphology.Graph({ type: directed ? "directed" : "undirected" });
    for (const id of graph.ids) peer.addNode(id);
    for (const [source, target] of edges) peer.mergeEdge(source, target);
    for (const id of graph.ids) {
      for (const direction of ["out", "in", "both"] as const) {
        const isOneWay = directed && direction !== "both";
        const neighbors = isOneWay ? peer[`${direction}Neighbors`](id) : peer.neighbors(id);
        assert.deepEqual(graph.neighbors(id, { direction }).sort(), neighbors.sort());
        assert.equal(graph.degree(id, { direction }), isOneWay ? peer[`${direction}Degree`](id) : peer.degree(id));
      }
    }
  }
});

test("each operation keeps direction, types and attributes, and leaves its input as it was", () => {
  const graph = typed();
  const parts = {
    "b>c:2 c>b:3 d>e:4": graph.filterEdges(({ weight }) => weight > 1),
    "b>c:2 c>b:3": graph.subgraph(["e", "c", "b"]),
    "": graph.subgraph((_, type) => type === "even"),
    "a>b:1 b>c:2 c>b:3": graph.largestComponent(),
    "a>b:3 b>c:2 c>b:3 d>e:4 e>a:1": graph.withEdges([
      ["e", "a"],
      ["a", "b", 2],
      ["a", "d", 0],
    ]),
  };
  for (const [edges, part] of Object.entries(parts)) {
    assert.equal(edgesOf(part), edges);
    for (const [row, id] of part.ids.entries()) {
      assert.equal(part.types[row], graph.types[graph.rowOf(id)]);
      assert.deepEqual(part.attributes.text[row], graph.attributes.text[graph.rowOf(id)]);
    }
  }
  assert.deepEqual(
    Object.values(parts).map(({ ids }) => ids.join("")),
    ["abcde", "bce", "ace", "abc", "abcde"],
  );
  assert.deepEqual(graph, typed());
  assert.deepEqual([graph.neighbors("b"), graph.degree("b")], [["c"], 3]);
  assert.deepEqual(Graph.fromEdges([]).largestComponent().ids, []);
});

test("withEdges gives the graph of both lists, and takes a graph's attributes", () => {
  for (const directed of [false, true]) {
    const [first, second] = [
      [
        ["a", "b"],
        ["b", "c"],
      ],
      [
        ["c", "b", 3],
        ["c", "d"],
        ["c", "d", 2],
        ["e", "a", 0],
      ],
    ];
    const grown = Graph.fromEdges(first, { directed }).withEdges(second.values());
    const whole = Graph.fromEdges([...first, ...second], { directed });
    assert.deepEqual([grown.ids, edgesOf(grown)], [whole.ids, edgesOf(whole)]);
  }
  const batch = {
    nodes: [
      { id: "f", type: "odd", rank: 1 },
      { id: "a", type: "even", text: [9, 9] },
    ],
    links: [["f", "a"]],
  };
  const grown = typed().withEdges(Graph.from(batch, { directed: true }));
  assert.deepEqual([grown.types[5], grown.attributes.rank[5], grown.attributes.text[0]], ["odd", 1, [9, 9]]);
  assert.deepEqual(grown.attributes.text.slice(4), [Float32Array.of(4, -4), undefined]);
});

test("the operations name what is wrong with their input", () => {
  const graph = Object(typed());
  assert.throws(() => graph.neighbors("z"), { code: "UNKNOWN_NODE" });
  assert.throws(() => graph.degree("a", { direction: "up" }), /direction must be one of/);
  assert.throws(() => graph.degree("a", { direction: "in", weighted: true }), /no option "weighted"/);
  assert.throws(() => graph.subgraph(["a", "z"]), { code: "UNKNOWN_NODE" });
  assert.throws(() => graph.subgraph("ab"), /a list of ids/);
  assert.throws(() => graph.filterEdges(3), /expected a function/);
  assert.throws(() => graph.withEdges(["a", "b"]), /withEdges: edge 0 must be/);
  assert.throws(() => graph.withEdges([["a", "b", -1]]), /negative/);
  assert.throws(() => graph.withEdges(graphOf("a-b")), /the added one is not/);
});

test("Graph.from revives a clone whole, applies its options to a Graph, and checks what it is given", () => {
  for (const graph of [typed(), typed().subgraph([]), graphOf("1-1 1-2 1-1", { bipartite: true })]) {
    assert.deepEqual(Graph.from(structuredClone(graph)), graph);
    assert.deepEqual(describeGraph(Graph.from(graph, {})), describeGraph(graph));
  }
  assert.equal(edgesOf(Graph.from(typed(), { directed: false })), "a-b:1 b-c:3 d-e:4");
  assert.equal(edgesOf(Graph.from(typed(), { weighted: false })), "a>b b>c c>b d>e");
  assert.throws(() => Graph.from({ ...typed(), ids: ["a"] }), { code: "INVALID_GRAPH" });
  assert.throws(() => Graph.from(JSON.parse(JSON.stringify(typed()))), /JSON does not keep/);
});

test("typed arrays and bigints are kept as attributes, as copies, and train as lists do", async () => {
  const values = { f: Float64Array.of(1, 2, 3).subarray(1), b: Buffer.of(7), big: BigInt64Array.of(5n), n: 6n };
  const { attributes } = Graph.from({ nodes: [{ id: "a", ...values }], links: [] });
  values.f[0] = values.b[0] = 0;
  assert.deepEqual(attributes, { f: [Float64Array.of(2, 3)], b: [Buffer.of(7)], big: [[5]], n: [6] });
  const graph = typed();
  const asLists = Graph.from({
    ...graph,
    attributes: { text: graph.attributes.text.map((row) => [...(row as Float32Array)]) },
  });
  const [a, b] = await Promise.all(
    [graph, asLists].map((each) => embed(each, { method: "fastrp", attributes: ["text"] })),
  );
  assert.deepEqual(a.vectors, b.vectors);
});

test("a two-mode batch joins the same nodes, however either is written", async () => {
  const read = (rows, options?) => parseGraph(`userId,movieId\n${rows.replaceAll(" ", "\n")}\n`, options);
  const bases = [await read("1,10 2,20"), await read("1,10 2,20", { prefixIds: true })];
  assert.deepEqual(
    bases.map(({ ids }) => ids.join(" ")),
    ["1 10 2 20", "user:1 movie:10 user:2 movie:20"],
  );
  const rows = [
    [1, 20],
    [10, 10],
    [3, 3],
  ];
  const batches = [
    rows,
    rows.map(([user, movie]) => [`user:${user}`, `movie:${movie}`]),
    Graph.fromEdges(rows, { bipartite: true }),
    Graph.fromEdges(rows, { sides: ["user", "movie"] }),
    await read(rows.join(" ")),
  ];
  for (const batch of batches) {
    const [plain, prefixed] = bases.map((base) => base.withEdges(batch));
    assert.equal(edgesOf(plain), "1-10 2-20 1-20 user:10-10 3-movie:3");
    assert.deepEqual(prefixed.ids.slice(4), ["user:10", "user:3", "movie:3"]);
    for (const grown of [plain, prefixed]) {
      assert.deepEqual(
        prefixed.ids.map((id) => grown.rowOf(id)),
        range(7),
      );
      assert.deepEqual(grown.types.slice(4), ["user", "user", "movie"]);
    }
  }
  assert.equal(edgesOf(bases[0].withEdges([[20, 1]])), "1-10 2-20 1-20");
  assert.throws(() => bases[0].withEdges(Graph.fromEdges(rows)), /the added one is not/);
  const embedding = await node2vec(bases[0], QUICK);
  assert.deepEqual([embedding.has("user:1"), embedding.has("movie:1")], [true, false]);
});

test("the command filters by weight, then by degree, then by component", (t) => {
  const { run } = workspace(t, { "g.txt": "a b 2\nb c 2\nc a 2\nc d 2\nd e 2\ne a 1\nx y 2\n" });
  const sizeOf = (flags) => {
    const { nodes, edges } = JSON.parse(run(`info --input g.txt --json ${flags}`).stdout);
    return [nodes, edges];
  };
  assert.deepEqual(sizeOf("--min-weight 2 --largest-component"), [5, 5]);
  assert.deepEqual(sizeOf("--min-degree 2 --min-weight 2"), [3, 3]);
  assert.match(run("info --input g.txt --min-degree 9").stderr, /--min-degree 9 leaves none of the graph's 7 edges/);
  assert.match(run("info --input g.txt --unweighted --min-weight 1").stderr, /--min-weight needs weights/);
});
