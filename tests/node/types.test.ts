/** The published types, as the editor of someone who has installed the package shows them. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { describeOptions } from "node2vec-wasm";
import { editorOf } from "./types-support.js";

const PRELUDE = `import * as n from "node2vec-wasm";
import "node2vec-wasm/datasets";
import type { GraphEmbeddingElement } from "node2vec-wasm/view";
declare const g: n.Graph, e: n.Embedding, m: n.LinkModel, l: n.Labels, s: n.EdgeSplit, el: GraphEmbeddingElement;
`;

const METHODS = describeOptions()[0].choices;

/** Every call that takes options. They go in place of the @. */
const CALLS = [
  ...["node2vec", "deepwalk", "cleora", "line", "embed", "randomWalks", "splitEdges", "fitLinks", "predictLinks"]
    .concat("evaluateLinkPrediction", "evaluateLinkRanking", "tune")
    .map((name) => `n.${name}(g, { @ })`),
  ...METHODS.map((method) => `n.embed(g, { method: "${method}", @ })`),
  ...["cluster", "project", "nearestNeighbors", "outlierScores", "exportEmbedding"].map(
    (name) => `n.${name}(e, { @ })`,
  ),
  ...["classify", "evaluateClassification", "evaluateClustering"].map((name) => `n.${name}(e, l, { @ })`),
  ...[
    "readGraph",
    "parseGraph",
    "previewTable",
    "readLabels",
    "readEmbedding",
    "readGraphCollection",
    "readLinkModel",
  ].map((name) => `n.${name}("", { @ })`),
  'n.embed(g, { method: "harp", base: "line", @ })',
  'n.tune(g, { method: "cleora", @ })',
  'n.project(e, { method: "umap", @ })',
  'n.readGraph("", { nodeOptions: { @ } })',
  "n.evaluateRobustness(g, l, { @ })",
  "n.evaluateSplit(s, e, { @ })",
  "n.predictLinks(g, e, { @ })",
  "n.transitionProbabilities(g, { current: 1, @ })",
  "n.trainOnWalks([], { @ })",
  "n.embedGraphs([], { @ })",
  "n.embedSubgraphs(e, g, [], { @ })",
  "n.updateEmbedding(e, g, { @ })",
  "n.exportLinkModel(m, { @ })",
  "n.Graph.from({}, { @ })",
  "n.Graph.fromEdges([], { @ })",
  "n.Graph.fromRows([], { @ })",
  "n.Graph.fromRows([], { nodeOptions: { @ } })",
  "n.Graph.fromArrays({ sources: [], targets: [], @ })",
  "g.neighbors(1, { @ })",
  "g.degree(1, { @ })",
  "e.similarity(1, 2, { @ })",
  "e.mostSimilar(1, { @ })",
  "e.edgeVector(1, 2, { @ })",
  "e.pool([], { @ })",
  "m.predict({ @ })",
  "m.predictFor([], { @ })",
  "m.score([], { @ })",
  "m.explain(1, 2, { @ })",
  "el.toImage({ @ })",
];

const programOf = (lines) => `${PRELUDE}${lines.join(";\n")};\n`;
const marked = (text, mark) => Array.from(text.matchAll(mark), ({ index }) => index);

/** The options that the editor offers in each call. */
const editor = editorOf(
  { "use.ts": programOf(CALLS.map((call) => call.replace("@", "/*@*/ "))) },
  { skipLibCheck: false, types: [] },
);
const OFFERED = marked(editor.textOf("use.ts"), /(?<=@\*\/)/g).map((at) => editor.completions("use.ts", at));

function errorsOf(...lines) {
  editor.edit("use.ts", programOf(lines));
  return editor.errorsIn("use.ts");
}

test("the editor offers each method's own options, and no others", () => {
  for (const method of METHODS) {
    const offered = OFFERED[CALLS.indexOf(`n.embed(g, { method: "${method}", @ })`)];
    assert.deepEqual(
      [...offered, "method"].sort(),
      describeOptions({ method })
        .map(({ name }) => name)
        .sort(),
    );
  }
});

test("hovering over any option shows its meaning and its default", () => {
  const sampleOf = (call, name) => (name === "method" && /embed|tune|evaluate/.test(call) ? '"node2vec"' : "undefined");
  const lines = CALLS.map((call, at) =>
    call.replace("@", OFFERED[at].map((name) => `/*@*/${name}: ${sampleOf(call, name)}`).join()),
  );
  assert.deepEqual(errorsOf(...lines), []);
  const tooltips = marked(editor.textOf("use.ts"), /(?<=@\*\/)/g).map((at) => editor.hover("use.ts", at));
  assert.ok(tooltips.length > 500);
  for (const tooltip of tooltips) {
    assert.match(tooltip, /\n[A-Z].{15,}\./);
    // A callback or a signal has nothing to default to.
    if (!/=>|AbortSignal/.test(tooltip)) assert.match(tooltip, /default/);
  }
  errorsOf('n.embed(g, { method: "struc2vec", windowSize: 3 })');
  const tooltip = editor.hover("use.ts", editor.textOf("use.ts").indexOf("windowSize"));
  assert.match(tooltip, /largest number of steps.* from 1 to 100,000\.\n@default 5$/);
});

test("a misspelt option gives a short error that suggests the right one", () => {
  const longest = OFFERED.map((names) => names.toSorted((a, b) => b.length - a.length)[0]);
  const errors = errorsOf(...CALLS.map((call, at) => call.replace("@", `${longest[at]}x: undefined`)));
  assert.equal(errors.length, CALLS.length);
  for (const [at, { line, message }] of errors.entries()) {
    const suggestion = `does not exist in type '\\w+(<["\\w, ]+>)?'\\. Did you mean to write '${longest[at]}'\\?`;
    assert.match(message, new RegExp(suggestion), line);
    // `predictLinks` has two forms, and the compiler reports on both.
    assert.ok(message.length < (line.includes("predictLinks(g, {") ? 700 : 220), message);
  }
});

