import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { karate } from "node2vec-wasm/datasets";
import { COLORS, chart, key, PALETTE } from "../shared/chart.js";
import { figures, percent, segments, slider } from "../shared/controls.js";
import { afterRounds, NEIGHBORHOODS, spreadOf, topicOf, withFeatures } from "./experiments/averaging.js";
import { centroid, onOwnSide, type Vector } from "./experiments/common.js";
import { card, note, reseed, startLab, tuple } from "./lab.js";
import { bare, HALO, Network, toScale } from "./network.js";

const MAX_ROUNDS = 30;
const SIDES = { "Mr Hi's side": COLORS.blue, "The officer's side": COLORS.orange };
/** The member whose average is worked out. */
const EXAMPLE = "17";
const neighborhood = NEIGHBORHOODS[karate.rowOf(EXAMPLE)];
const averageOf = (points: Vector[]) => centroid(neighborhood.map((row) => points[row]));

function plane(points: Vector[]) {
  const network = new Network(karate, points);
  const named = neighborhood.map((row) => karate.ids[row]);
  const [[x1, y1], [x2, y2]] = [network.at(EXAMPLE), averageOf(points)];
  const marks = [
    network.links(undefined, { strokeOpacity: 0.45 }),
    network.dots({ r: 5.5, fill: (id) => (karate.labels.get(id) === "Officer" ? COLORS.orange : COLORS.blue) }),
    Plot.arrow([0], { x1, y1, x2, y2, stroke: "var(--ink)", strokeWidth: 2 }),
    network.names({ ...HALO, dy: -13 }, named),
  ];
  // The start always fits, so that shrinking shows.
  const room: Vector[] = [[-1, -1], [1, 1], ...points];
  return chart("The members' vectors in the plane, joined by their friendships", (width) => ({
    ...toScale(width, room, bare(Math.min(width, 440), marks, 32)),
    axis: true,
  }));
}

function working(points: Vector[], whiten: boolean) {
  const lines = neighborhood.map((row) => html`<span>Member ${karate.ids[row]} is at ${tuple(points[row])}</span>`);
  return html`${note(`Member ${EXAMPLE} has two friends.`)}
    <p class="worked">${lines}<b>Their mean is ${tuple(averageOf(points))}</b></p>
    ${note(`The arrow leads there. All members move at once${whiten ? ", and then the points are whitened" : ""}.`)}`;
}

startLab({
  state: { rounds: 0, whiten: false, seed: 1 },
  controls: ({ rounds, whiten, seed }, set) => html`
    ${slider("Rounds", rounds, { min: 0, max: MAX_ROUNDS }, (rounds) => set({ rounds }))}
    ${segments("In each round", whiten ? "whiten" : "plain", { plain: "Average", whiten: "Average, then whiten" }, (way) => set({ whiten: way === "whiten" }))}
    <div class="row">
      <button class="primary" ?disabled=${rounds === MAX_ROUNDS} @click=${() => set({ rounds: rounds + 1 })}>Next round</button>
      ${reseed("Another random start", seed, set)}
    </div>`,
  compute: async (state) => afterRounds(state),
  view(points, { rounds, whiten }) {
    const progress = figures({
      "Typical distance from the middle": spreadOf(points).toFixed(3),
      "Members nearer to the middle of their own side": `${onOwnSide(points)} of ${points.length}`,
    });
    return html`<div class="columns uneven">
      ${card(`The vectors after ${rounds} ${rounds === 1 ? "round" : "rounds"}`, plane(points), key(SIDES))}
      <div class="stack">${card(`Round ${rounds + 1}, for one member`, working(points, whiten))} ${card("So far", progress)}</div>
    </div>`;
  },
});

function topicsCard(title: string, { points, microF1 }: { points: Vector[]; microF1: number }, more = {}) {
  const dots = Plot.dot(points, { r: 2.5, fill: (_, row) => PALETTE[topicOf(row)], fillOpacity: 0.8 });
  const picture = chart(`${title}: the papers' vectors, coloured by topic`, (width) =>
    toScale(width, points, bare(230, [dots], 6)),
  );
  return card(title, figures({ "Topics guessed right": percent(microF1), ...more }), picture);
}

startLab({
  id: "features",
  state: { onTopic: 0.7, noise: 0.75, seed: 1 },
  controls: ({ onTopic, noise, seed }, set) => [
    slider("Citations within a topic", onTopic, { min: 0.35, max: 0.95, step: 0.05, show: percent }, (onTopic) =>
      set({ onTopic }),
    ),
    slider("Noise in the features", noise, { min: 0.25, max: 2, step: 0.25 }, (noise) => set({ noise })),
    reseed("Other papers", seed, set),
  ],
  compute: withFeatures,
  view: ({ features, edges, both, smoothing }) => html`<div class="columns">
    ${topicsCard("Features alone", features)} ${topicsCard("Edges alone", edges)}
    ${topicsCard("Both", both, { "Taken from neighbours": percent(smoothing) })}
  </div>`,
});
