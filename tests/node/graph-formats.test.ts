import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js";
import cytoscape from "cytoscape";
import { forceLink, forceSimulation } from "d3-force";
import Graphology from "graphology";
import { describeGraph, Graph, parseGraph, readGraph, readGraphCollection } from "node2vec-wasm";
import { football, karate, lesMiserables } from "node2vec-wasm/datasets";
import { assertReads, assertRefused, DOCUMENTS, edgesOf } from "./graph-files.js";

for (const [format, text] of Object.entries(DOCUMENTS)) {
  test(`${format} is recognised by its content, also gzipped, with CRLF or after a blank line`, async () => {
    for (const bytes of [Buffer.from(`\n${text}`), gzipSync(`\ufeff${text.replaceAll("\n", "\r\n")}`)]) {
      const graph = await readGraph(bytes);
      assert.deepEqual(graph.ids, ["Anna", "Bo", "Çé", "Di"]);
      assert.equal(edgesOf(graph), "Anna-Bo:2 Bo-Çé:0.5");
      assert.equal(describeGraph(graph).format, format);
    }
    await assertReads(text, "Anna>Bo Bo>Çé", { directed: true, weighted: false });
  });
}

test("a document that is cut short anywhere is refused", async () => {
  for (const format of ["gml", "graphml", "gexf", "json"]) {
    const text = DOCUMENTS[format];
    for (let end = 1; end < text.length; end += 3) await assertRefused(parseGraph(text.slice(0, end), { format }), /./);
  }
});

const MTX = "%%MatrixMarket matrix";
const graphml = (body, keys = "") => `<graphml>${keys}<graph edgedefault="directed">${body}</graph></graphml>`;
const AB = '<node id="a"/><node id="b"/>';

/** As networkx writes a graph with the nodes 2, 0 and 1. */
const nodeLink = (...links) =>
  JSON.stringify({
    directed: false,
    multigraph: false,
    graph: {},
    nodes: [{ id: 2 }, { id: 0 }, { id: 1 }],
    links: links.map(([source, target]) => ({ source, target })),
  });

