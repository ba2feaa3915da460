/** The node2vec talk's figures on two small graphs. */
import { type EmbedOptions, embed, evaluateClassification } from "node2vec-wasm";
import { type Dataset, football, karate } from "node2vec-wasm/datasets";
import type { Report } from "../support/report.js";
import type { Section } from "../support/section.js";

const FRACTIONS = [0.1, 0.3, 0.5, 0.7];
const COLUMNS = FRACTIONS.map((fraction) => `${Math.round(100 * fraction)}%`);
const FOOTBALL = { deepwalk: [0.728, 0.691, 0.825, 0.886], node2vec: [0.583, 0.667, 0.86, 0.943] };
const FOOTBALL_LINE = { first: [0.505, 0.84, 0.877, 0.886], second: [0.291, 0.568, 0.491, 0.629] };

async function microF1(graph: Dataset, options: EmbedOptions, classifier: "logistic" | "mlp", fractions = FRACTIONS) {
  const embedding = await embed(graph, options);
  const cells = [];
  for (const trainFraction of fractions) {
    const result = await evaluateClassification(embedding, graph.labels, { classifier, trainFraction, repeats: 100 });
    const scores = result.splits.map((split) => split.microF1);
    cells.push(`${result.microF1.toFixed(3)} (${Math.min(...scores).toFixed(2)}–${Math.max(...scores).toFixed(2)})`);
  }
  return cells;
}

async function run(report: Report): Promise<void> {
  report.heading("football");
  const footballRow = report.table("Labelled", ...COLUMNS);
  for (const method of ["deepwalk", "node2vec"] as const) {
    footballRow(`${method}, published`, ...FOOTBALL[method].map((score) => score.toFixed(3)));
    const options = method === "node2vec" ? { q: 0.5 } : { method };
    footballRow(`${method}, ours`, ...(await microF1(football, options, "logistic")));
  }
  for (const order of ["first", "second"] as const) {
    footballRow(`LINE, ${order} order, published`, ...FOOTBALL_LINE[order].map((score) => score.toFixed(3)));
    footballRow(`LINE, ${order} order, ours`, ...(await microF1(football, { method: "line", order }, "logistic")));
  }
  footballRow("MLP, ours (published: 0.886 at best)", ...(await microF1(football, { q: 0.5 }, "mlp")));

  report.heading("karate");
  report.paragraph("The talk's classifiers score 0.89 to 1.0 from 50% up. Ours have p = 1.");
  const karateRow = report.table("q", "Classifier", ...COLUMNS.slice(2));
  for (const q of [1, 0.5, 2]) {
    for (const classifier of ["logistic", "mlp"] as const) {
      karateRow(String(q), classifier, ...(await microF1(karate, { q }, classifier, FRACTIONS.slice(2))));
    }
  }
}

export const talk: Section = {
  title: "Football and karate, beside a talk on node2vec",
  method:
    "Micro-F1 by the share of nodes labelled. The talk's figures look like single splits, which vary widely on graphs this small, so ours are the mean and range of 100. node2vec has q = 0.5 on football.",
  run,
};
