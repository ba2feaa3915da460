/** Every public call, with its command and its peers. This file runs in Node and in the page. */
import * as api from "node2vec-wasm";
import { fastest } from "./fastest.js";
import { CLASSES, type Input, SHORT, VECTOR_FILES } from "./input.js";

export interface Feature {
  /** Untimed work that comes first. */
  prepare?(input: Input): unknown;
  run(input: Input): unknown;
  /** The arguments of `node2vec`, in the folder of the inputs. */
  command?: string;
  /** A key of `PEERS` in peers/javascript.js, and in peers/native.py. A table shows it up to its colon. */
  javascript?: string;
  native?: string;
  /** A sentence on the quality of the result, for below the table. */
  remark?(input: Input): Promise<string>;
}

const flagsOf = (options: object) =>
  Object.entries(options)
    .map(([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()} ${value}`)
    .join(" ");

const GRAPH = "--input edges.tsv";
const VECTORS = "--input vectors.n2v";
const TRAIN = `${GRAPH} ${flagsOf(SHORT)}`;
const SAVE = "--output out.n2v";
const BIASED = { p: 0.5, q: 2 };
const GENSIM = "gensim: train";

/** A query to the link model, which the worker already holds. */
function query(run: (model: api.LinkModel, input: Input) => unknown, flags?: string, native?: string): Feature {
  return {
    prepare: ({ model }) => model.predict({ nodes: ["7"] }),
    run: (input) => run(input.model, input),
    command: flags && `links --model model.n2l ${flags}`,
    native,
  };
}

function reading(name: string, javascript: string, native: string): Feature {
  return { run: ({ file }) => api.readGraph(file(name)), command: `info --input ${name}`, javascript, native };
}

function vectorFile(name: keyof typeof VECTOR_FILES, javascript: string, native: string): Record<string, Feature> {
  const format = VECTOR_FILES[name];
  const peers = (verb: string) => ({ javascript: `${javascript}: ${verb}`, native: `${native} ${verb}` });
  return {
    [`readEmbedding, ${format}`]: { run: ({ file }) => api.readEmbedding(file(name)), ...peers("read") },
    [`exportEmbedding, ${format}`]: {
      run: ({ embedding }) => api.exportEmbedding(embedding, { format }),
      ...peers("write"),
    },
  };
}

function method(options: api.EmbedOptions, native = GENSIM): Record<string, Feature> {
  const typed = options.method?.startsWith("metapath");
  return {
    [`embed, ${options.method}`]: {
      run: (input) => api.embed(typed ? input.typed : input.graph, options),
      command: `${GRAPH} ${typed ? "--nodes nodes.tsv " : ""}${flagsOf(options)} ${SAVE}`,
      native,
    },
  };
}

const files: Record<string, Feature> = {
  "Graph.fromEdges": {
    run: ({ edges }) => api.Graph.fromEdges(edges),
    javascript: "graphology: edges",
    native: "NetworkX: edges",
  },
  "Graph.fromArrays": {
    run: ({ graph: { sources, targets } }) => api.Graph.fromArrays({ sources, targets }),
    javascript: "graphology: edges",
    native: "SciPy: arrays",
  },
  "Graph.fromRows": {
    run: ({ rows }) => api.Graph.fromRows(rows),
    javascript: "graphology: edges",
    native: "NetworkX: edges",
  },
  "Graph.from": {
    run: ({ nodesAndLinks }) => api.Graph.from(nodesAndLinks),
    javascript: "graphology: links",
    native: "NetworkX: links",
  },
  parseGraph: {
    run: ({ edgeText }) => api.parseGraph(edgeText),
    javascript: "Papa Parse, graphology",
    native: "NetworkX: edge list",
  },
  "readGraph, edge list": reading("edges.tsv", "Papa Parse, graphology", "NetworkX: edge list"),
  "readGraph, JSON": reading("graph.json", "JSON.parse, graphology", "NetworkX: JSON"),
  "readGraph, GraphML": reading("graph.graphml", "graphology-graphml", "NetworkX: GraphML"),
  "readGraph, GEXF": reading("graph.gexf", "graphology-gexf", "NetworkX: GEXF"),
  "readGraph, Parquet": reading("edges.parquet", "hyparquet, graphology", "pandas, NetworkX: Parquet"),
  "readGraph, xlsx": reading("edges.xlsx", "read-excel-file, graphology", "calamine, NetworkX"),
  readGraphCollection: {
    run: ({ collectionFiles }) => api.readGraphCollection(collectionFiles),
    javascript: "Papa Parse, graphology: collection",
    native: "NumPy, NetworkX",
  },
  describeGraph: {
    run: ({ graph }) => api.describeGraph(graph),
    javascript: "graphology-components",
    native: "SciPy: components",
  },
  previewTable: {
    run: ({ file }) => api.previewTable(file("edges.tsv")),
    javascript: "Papa Parse: preview",
    native: "pandas: preview",
  },
  "summarize, explain": { run: ({ graph }) => api.summarize(graph).map((line) => api.explain(line)) },
  readLabels: { run: ({ file }) => api.readLabels(file("labels.tsv")), javascript: "Papa Parse", native: "pandas" },
  ...vectorFile("vectors.emb", "split, join", "gensim: text"),
  ...vectorFile("vectors.bin", "raw bytes", "gensim: binary"),
  ...vectorFile("vectors.n2v", "raw bytes", "NumPy: npz"),
};

const isEven = (id: string) => id.charCodeAt(id.length - 1) % 2 === 0;
const MORE_EDGES = Array.from({ length: 100 }, (_, edge) => [`new ${edge}`, String(edge)]);

const operations: Record<string, Feature> = {
  "graph.neighbors, each node": {
    run: ({ graph }) => graph.ids.map((id) => graph.neighbors(id)),
    javascript: "graphology: neighbours",
    native: "NetworkX: neighbours",
  },
  "graph.degree, each node": {
    run: ({ graph }) => graph.ids.map((id) => graph.degree(id)),
    javascript: "graphology: degree",
    native: "NetworkX: degree",
  },
  "graph.filterEdges": {
    run: ({ graph }) => graph.filterEdges(({ target }) => isEven(target)),
    javascript: "graphology: filter",
    native: "NetworkX: filter",
  },
  "graph.subgraph": {
    run: ({ graph }) => graph.subgraph(isEven),
    command: `info ${GRAPH} --min-degree 6`,
    javascript: "graphology: subgraph",
    native: "NetworkX: subgraph",
  },
  "graph.largestComponent": {
    run: ({ graph }) => graph.largestComponent(),
    command: `info ${GRAPH} --largest-component`,
    javascript: "graphology-components: largest",
    native: "SciPy: largest component",
  },
  "graph.withEdges, of 100": {
    run: ({ graph }) => graph.withEdges(MORE_EDGES),
    javascript: "graphology: copy",
    native: "NetworkX: copy",
  },
};

const lookUps: Record<string, Feature> = {
  "Embedding.from": {
    run: ({ embedding: { ids, vectors } }) => api.Embedding.from({ ids, vectors }),
    native: "gensim: add",
  },
  "graph.has, graph.rowOf, each node": {
    run: ({ graph }) => graph.ids.map((id) => graph.has(id) && graph.rowOf(id)),
    javascript: "Map",
  },
  "embedding.has, embedding.rowOf, each node": {
    run: ({ embedding }) => embedding.ids.map((id) => embedding.has(id) && embedding.rowOf(id)),
    javascript: "Map",
  },
  "embedding.get, 1,000 times": {
    run: ({ embedding, pairs }) => pairs.map(([id]) => embedding.get(id)),
    native: "gensim: get",
  },
  "embedding.untrained": { run: ({ embedding }) => embedding.untrained, native: "NumPy: zeros" },
  "embedding.similarity, 1,000 times": {
    run: ({ embedding, pairs }) => pairs.map(([a, b]) => embedding.similarity(a, b)),
    native: "gensim: similarity",
  },
  "embedding.edgeVector, 1,000 times": {
    run: ({ embedding, pairs }) => pairs.map(([a, b]) => embedding.edgeVector(a, b)),
    native: "gensim: edge",
  },
  "embedding.mostSimilar": {
    run: ({ embedding }) => embedding.mostSimilar("7"),
    command: `similar ${VECTORS} --node 7`,
    javascript: "ml-distance: one",
    native: "gensim: most similar",
  },
  "embedding.pool, all nodes": { run: ({ embedding }) => embedding.pool(embedding.ids), native: "gensim: mean" },
  "describeOptions, describeReadOptions": { run: () => [api.describeOptions(), api.describeReadOptions()] },
};

const training: Record<string, Feature> = {
  randomWalks: {
    run: ({ graph }) => api.randomWalks(graph, { walksPerNode: 1, ...BIASED }),
    command: `walks ${GRAPH} --walks-per-node 1 ${flagsOf(BIASED)}`,
    native: "Numba",
  },
  transitionProbabilities: {
    run: ({ graph, pairs: [[previous, current]] }) =>
      api.transitionProbabilities(graph, { previous, current, ...BIASED }),
    native: "SciPy: arrays",
  },
  node2vec: {
    run: ({ graph }) => api.node2vec(graph, { ...SHORT, ...BIASED }),
    command: `${TRAIN} ${flagsOf(BIASED)} ${SAVE}`,
    native: GENSIM,
  },
  deepwalk: {
    run: ({ graph }) => api.deepwalk(graph, SHORT),
    command: `${TRAIN} --method deepwalk ${SAVE}`,
    native: GENSIM,
  },
  trainOnWalks: { run: ({ walks }) => api.trainOnWalks(walks, { epochs: 1 }), native: GENSIM },
  line: {
    run: ({ graph }) => api.line(graph, { samplesPerNode: 100 }),
    command: `${GRAPH} --method line --samples-per-node 100 ${SAVE}`,
    native: GENSIM,
  },
  cleora: {
    run: ({ graph }) => api.cleora(graph),
    command: `${GRAPH} --method cleora ${SAVE}`,
    native: "SciPy: propagation",
  },
  "cleora, features": {
    run: ({ graph, embedding }) => api.cleora(graph, { features: embedding }),
    command: `${GRAPH} --method cleora --features vectors.n2v ${SAVE}`,
    native: "SciPy: propagation",
  },
  "cleora, initial": {
    run: ({ graph, older }) => api.cleora(graph, { initial: older }),
    command: `${GRAPH} --method cleora --initial older.n2v ${SAVE}`,
    native: "SciPy: propagation",
  },
  ...method({ method: "metapath2vec", ...SHORT }),
  ...method({ method: "metapath2vec++", ...SHORT }),
  ...method({ method: "struc2vec", ...SHORT }),
  ...method({ method: "harp", ...SHORT }),
  ...method({ method: "watch-your-step", samplesPerNode: 100 }),
  ...method({ method: "spectral", dimensions: 32 }, "SciPy: eigsh"),
  ...method({ method: "hope", dimensions: 32 }, "SciPy: svds"),
  ...method({ method: "fastrp" }, "SciPy: products"),
  embedGraphs: {
    run: ({ collection }) => api.embedGraphs(collection, SHORT),
    command: `graphs --input TU_A.txt TU_graph_indicator.txt ${flagsOf(SHORT)} ${SAVE}`,
    native: GENSIM,
  },
  "embedSubgraphs, one for ten nodes": {
    run: ({ embedding, graph, walks }) =>
      api.embedSubgraphs(embedding, graph, walks.slice(0, walks.length / 10), { walksPerNode: 10 }),
    native: GENSIM,
  },
  updateEmbedding: {
    run: ({ older, graph }) => api.updateEmbedding(older, graph),
    command: `update ${GRAPH} --embedding older.n2v ${SAVE}`,
    native: GENSIM,
  },
  "updateEmbedding, old rows free": {
    run: ({ older, graph }) => api.updateEmbedding(older, graph, { freeze: false }),
    command: `update ${GRAPH} --embedding older.n2v --no-freeze ${SAVE}`,
    native: GENSIM,
  },
  "updateEmbedding, of cleora's vectors": {
    run: ({ olderCleora, graph }) => api.updateEmbedding(olderCleora, graph),
    command: `update ${GRAPH} --embedding older-cleora.n2v ${SAVE}`,
    native: "SciPy: propagation",
  },
};

const analyses: Record<string, Feature> = {
  nearestNeighbors: {
    run: ({ embedding }) => api.nearestNeighbors(embedding),
    command: `similar ${VECTORS}`,
    javascript: "ml-distance: all",
    native: "scikit-learn: neighbours",
  },
  "nearestNeighbors, approximate": {
    run: ({ embedding }) => api.nearestNeighbors(embedding, { approximate: true }),
    command: `similar ${VECTORS} --approximate`,
    async remark({ embedding }) {
      const { k, neighbors } = await api.nearestNeighbors(embedding, { approximate: true });
      const hits = embedding.ids.slice(-200).flatMap((id) => {
        const found = neighbors.subarray(embedding.rowOf(id) * k).subarray(0, k);
        return embedding.mostSimilar(id).filter((near) => found.includes(embedding.rowOf(near.id)));
      });
      return `On the largest input, the approximate search found ${hits.length} of the ${200 * k} neighbours of 200 nodes.`;
    },
    javascript: "umap-js: neighbours",
    native: "PyNNDescent",
  },
  outlierScores: {
    run: ({ embedding }) => api.outlierScores(embedding),
    javascript: "umap-js: neighbours",
    native: "PyNNDescent",
  },
  "project, pca": {
    run: ({ embedding }) => api.project(embedding),
    command: `project ${VECTORS}`,
    javascript: "ml-pca",
    native: "scikit-learn: PCA",
  },
  "project, umap": {
    run: ({ embedding }) => api.project(embedding, { method: "umap" }),
    command: `project ${VECTORS} --method umap`,
    javascript: "umap-js",
    native: "umap-learn",
  },
  "cluster, k = 20": {
    run: ({ embedding }) => api.cluster(embedding, { k: 20 }),
    command: `cluster ${VECTORS} --k 20`,
    javascript: "ml-kmeans",
    native: "scikit-learn: k-means",
  },
  "cluster, choosing k": {
    run: ({ embedding }) => api.cluster(embedding),
    command: `cluster ${VECTORS}`,
    native: "scikit-learn: choose k",
  },
  evaluateClustering: {
    run: ({ embedding, labels }) => api.evaluateClustering(embedding, labels, { k: CLASSES }),
    command: `cluster ${VECTORS} --labels labels.tsv`,
    native: "scikit-learn: agreement",
  },
  classify: {
    run: ({ embedding, known }) => api.classify(embedding, known),
    command: `classify ${VECTORS} --labels known.tsv --predict`,
    javascript: "ml-logistic-regression",
    native: "scikit-learn: regression",
  },
  "classify, mlp": {
    run: ({ embedding, known }) => api.classify(embedding, known, { classifier: "mlp" }),
    command: `classify ${VECTORS} --labels known.tsv --predict --classifier mlp`,
    native: "scikit-learn: MLP",
  },
  evaluateClassification: {
    run: ({ embedding, labels }) => api.evaluateClassification(embedding, labels),
    command: `classify ${VECTORS} --labels labels.tsv`,
    native: "scikit-learn: F1",
  },
  splitEdges: { run: ({ graph }) => api.splitEdges(graph), native: "SciPy: split" },
  evaluateSplit: {
    run: ({ split, trainedOnSplit }) => api.evaluateSplit(split, trainedOnSplit),
    native: "scikit-learn: AUC",
  },
  "predictLinks, hadamard": {
    run: ({ graph, embedding }) => api.predictLinks(graph, embedding, { operator: "hadamard" }),
    command: `links ${GRAPH} --embedding vectors.n2v --operator hadamard`,
    native: "scikit-learn, NumPy",
  },
  evaluateLinkPrediction: {
    run: ({ graph }) => api.evaluateLinkPrediction(graph, SHORT),
    native: GENSIM,
  },
  "evaluateRobustness, one fraction": {
    run: ({ graph, labels }) => api.evaluateRobustness(graph, labels, { ...SHORT, fractions: [0.2], repeats: 2 }),
    command: `classify ${TRAIN} --labels labels.tsv --fractions 0.2 --repeats 2`,
    native: GENSIM,
  },
  "tune, two candidates": {
    run: ({ graph, labels }) => api.tune(graph, { ...SHORT, labels, grid: { q: [0.5, 2] }, repeats: 2 }),
    command: `tune ${TRAIN} --labels labels.tsv --grid q=0.5,2 --repeats 2`,
    native: GENSIM,
  },
};

const SVD = "SciPy: truncated SVD";
const PATHS = "SciPy: three-step paths";

const links: Record<string, Feature> = {
  fitLinks: { run: ({ graph }) => api.fitLinks(graph), command: `links ${GRAPH} --save-model out.n2l`, native: SVD },
  "model.predict, every node": query((model, { graph }) => model.predict({ nodes: graph.ids }), "--each", PATHS),
  "model.predict, one node": query((model) => model.predict({ nodes: ["7"] }), "--node 7", `${PATHS}, one`),
  "model.predictFor": query(
    (model) => model.predictFor(["7", "17", "27", "37", "47"]),
    "--basket 7 17 27 37 47",
    `${PATHS}, basket`,
  ),
  "model.score, 1,000 pairs": query(
    (model, { nonEdges }) => model.score(nonEdges),
    "--pairs non-edges.tsv",
    `${PATHS}, pairs`,
  ),
  "model.explain": query((model) => model.explain("7", "17"), undefined, `${PATHS}, one`),
  "LinkModel.from": { run: ({ model }) => api.LinkModel.from({ ...model }) },
  readLinkModel: { run: ({ file }) => api.readLinkModel(file("model.n2l")), javascript: "raw bytes: read model" },
  exportLinkModel: { run: ({ model }) => api.exportLinkModel(model), javascript: "raw bytes: write model" },
  predictLinks: { run: ({ graph }) => api.predictLinks(graph), command: `links ${GRAPH} --predict`, native: PATHS },
  evaluateLinkRanking: {
    run: ({ graph }) => api.evaluateLinkRanking(graph),
    command: `links ${TRAIN} --evaluate`,
    native: PATHS,
  },
};

export const GROUPS = {
  "Graphs and files": files,
  "Operations on graphs": operations,
  "Look-ups": lookUps,
  "Walks and training": training,
  Analyses: analyses,
  "The link ranker": links,
};
export const FEATURES: Record<string, Feature> = Object.assign({}, ...Object.values(GROUPS));

/** Milliseconds for a feature, with the worker and its threads running, as they are after training. */
export async function timeFeature(name: string, input: Input): Promise<number> {
  await api.randomWalks(api.Graph.fromEdges([[0, 1]]), { threads: 0 });
  await FEATURES[name].prepare?.(input);
  return fastest(() => FEATURES[name].run(input));
}