const READ = [
  [nodeLink([0, 1], [1, 2]), "2-0 0-1"],
  [nodeLink([2, 0], [0, 1]), "2-0 0-1"],
  ["[[0,1,1],[1,0,0],[1,0,0]]", "0-1 0-2"],
  ["[[0,2,0],[0,0,3],[0,0,0]]", "0>1:2 1>2:3"],
  ["[[0,1,2],[1,2,3],[2,3,4]]", "0-1:2 1-2:3 2-3:4"],
  ['{"nodes":["a","b"],"matrix":[[1,2],[0,0]]}', "a>a:1 a>b:2"],
  ['[["source","target"],["a","b"]]', "a-b"],
  [
    '[{"stringId_A":"x","stringId_B":"y","score":0.9}]',
    "x-y:0.9",
    { source: "stringId_A", target: "stringId_B", weight: "score" },
  ],
  [
    '{"graph":{"nodes":{"a":{},"b":{}},"edges":[{"source":"a","target":"b","directed":true,"metadata":{"weight":3}}]}}',
    "a>b:3",
  ],
  ['{"vertices":[{"name":"a"},{"name":"b"}],"edges":[{"source":1,"target":0,"data":{"weight":4}}]}', "b-a:4"],
  [
    'Creator "a [b]" name 1 Graph [ Directed 1 node [ x 1 ] node [ Id +01 ] edge [ Source 1 Target 1 weight 1.E2 ] ]',
    "1>1:100",
  ],
  [`<!-- not <gexf > -->${graphml(`${AB}<edge source="a" target="b" directed="0" weight="3"/>`)}`, "a-b:3"],
  [graphml('<node id="a"><port name="p"/></node><node id="b"/><edge source="a" sourceport="p" target="b"/>'), "a>b"],
  ['A title\n*Description d\n*Vertices 2\n1 "M&#252;ller"\n2 b\n*Arcs :1 "likes"\n1 2 0,5\n', "Müller>b:0.5"],
  [`% mine\n${MTX} coordinate real general\n\n2 2 1\n1 2 .5\n`, "1>2:0.5"],
  ['comment "c" graph [ directed "0" node [ label "z" ] node [ id 1 ] edge [ source 1 target 1 ] ]', "1-1"],
  ["graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 directed 0 ] ]", "1-2"],
  [
    `<gexf><graph>${AB}<edge source="a" target="b"><attvalue for="weight" value="3"/><attvalue for="weight" value="0"/></edge></graph></gexf>`,
    "a-b:3",
  ],
  ["*Vertices 3\n*Arcslist\n1 -2 3\n", "1>2 1>3"],
  ["*Vertices 3\n*Arcs\n1 2 [1-3]\n2 3 lphi 90\n", "1>2 2>3"],
  ["*Partition p\n*Vertices 2\n1\n2\n*Network n\n*Vertices 2\n*Edges\n1 2\n", "1-2"],
  ['{"graph":[],"nodes":[{"id":2},{"id":0},{"id":1}],"links":[{"source":0,"target":1}]}', "2-0"],
  ['{"graph":{},"nodes":[{"id":2},{"id":0},{"id":1}],"links":[{"source":0,"target":1}]}', "0-1"],
  ['{"graph":{},"nodes":[{"id":1},{"id":2}],"links":[{"source":0,"target":1}]}', "1-2"],
  ['{"nodes":[{"id":"a"},{"id":"1984"}],"links":[{"source":0,"target":1}]}', "a-1984"],
  ['{"links":[{"source":"a","target":"b","weight":3,"attributes":{}}]}', "a-b:3"],
  ['{"attributes":{},"nodes":[{"key":"a"}]}', ""],
  ['[{"Source":"a","Target":"b","Weight":2}]', "a-b:2"],
  ['[["\\ufeffa", "a\ufeff"], ["a", "a", {"weight": 2}]]', "\ufeffa-a\ufeff:1 a-a:2"],
  ['graph [ directed 1 node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 2 ] ]', "1>2"],
  ['graph [ node [ id 1 label "x" ] node [ id 2 ] edge [ source 1 target 2 ] ]', "1-2"],
  [
    'graph [ node [ id 1 label "x" ] node [ id 2 label "y" ] edge [ source 1 target 2 ] ]',
    "1-2",
    { idAttribute: "id" },
  ],
  [
    "graph[node[id 9007199254740993]node[id 9007199254740992]edge[source 9007199254740993 target 9007199254740992]]",
    "9007199254740993-9007199254740992",
  ],
  [
    '<gexf><graph defaultedgetype="directed"><node id="1" label="x"/><node id="2" label="x"/><edge source="1" target="2" type="mutual"/></graph></gexf>',
    "1-2",
  ],
  [
    graphml(`${AB}<node id="c"/><edge source="a" target="b"/><edge source="b" target="c" directed="false"/>`),
    "a>b b>c c>b",
  ],
  [
    graphml('<node id="a"><graph edgedefault="directed"><node id="b"/></graph></node><edge source="a" target="b"/>'),
    "a>b",
  ],
  [
    graphml(
      `${AB}<edge source="a" target="b"><data key="k">3</data></edge>`,
      '<key id="k" attr.name="n" attr.type="int"/>',
    ),
    "a>b:3",
    { weight: "n" },
  ],
  ["*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n", "1>2 2>3 3>2"],
  ["*Vertices 3\n*Arcslist\n1 2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n", "1>2 1>3"],
  ["*Vertices 2\n*Matrix\n0 2\n2 0\n", "1-2:2"],
  ["*Vertices 3 1\n*Matrix\n0 2\n", "1-3:2"],
  [`${MTX} coordinate pattern symmetric\n% c\n3 3 2\n2 1\n3 3\n`, "2-1 3-3"],
  [`${MTX} coordinate real general\n2 2 1\n1 2 1.5e0\n`, "1>2:1.5"],
  [`${MTX} coordinate integer general\n2 2 2\n1 2 3\n2 1 3\n`, "1-2:3"],
  [`${MTX} coordinate pattern general\n1 2 1\n1 1\n`, "row:1-column:1"],
  [`${MTX} array real general\n2 2\n0\n5\n0\n0\n`, "2>1:5"],
  [`${MTX} array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n`, "2-1:1 3-2:2"],
  ['{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0}]}', "b-a"],
  ['{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":"b","target":"a"}]}', "b-a"],
  ['{"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":1,"target":0}]}', "b-a"],
  ['{"directed":true,"graph":{},"nodes":[{"id":1},{"id":0}],"edges":[{"source":1,"target":0,"weight":2}]}', "1>0:2"],
  ['{"directed":false,"nodes":[{"id":1},{"id":2}],"adjacency":[[{"id":2}],[{"id":1}]]}', "1-2"],
  ['{"nodes":[{"key":"a"},{"key":"b"}],"edges":[{"source":"a","target":"b"}]}', "a>b"],
  ['{"nodes":[{"key":"a"},{"key":"b"}],"edges":[{"source":"a","target":"b","undirected":true}]}', "a-b"],
  [
    '{"elements":{"nodes":[{"data":{"id":"a"}},{"data":{"id":"b"}}],"edges":[{"data":{"source":"a","target":"b"}}]}}',
    "a-b",
  ],
  ["[[9007199254740993, 9007199254740992, 2]]", "9007199254740993-9007199254740992:2"],
];
for (const [text, edges, options] of READ) {
  test(`${JSON.stringify(text.slice(0, 70))} is ${edges}`, () => assertReads(text, edges, options));
}

