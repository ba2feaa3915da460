import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { chart, key, PALETTE } from "../shared/chart.js";
import { percent, segments, slider } from "../shared/controls.js";
import {
  byDamage,
  byLabels,
  type ClassificationSettings,
  type CurvePoint,
  type Damage,
  METHODS,
} from "./experiments/classification.js";
import { card, reseed, startLab } from "./lab.js";

const NAMES = Object.keys(METHODS);
const SYMBOLS = ["circle", "square", "triangle"] as const;

function curves(label: string, scores: CurvePoint[][], floor: number, mark?: number) {
  const said = NAMES.map(
    (name, index) => `${name}: ${scores[index].map(({ microF1 }) => microF1.toFixed(2)).join(", ")}`,
  );
  const marks = scores.map((points, index) => [
    Plot.areaY(points, {
      x: "fraction",
      y1: ({ microF1, spread }: CurvePoint) => microF1 - spread,
      y2: ({ microF1, spread }: CurvePoint) => Math.min(1, microF1 + spread),
      fill: PALETTE[index],
      fillOpacity: 0.12,
    }),
    Plot.lineY(points, { x: "fraction", y: "microF1", stroke: PALETTE[index], strokeWidth: 2 }),
    Plot.dot(points, { x: "fraction", y: "microF1", fill: PALETTE[index], symbol: SYMBOLS[index], r: 4 }),
  ]);
  return [
    key(Object.fromEntries(NAMES.map((name, index) => [name, PALETTE[index]]))),
    chart(`Micro-F1 by ${label}. ${said.join(". ")}`, () => ({
      height: 330,
      marginTop: 28,
      marginBottom: 40,
      marginLeft: 30,
      x: { label, tickFormat: percent, ticks: 6, labelAnchor: "center", labelArrow: "none" },
      y: { label: "Micro-F1", domain: [floor, 1], grid: true, nice: true, ticks: 5, tickSize: 0, labelArrow: "none" },
      marks: [mark === undefined ? null : Plot.ruleX([mark], { strokeDasharray: "3 3" }), marks],
    })),
  ];
}

const state: ClassificationSettings & Damage = {
  data: "football",
  classifier: "logistic",
  change: "remove",
  trainFraction: 0.5,
  seed: 1,
};

startLab({
  state,
  controls: ({ data, classifier, change, trainFraction, seed }, set) => [
    segments("Graph", data, { football: "Football", karate: "Karate" }, (data) => set({ data })),
    segments("Classifier", classifier, { logistic: "Logistic regression", mlp: "Neural network" }, (classifier) =>
      set({ classifier }),
    ),
    segments("Damage", change, { remove: "Remove edges", add: "Add edges" }, (change) => set({ change })),
    slider("Labels shown", trainFraction, { min: 0.1, max: 0.7, step: 0.1, show: percent }, (trainFraction) =>
      set({ trainFraction }),
    ),
    reseed("Other trials", seed, set),
  ],
  compute: ({ change, trainFraction, ...settings }, signal) =>
    Promise.all([byLabels(settings, signal), byDamage({ ...settings, change, trainFraction }, signal)]),
  view([labelled, damaged], { change, trainFraction }) {
    const floor = Math.min(0.5, ...[labelled, damaged].flat(2).map(({ microF1, spread }) => microF1 - spread));
    return html`<div class="columns">
      ${card("More labels", curves("Share of labels shown", labelled, floor, trainFraction))}
      ${card(`A damaged graph, with ${percent(trainFraction)} of labels`, curves(change === "add" ? "False edges added" : "Edges removed", damaged, floor))}
    </div>`;
  },
});
