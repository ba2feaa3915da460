/** Each peer takes the input, prepares what is not timed, and returns the work that is. */
import { readFileSync } from "node:fs";
import Graphology from "graphology";
import { countConnectedComponents, largestConnectedComponentSubgraph } from "graphology-components";
import gexf from "graphology-gexf";
import graphml from "graphology-graphml";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { similarity } from "ml-distance";
import { kmeans } from "ml-kmeans";
import LogisticRegression from "ml-logistic-regression";
import { Matrix } from "ml-matrix";
import { PCA } from "ml-pca";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { UMAP } from "umap-js";

const textOf = (path) => readFileSync(path, "utf8");
const parse = (text) => Papa.parse(text, { skipEmptyLines: true }).data;
const rowsOf = (embedding, ids = embedding.ids) => ids.map((id) => [...embedding.get(id)]);

function fromEdges(edges) {
  const graph = new Graphology({ type: "undirected" });
  for (const [source, target] of edges) graph.mergeEdge(source, target);
  return graph;
}

const fromLinks = ({ nodes, links }) =>
  Graphology.from({ options: { type: "undirected" }, nodes: nodes.map(({ id }) => ({ key: id })), edges: links });

const isEven = (id) => id.charCodeAt(id.length - 1) % 2 === 0;

/** Copies the edges that `isKept` accepts into `part`. */
function copyEdges(graph, part, isKept) {
  graph.forEachEdge((key, attributes, source, target) => {
    if (isKept(source, target)) part.addEdgeWithKey(key, source, target, attributes);
  });
}

function tenNearest(rows, query) {
  const best = [];
  for (const [row, vector] of rows.entries()) {
    const score = similarity.cosine(query, vector);
    if (best.length > 10 && score <= best[10].score) continue;
    best.push({ row, score });
    best.sort((a, b) => b.score - a.score).splice(11);
  }
  return best;
}

/** Peers that start from the input as it is, from the vectors as arrays, and from a graphology graph. */
const direct = (work) => (input) => () => work(input);
const onRows = (work) => (input) => work.bind(null, rowsOf(input.embedding));
const onGraph = (work) => (input) => work.bind(null, fromEdges(input.edges), input.graph.ids);

export const PEERS = {
  "graphology: edges": direct(({ edges }) => fromEdges(edges)),
  "graphology: links": direct(({ nodesAndLinks }) => fromLinks(nodesAndLinks)),
  "Papa Parse, graphology": direct(({ edgeText }) => fromEdges(parse(edgeText))),
  "JSON.parse, graphology": direct(({ file }) => fromLinks(JSON.parse(textOf(file("graph.json"))))),
  "graphology-graphml": direct(({ file }) => graphml.parse(Graphology, textOf(file("graph.graphml")))),
  "graphology-gexf": direct(({ file }) => gexf.parse(Graphology, textOf(file("graph.gexf")))),
  "Papa Parse, graphology: collection": direct(({ collectionFiles }) => {
    const [edges, owners] = collectionFiles.map((path) => parse(textOf(path)));
    const lists = Array.from({ length: owners.at(-1)[0] }, () => []);
    for (const edge of edges) lists[owners[edge[0] - 1][0] - 1].push(edge);
    return lists.map(fromEdges);
  }),
  "hyparquet, graphology": direct(async ({ file }) => {
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(file("edges.parquet")) });
    return fromEdges(rows.map(({ source, target }) => [source, target]));
  }),
  "read-excel-file, graphology": direct(async ({ file }) => fromEdges((await readSheet(file("edges.xlsx"))).slice(1))),
  "Papa Parse: preview": direct(({ file }) => Papa.parse(textOf(file("edges.tsv")), { preview: 100 })),
  "graphology-components": onGraph((graph) => countConnectedComponents(graph)),
  "graphology-components: largest": onGraph((graph) => largestConnectedComponentSubgraph(graph)),
  "graphology: neighbours": onGraph((graph, ids) => ids.map((id) => graph.neighbors(id))),
  "graphology: degree": onGraph((graph, ids) => ids.map((id) => graph.degree(id))),
  "graphology: filter": onGraph((graph) => copyEdges(graph, graph.emptyCopy(), (_, target) => isEven(target))),
  "graphology: subgraph": onGraph((graph) => {
    const part = graph.nullCopy();
    for (const id of graph.filterNodes(isEven)) part.addNode(id);
    copyEdges(graph, part, (source, target) => part.hasNode(source) && part.hasNode(target));
  }),
  "graphology: copy": onGraph((graph) => {
    const grown = graph.copy();
    for (let edge = 0; edge < 100; edge++) grown.mergeEdge(`new ${edge}`, edge);
  }),
  "Papa Parse": direct(({ file }) => new Map(parse(textOf(file("labels.tsv"))).map(([id, ...labels]) => [id, labels]))),
  "split, join: read": direct(({ file }) =>
    textOf(file("vectors.emb"))
      .split("\n")
      .map((line) => new Float32Array(line.split(" ").slice(1))),
  ),
  "split, join: write": direct(
    ({ embedding }) => new Blob([embedding.ids.map((id) => `${id} ${embedding.get(id).join(" ")}\n`).join("")]),
  ),
  "raw bytes: read": direct(({ file }) => readFileSync(file("vectors.n2v"))),
  "raw bytes: write": direct(({ embedding }) => new Blob([JSON.stringify(embedding.ids), embedding.vectors])),
  "raw bytes: read model": direct(({ file }) => readFileSync(file("model.n2l"))),
  "raw bytes: write model"({ file }) {
    const bytes = readFileSync(file("model.n2l"));
    return () => new Blob([bytes]);
  },
  Map({ graph: { ids } }) {
    const rows = new Map(ids.map((id, row) => [id, row]));
    return () => ids.map((id) => rows.has(id) && rows.get(id));
  },
  "ml-distance: one": onRows((rows) => tenNearest(rows, rows[7])),
  "ml-distance: all": onRows((rows) => rows.map((query) => tenNearest(rows, query))),
  "umap-js: neighbours": onRows((rows) => new UMAP({ nNeighbors: 11 }).nearestNeighbors(rows)),
  "umap-js": onRows((rows) => new UMAP().fit(rows)),
  "ml-pca": onRows((rows) => new PCA(rows, { method: "covarianceMatrix" }).predict(rows, { nComponents: 2 })),
  "ml-kmeans": onRows((rows) => Array.from({ length: 10 }, (_, seed) => kmeans(rows, 20, { seed }))),
  "ml-logistic-regression"({ embedding, known }) {
    const classes = [...new Set([...known.values()].flat())];
    const targets = Matrix.columnVector([...known.values()].map(([label]) => classes.indexOf(label)));
    const unlabelled = embedding.ids.filter((id) => !known.has(id));
    const [seen, unseen] = [[...known.keys()], unlabelled].map((ids) => new Matrix(rowsOf(embedding, ids)));
    return () => {
      const model = new LogisticRegression({ numSteps: 50 });
      model.train(seen, targets);
      return model.predict(unseen);
    };
  },
};