const REFUSED = [
  ['[{"source":1,"dst":2},{"source":2}]', /edge 0 needs a source and a target.*"source", "dst"/],
  ['graph [ node [ id 1 label "a \\"b\\"" ] ]', /line 1: expected a key/],
  [graphml(`${AB}\n<edge source="a" target="b" directed="yes"/>`), /line 2: directed is "yes"/],
  ["*Vertices 2\n1 a\n1 b\n*Edges\n", /line 3: vertex 1 is described twice/],
  ["*Vertices 3 1\n*Edges\n2 3\n", /line 3: .*one mode/],
  ["*Vertices 2\n*Edges\n1 2 1,500\n", /line 3: .*two ways/],
  [`${MTX} array pattern general\n1 1\n1\n`, /line 1: a pattern/],
  ["[[0, 1, 2, 3], [1, 2, 3, 0]]", /edge 0 has more than/],
  ['{"nodes": [\n{"id": 1, "x": NaN}], "links": []}', /line 2: .*no NaN/],
  ["graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", /line 3: the node "2" is not among/],
  ["graph [\nnode [ id 1 ]\nnode [ id 1 ]\n]", /line 3: .*declared twice/],
  ["graph [\nnode [ id 1 ]\nedge [ source 1 target 1 weight -2 ]\n]", /line 3: the weight -2 is negative/],
  ["graph [ ]\ngraph [ ]", /line 2: a second graph/],
  [graphml("\n<hyperedge/>"), /line 2: hyperedges/],
  [graphml("\n<node/>"), /line 2: this <node> has no id/],
  [graphml('<locator href="other.graphml"/>'), /never fetched/],
  [`<!DOCTYPE graphml [<!ENTITY e SYSTEM "other.txt">]>${graphml('<node id="&e;"/>')}`, /entities/],
  [graphml('<node id="&e;"/>'), /undefined entity/],
  ["*Vertices 2\n*Edges\n1 3\n", /line 3: .*from 1 to 2, not "3"/],
  ["*Vertices 2\n1 a\n", /line 2: .*cut short/],
  ["*Vertices 2\n*Matrix\n0 1\n", /line 3: .*2 entries early/],
  [`${MTX} coordinate pattern general\n2 2 2\n1 2\n`, /line 3: .*1 of its 2 entries/],
  [`${MTX} coordinate pattern general\n2 2 1\n0 1\n`, /line 3: .*from 1 to 2/],
  [`${MTX} coordinate complex general\n`, /line 1: .*must be real/],
  ['{"nodes": [],\n"links": [}', /line 2: this is not valid JSON/],
  ['{"links":[]}\n[1]', /line 2: more text follows/],
  ['{"nodes":[{"id":1}],"links":[{"source":1,"target":0}]}', /edge 0, the node "0"/],
  ['{"name":"package"}', /expected a graphology/],
];
for (const [text, message] of REFUSED) {
  test(`${JSON.stringify(text.slice(0, 70))} is refused with ${message}`, () =>
    assertRefused(parseGraph(text), message));
}

