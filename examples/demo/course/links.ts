import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { COLORS, chart, key } from "../shared/chart.js";
import { percent, segments, slider } from "../shared/controls.js";
import { GRAPHS, hitsOf, type LinkSettings, type Operator, rankings, type Scorer } from "./experiments/links.js";
import { card, note, reseed, startLab, whole } from "./lab.js";
import { bare, Network, type Pair, pairsOf } from "./network.js";

const DATA = { football: "Football", lesMiserables: "Les Misérables", towns: "Towns" };
const OPERATORS = { hadamard: "Hadamard", average: "Average", l1: "L1", l2: "L2" };
const FORMULAS = { hadamard: "u × v", average: "(u + v) / 2", l1: "|u − v|", l2: "(u − v)²" };
const SCORERS: Record<Scorer, string> = {
  ...OPERATORS,
  commonNeighbors: "Common neighbours",
  degreeProduct: "Degree product",
  linkModel: "Link model",
};
const networks: Partial<Record<LinkSettings["data"], Network>> = {};

type Result = Awaited<ReturnType<typeof rankings>>;

function guessesCard(network: Network, { train, scorers }: Result, operator: Operator) {
  const guesses = (right: boolean) =>
    scorers[operator].topTen
      .filter(({ isRight }) => isRight === right)
      .map(({ source, target }): Pair => [source, target]);
  const marks = [
    network.links(pairsOf(train), { strokeOpacity: 0.35 }),
    network.dots({ r: train.ids.length > 200 ? 2.5 : 4, fill: "var(--muted)", title: (id) => id }),
    network.links(guesses(false), {
      stroke: COLORS.orange,
      strokeOpacity: 1,
      strokeWidth: 3,
      strokeDasharray: "3 3",
      strokeLinecap: "butt",
    }),
    network.links(guesses(true), { stroke: COLORS.blue, strokeOpacity: 1, strokeWidth: 3.5 }),
  ];
  const title = `${OPERATORS[operator]}'s top ten: ${hitsOf(scorers[operator])} right`;
  const legend = key({
    "A hidden edge": COLORS.blue,
    "A wrong pair (dashed)": COLORS.orange,
    "Training edge": COLORS.faint,
  });
  return card(
    title,
    chart(title, (width) => bare(0.85 * width, marks, 8)),
    legend,
  );
}

function scoresCard({ scorers, testEdges, wrongPairs }: Result, operator: Operator) {
  const rows = (Object.keys(SCORERS) as Scorer[]).map((name) => {
    const pips = scorers[name].topTen.map(({ isRight }) => html`<i class=${isRight ? "right" : ""}></i>`);
    return html`<tr aria-current=${name === operator}>
      <th scope="row">${SCORERS[name]}</th><td>${scorers[name].auc.toFixed(2)}</td><td>${pips}<b class="count">${hitsOf(scorers[name])}</b></td>
    </tr>`;
  });
  const { auc, wrongAbove } = scorers[operator];
  return card(
    "Each scorer's list, judged twice",
    html`<table class="scorers"><thead><tr><th>Scorer</th><th>AUC</th><th>Right in the top ten</th></tr></thead><tbody>${rows}</tbody></table>`,
    note(
      `A list holds ${whole(testEdges.length)} hidden edges and ${whole(wrongPairs)} wrong pairs. ${OPERATORS[operator]}'s AUC of ${auc.toFixed(2)} leaves ${whole(wrongAbove)} wrong pairs above the average hidden edge.`,
    ),
  );
}

function operatorCard({ embedding, testEdges: [[a, b]] }: Result, operator: Operator) {
  const rows = {
    u: embedding.get(a),
    v: embedding.get(b),
    [FORMULAS[operator]]: embedding.edgeVector(a, b, { operator }),
  };
  const cells = Object.entries(rows).flatMap(([row, values]) =>
    Array.from(values, (value, column) => ({ row, column, value })),
  );
  const picture = chart(`The vectors of ${a} and ${b}, and their ${OPERATORS[operator]} edge vector`, () => ({
    height: 96,
    margin: 0,
    marginLeft: 66,
    x: { axis: null },
    y: { domain: Object.keys(rows), label: null, tickSize: 0 },
    color: { type: "identity" },
    opacity: { domain: [0, 1], range: [0.06, 1], clamp: true },
    marks: [
      Plot.cell(cells, {
        x: "column",
        y: "row",
        rx: 2,
        fill: ({ value }) => (value < 0 ? COLORS.orange : COLORS.blue),
        fillOpacity: ({ value }) => Math.abs(value),
      }),
    ],
  }));
  return card(`One pair: ${a} and ${b}`, picture, note("Sixteen numbers each. Blue is positive and orange negative."));
}

const state: LinkSettings & { operator: Operator } = {
  data: "football",
  operator: "hadamard",
  testFraction: 0.2,
  seed: 1,
};

startLab({
  state,
  controls: ({ data, operator, testFraction, seed }, set) => [
    segments("Graph", data, DATA, (data) => set({ data })),
    segments("Edge operator", operator, OPERATORS, (operator) => set({ operator })),
    slider("Edges hidden", testFraction, { min: 0.1, max: 0.6, step: 0.1, show: percent }, (testFraction) =>
      set({ testFraction }),
    ),
    reseed("Hide other edges", seed, set),
  ],
  compute: ({ data, testFraction, seed }, signal) => rankings({ data, testFraction, seed }, signal),
  view(result, { data, operator }) {
    networks[data] ??= new Network(GRAPHS[data]);
    return html`<div class="columns uneven">
      ${guessesCard(networks[data], result, operator)}
      <div class="stack">${scoresCard(result, operator)} ${operatorCard(result, operator)}</div>
    </div>`;
  },
});