test("options that mean nothing to a call do not compile", () => {
  const lines = [
    'n.embed(g, { order: "first" })',
    'n.embed(g, { method: "line", q: 2 })',
    'n.embed(g, { method: "harp", order: "first" })',
    'n.embed(g, { method: "harp", base: "deepwalk", p: 2 })',
    'n.embed(g, { method: "lien" })',
    'n.tune(g, { method: "cleora", walkLength: 5 })',
    "n.tune(g, { grid: { walkLenght: [5] } })",
    'n.tune(g, { grid: { q: ["high"] } })',
    "n.tune(g, { grid: { seed: [1, 2] } })",
    "n.project(e, { neighbors: 5 })",
    'n.readGraph("", { seed: 1 })',
    "n.exportEmbedding(e, { threads: 2 })",
    "n.splitEdges(g, { threads: 2 })",
    'n.Graph.fromRows([], { nodeOptions: { delimiter: "," } })',
    "n.evaluateClustering(e, l, { maxK: 5 })",
    "n.transitionProbabilities(g, { current: 1, seed: 1 })",
    'n.predictLinks(g, { operator: "dot" })',
    "m.predict({ seed: 1 })",
    "m.explain(1, 2, { threads: 1 })",
    "new n.Graph()",
    "new n.Embedding(e)",
    "new n.LinkModel(m)",
    'e.training?.method === "node2vek"',
  ];
  assert.deepEqual(
    errorsOf(...lines).map(({ line }) => line.slice(0, -1)),
    lines,
  );
});

test("ordinary programs compile", () => {
  const errors = errorsOf(
    "const { best, trials } = await n.tune(g, { labels: l, grid: { q: [0.5, 2], penalty: [1, 10] } })",
    "const numbers: (number | undefined)[] = [best.q, best.penalty, trials[0].options.q]",
    'await n.embed(g, best), await n.node2vec(g, best), await n.embed(g, { method: "cleora", ...best })',
    'await n.tune(g, { grid: { method: ["line", "hope"], dimensions: [8, 16] } })',
    "declare const method: n.MethodName, any: n.EmbedOptions, run: n.RunOptions, flat: n.ProjectOptions",
    "await n.embed(g, { method, dimensions: 8 }), await n.embed(g, any), await n.tune(g, { ...any, labels: l })",
    'const named: n.EmbedFastrpOptions = { method: "fastrp" }',
    "const kept: n.EmbedOptions[] = [best, { method, dimensions: 8 }, {}]",
    'await n.project(e, flat), await n.readGraph("", run), await n.embed(g, { ...run, q: 2 })',
    'await n.embed(g, { method: "line", onProgress: ({ fraction }) => fraction.toFixed() })',
    'await n.evaluateLinkPrediction(g, { method: "harp", base: "line", order: "first", operator: "dot" })',
    "const made: string[] = (await n.updateEmbedding(e, g)).training.warnings",
    'await n.readGraph("", { source: 2, target: "to", weight: 3, sheet: 1, nodeOptions: { idColumn: 2 } })',
    'el.options = { method: "cleora", features: "vectors.npz" }, (el.graph = g)',
  );
  assert.deepEqual(errors, []);
});

test("the published types stand alone, and hold nothing of the runtime", () => {
  assert.deepEqual(readdirSync("dist/types").sort(), ["datasets.d.ts", "index.d.ts", "package.json", "view.d.ts"]);
  for (const name of ["index", "datasets", "view"]) {
    const path = `dist/types/${name}.d.ts`;
    const text = readFileSync(path, "utf8");
    assert.doesNotMatch(text, /valibot|Schema\b|\bJob|Engine|Coroutine|import\(|from ['"](?!\.\/index\.js)/);
    assert.deepEqual(editor.errorsIn(path), []);
  }
});

test("every type name of the first release is still exported", () => {
  const names = `AttributeValue Attributes Classification ClassificationEvaluation ClassifyOptions ClusterOptions
    Clustering ClusteringEvaluation DeepwalkOptions Edge EdgeOperator EdgeSplit EdgeVectorOptions EmbedGraphsOptions
    EmbedOptions EmbedSubgraphsOptions Embedding EmbeddingData EmbeddingError EmbeddingFormat EmbeddingInput
    ErrorCode EvaluateClassificationOptions EvaluateSplitOptions ExportOptions F1 FromEdgesOptions FromOptions Graph
    GraphArrays GraphCollection GraphDescription GraphFormat GraphOrigin IdPair Input Label Labels LeftOut
    LineOptions LinkEvaluation LinkOperator LinkPredictionOptions Metapath MethodName Metric MostSimilarOptions
    NearestNeighbors NearestNeighborsOptions Neighbor Node2vecOptions NodeId OptionDescription OutlierOptions
    OutlierScores PredictLinksOptions PredictedLink Prediction Progress ProjectOptions Projection RandomWalksOptions
    RankingQuality ReadEmbeddingOptions ReadGraphOptions ReadLabelsOptions Robustness RobustnessOptions
    RobustnessPoint RunOptions SimilarityOptions SplitEdgesOptions TrainOnWalksOptions Training Transition
    TransitionOptions Trial TuneOptions Tuning UpdateOptions Walks`;
  assert.deepEqual(errorsOf(`import type { ${names.split(/\s+/)} } from "node2vec-wasm"`), []);
});