test("node attributes are typed columns, with the file's defaults", async () => {
  const keys =
    '<key id="t" for="node" attr.name="type"><default>x</default></key><key id="n" attr.name="__proto__" attr.type="int"/>';
  const graph = await parseGraph(
    graphml('<node id="a"><data key="n">4</data></node><node id="b"><data key="t">y</data></node>', keys),
  );
  assert.deepEqual(graph.types, ["x", "y"]);
  assert.deepEqual(
    Object.entries(graph.attributes).map(([name, column]) => [name, ...column]),
    [
      ["type", "x", "y"],
      ["__proto__", 4, undefined],
    ],
  );
});

test("GEXF attributes go by their titles, and have their types and defaults", async () => {
  const size = '<attribute id="0" title="size" type="float"><default>1.5</default></attribute>';
  const nodes = '<node id="a"><attvalues><attvalue for="0" value="4"/></attvalues></node><node id="b"/>';
  const graph = await parseGraph(`<gexf><graph><attributes class="node">${size}</attributes>${nodes}</graph></gexf>`);
  assert.deepEqual(graph.attributes, { size: [4, 1.5] });
});

test("lists in GEXF and GML are arrays", async () => {
  const declared = '<attribute id="0" title="old" type="liststring"/><attribute id="1" title="new" type="listdouble"/>';
  const node = '<node id="a"><attvalue for="0" value="x|y"/><attvalue for="1" value="[1.0, 2.5]"/></node>';
  const gexf = await parseGraph(`<gexf><graph><attributes class="node">${declared}</attributes>${node}</graph></gexf>`);
  assert.deepEqual(gexf.attributes, { old: [["x", "y"]], new: [[1, 2.5]] });
  const gml = await parseGraph('graph [ node [ id 1 one "_networkx_list_start" one 2 two 3 two 4 ] ]');
  assert.deepEqual(gml.attributes, { one: [[2]], two: [[3, 4]] });
});

test("XML is read in the encoding that it declares", async () => {
  const text = (encoding) => `<?xml version="1.0" encoding='${encoding}'?>${graphml('<node id="é"/>')}`;
  const wide = Buffer.from(`\ufeff${text("UTF-16")}`, "utf16le");
  const files = [
    Buffer.from(text("ISO-8859-1"), "latin1"),
    wide,
    Buffer.from(wide).swap16(),
    Buffer.from(text("utf-16")),
  ];
  for (const file of files) assert.deepEqual((await readGraph(file)).ids, ["é"]);
  assert.deepEqual((await readGraph(Buffer.from(text("ISO-8859-5"), "latin1"))).ids, ["щ"]);
  assert.deepEqual((await parseGraph(text("ISO-8859-1"))).ids, ["é"]);
  await assertRefused(readGraph(Buffer.from(text("klingon"))), /line 1: there is no encoding "klingon"/);
});

test("Graph.from takes graphology, with its direction and attributes", () => {
  for (const [type, edges] of [
    ["undirected", "a-b:2"],
    ["directed", "a>b:2"],
    ["mixed", "a>b:2"],
  ]) {
    const source = new Graphology({ type });
    source.addNode("z", { label: "Zed" });
    source.mergeEdge("a", "b", { weight: 2 });
    const graph = Graph.from(source);
    assert.deepEqual([graph.ids, edgesOf(graph), graph.attributes.label[0]], [["z", "a", "b"], edges, "Zed"]);
  }
});

test("Graph.from takes a Cytoscape instance, its collections and its export", () => {
  const cy = cytoscape({
    elements: [{ data: { id: "a" } }, { data: { id: "b" } }, { data: { source: "a", target: "b", weight: 3 } }],
  });
  for (const input of [cy, cy.elements(), cy.edges(), cy.json()]) assert.equal(edgesOf(Graph.from(input)), "a-b:3");
});

test("Graph.from takes d3's nodes and links after d3-force has replaced ids with objects", () => {
  for (const [field, ends] of [
    ["id", ["b", "a"]],
    ["name", [1, 0]],
  ]) {
    const nodes = [{ [field]: "a" }, { [field]: "b" }];
    const links = [{ source: ends[0], target: ends[1], value: 2 }];
    forceSimulation(nodes)
      .force(
        "link",
        forceLink(links).id((node) => node.id ?? node.index),
      )
      .stop();
    assert.equal(links[0].source, nodes[1]);
    assert.equal(edgesOf(Graph.from({ nodes, links })), "b-a:2");
  }
  assert.throws(() => Graph.from(null), { code: "INVALID_GRAPH" });
});

