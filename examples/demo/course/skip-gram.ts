import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { COLORS, chart, key } from "../shared/chart.js";
import { figures, slider } from "../shared/controls.js";
import { plus, type Vector } from "./experiments/common.js";
import { GRAPH, groupOf, nextUpdate, type Update, WINDOW } from "./experiments/skip-gram.js";
import { card, decimal, note, startLab, tuple, whole } from "./lab.js";
import { bare, HALO, Network, toScale } from "./network.js";

const { ids } = GRAPH;
const ORIGIN: Vector = [0, 0];
const KEY = { "From the true pair": COLORS.green, "From a negative": COLORS.red };
const groupColor = (_: unknown, row: number) => [COLORS.blue, COLORS.orange][groupOf(row)];
const termColor = (target: number) => (target ? COLORS.green : COLORS.red);
const contextName = (row: number) => ids[row].toLowerCase();
const factor = (value: number) => (value < 0 ? `(${decimal(value)})` : decimal(value));

const ends = ([x1, y1]: Vector, [x2, y2]: Vector) => ({ x1, y1, x2, y2 });
const arrow = (from: Vector, to: Vector, stroke: string) =>
  Plot.arrow([0], { ...ends(from, to), stroke, strokeWidth: 2, headLength: 6, headAngle: 50 });

/** The node's moves laid end to end, from where it is to where it will be. */
function movesOf({ u, terms }: Update) {
  const stops = [u];
  for (const { uMove } of terms) stops.push(plus(stops.at(-1)!, uMove));
  return { stops, arrows: terms.map(({ target }, index) => arrow(stops[index], stops[index + 1], termColor(target))) };
}

function plane(update: Update) {
  const { u, terms, vectors, contexts } = update;
  const { stops, arrows } = movesOf(update);
  const marks = [
    Plot.ruleX([0], { strokeOpacity: 0.2 }),
    Plot.ruleY([0], { strokeOpacity: 0.2 }),
    Plot.link([0], { ...ends(ORIGIN, u), strokeDasharray: "2 4" }),
    terms.map(({ v, target }) =>
      Plot.link([0], { ...ends(ORIGIN, v), stroke: termColor(target), strokeDasharray: "2 4" }),
    ),
    Plot.dot(contexts, { r: 3, symbol: "square", stroke: "var(--muted)" }),
    Plot.dot(vectors, { r: 4.5, fill: groupColor }),
    Plot.text(contexts, { text: (_, row) => contextName(row), dx: -10, dy: 9, fontSize: 12 }),
    Plot.text(vectors, { ...HALO, text: (_, row) => ids[row], dx: -10, dy: -10 }),
    arrows,
    terms.map(({ v, vMove, target }) => arrow(v, plus(v, vMove), termColor(target))),
  ];
  const all = [ORIGIN, ...vectors, ...contexts, ...stops, ...terms.map(({ v, vMove }) => plus(v, vMove))];
  return chart("The vectors and context vectors in the plane, with an arrow for each move", (width) => ({
    ...toScale(width, all, bare(Math.min(width, 440), marks, 32)),
    axis: true,
  }));
}

function closeUp(update: Update) {
  const { node, u, moved } = update;
  const { stops, arrows } = movesOf(update);
  const marks = [
    Plot.dot([u], { r: 4.5, fill: groupColor(0, node) }),
    Plot.dot([moved], { r: 4.5, stroke: groupColor(0, node) }),
    arrows,
    Plot.text([u], { ...HALO, text: () => `${ids[node]} now`, dy: moved[1] > u[1] ? 15 : -15 }),
    Plot.text([moved], { ...HALO, text: () => `${ids[node]} next`, dy: moved[1] > u[1] ? -15 : 15 }),
  ];
  return chart(`${ids[node]} moves from ${tuple(u)} to ${tuple(moved)}`, (width) =>
    toScale(width, stops, bare(170, marks, 26)),
  );
}

function working({ walk, center, context, node, u, terms, moved }: Update, rate: number) {
  const roleOf = (place: number) =>
    place === center ? "center" : place === context ? "context" : Math.abs(place - center) <= WINDOW ? "window" : "";
  const blocks = terms.map(
    ({
      other,
      v,
      target,
      product,
      belief,
      step,
      loss,
      uMove,
      vMove,
    }) => html`<p class="worked" style="--color: ${termColor(target)}">
      <b>${target ? "True pair" : "Negative"}: ${ids[node]} and ${contextName(other)}, whose v = ${tuple(v)}</b>
      <span>u · v = ${decimal(u[0])} × ${factor(v[0])} + ${factor(u[1])} × ${factor(v[1])} = ${decimal(product)}</span>
      <span>belief = σ(${decimal(product)}) = ${decimal(belief)}, and loss = ${decimal(loss)}</span>
      <span>step = ${rate} × (${target} − ${decimal(belief)}) = ${decimal(step)}</span>
      <span>u moves by step × v = ${tuple(uMove)}</span>
      <span>v moves by step × u = ${tuple(vMove)}</span>
    </p>`,
  );
  return html`<p class="tokens">${walk.map((row, place) => html`<span class=${roleOf(place)}>${ids[row]}</span>`)}</p>
    ${note(`A walk. The frames mark ${ids[node]} and its window, and the green one is this update's true pair.`)}
    <p class="worked"><b>The vector of ${ids[node]} is u = ${tuple(u)}</b></p>
    ${blocks}
    <p class="worked"><b>The new u is u plus its moves = ${tuple(moved)}</b></p>`;
}

const network = new Network(
  GRAPH,
  ids.map((_, row) => [[0, 1, 1, 2, 3, 4, 4, 5][row], [0, 1, -1, 0, 0, 1, -1, 0][row]]),
);
const picture = chart("Two groups of four nodes, joined by one edge", () =>
  bare(120, [
    network.links(),
    network.dots({ r: 11, fill: "var(--surface)", stroke: groupColor, strokeWidth: 3 }),
    network.names(),
  ]),
);

startLab({
  state: { done: 0, negatives: 2, rate: 0.2, seed: 1 },
  controls: ({ done, negatives, rate, seed }, set) => html`
    ${slider("Negatives", negatives, { min: 0, max: 4 }, (negatives) => set({ negatives }))}
    ${slider("Learning rate", rate, { min: 0.05, max: 0.5, step: 0.05 }, (rate) => set({ rate }))}
    <div class="row">
      <button class="primary" @click=${() => set({ done: done + 1 })}>One update</button>
      <button @click=${() => set({ done: done + 1000 })}>1,000 updates</button>
      <button @click=${() => set({ done: 0, seed: seed + 1 })}>Another random start</button>
    </div>`,
  compute: nextUpdate,
  view(update, { done, rate }) {
    const { loss, within, between, falseBelief } = update.progress;
    const progress = figures({
      "Mean loss, last 100": loss.toFixed(2),
      "Cosine within a group": within.toFixed(2),
      "Cosine between groups": between.toFixed(2),
      "Belief in pairs that never occur": falseBelief.toFixed(2),
    });
    const moves = note(
      "Arrows are the next update's moves. Each is parallel to a dotted line: the other vector of its pair.",
    );
    return html`<div class="columns uneven">
      <div class="stack">
        ${card(`Vectors (dots) and context vectors (squares) after ${whole(done)} ${done === 1 ? "update" : "updates"}`, plane(update), key(KEY), moves, progress)}
        ${card("The graph", picture)}
      </div>
      <div class="stack">
        ${card(`Update ${whole(done + 1)}, worked out`, working(update, rate))}
        ${card(`The moves of ${ids[update.node]}, enlarged`, closeUp(update))}
      </div>
    </div>`;
  },
});