test("Graph.fromArrays copies, numbers and checks", () => {
  const sources = Uint32Array.of(0, 2, 3);
  const graph = Graph.fromArrays({ sources, targets: [2, 0, 0], weights: [1, 1, 5] });
  assert.deepEqual([graph.ids, edgesOf(graph), [...sources]], [["0", "1", "2", "3"], "0-2:1 3-0:5", [0, 2, 3]]);
  assert.equal(edgesOf(Graph.fromArrays({ sources: [1], targets: [0], ids: ["a", "b"], directed: true })), "b>a");
  for (const change of [
    { targets: [] },
    { ids: ["a"] },
    { ids: [1, "1"] },
    { weights: [-1] },
    { sources: [0.5] },
    { sources: [4e9] },
  ]) {
    assert.throws(() => Graph.fromArrays({ sources: [0], targets: [1], ...change }), { code: "INVALID_GRAPH" });
  }
});

test("a TU collection is read from its files or its zip archive", async () => {
  const parts = {
    A: "1, 2\n2, 1\n3, 5\n5, 3\n",
    graph_indicator: "1\n1\n2\n2\n2\n",
    graph_labels: "1\n-1\n",
    node_labels: "0\n1\n2\n3\n4\n",
  };
  const filesOf = (texts) => Object.entries(texts).map(([part, text]) => new File([text], `T_${part}.txt`));
  const archive = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [part, text] of Object.entries(parts)) await archive.add(`T/T_${part}.txt`, new TextReader(text));
  for (const input of [
    filesOf(parts),
    filesOf({ ...parts, A: parts.A.replaceAll(", ", "\t") }),
    await archive.close(),
  ]) {
    const { graphs, labels } = await readGraphCollection(input);
    assert.deepEqual(
      [graphs.map(edgesOf), labels, graphs[1].attributes.label],
      [
        ["1-2", "3-5"],
        ["1", "-1"],
        ["2", "3", "4"],
      ],
    );
  }
  await assertRefused(
    readGraphCollection(filesOf({ ...parts, A: "1, 2\n2, 1\n2, 3\n" })),
    /T_A.txt, line 3: .*two different graphs/,
  );
  await assertRefused(readGraphCollection(filesOf({ ...parts, A: "1, 2\n2, 1\n3, 5\n" })), /T_A.txt: .*cut short/);
  await assertRefused(readGraphCollection(filesOf({ ...parts, node_labels: "0\n" })), /1 rows, not 5/);
  await assertRefused(
    readGraphCollection(filesOf({ ...parts, node_attributes: "1, 2\n3\n" })),
    /line 2: .*1 attributes/,
  );
});

test("the bundled graphs have their published sizes, a label for each node and a credit", () => {
  const facts = (graph) => [graph.ids.length, graph.sources.length, new Set(graph.labels.values()).size];
  assert.deepEqual([karate, football, lesMiserables].map(facts), [
    [34, 78, 2],
    [115, 613, 12],
    [77, 254, 5],
  ]);
  assert.equal(
    lesMiserables.weights.reduce((sum, weight) => sum + weight),
    820,
  );
  assert.deepEqual([karate.labels.get("1"), karate.labels.get("34")], ["Mr_Hi", "Officer"]);
  for (const graph of [karate, football, lesMiserables]) {
    assert.deepEqual([...graph.labels.keys()], graph.ids);
    assert.equal(describeGraph(graph).components, 1);
    assert.match(graph.credit, /Newman/);
  }
});

test("the extension names the format where the top of the file does not", async () => {
  const gml = 'Creator "x" Nië Dögä\ngraph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]';
  const graphml = `<!-- ${"x".repeat(70_000)} --><graphml><graph><edge source="1" target="2"/></graph></graphml>`;
  for (const file of [new File([gml], "g.gml"), new File([graphml], "g.graphml")]) {
    assert.deepEqual((await readGraph(file)).ids, ["1", "2"]);
  }
  await assert.rejects(readGraph(new File(["<html><p>Sign in</p></html>"], "g.gml")), { message: /a web page/ });
});
