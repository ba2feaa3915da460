import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { karate } from "node2vec-wasm/datasets";
import { COLORS, chart, key } from "../shared/chart.js";
import { slider } from "../shared/controls.js";
import { GRID, gridWalks, KINDS, nextSteps } from "./experiments/walks.js";
import { card, note, startLab } from "./lab.js";
import { bare, Network, toScale } from "./network.js";

const club = new Network(karate);
const grid = new Network(GRID.graph, GRID.points);
const START = ["14", "3"];
const KIND_COLORS = { back: COLORS.orange, near: COLORS.green, out: COLORS.blue };
const KEY = { "Back: 1/p": KIND_COLORS.back, "Stay near: 1": KIND_COLORS.near, "Move out: 1/q": KIND_COLORS.out };
const POWERS = { min: -3, max: 3, show: (power: number) => (power < 0 ? `1/${2 ** -power}` : String(2 ** power)) };

type Next = Awaited<ReturnType<typeof nextSteps>>;

async function gridCard(name: string, p: number, q: number, signal: AbortSignal) {
  const title = `${name}: p = ${POWERS.show(p)}, q = ${POWERS.show(q)}`;
  const { shown, reach } = await gridWalks({ p: 2 ** p, q: 2 ** q }, signal);
  const marks = [
    grid.links(undefined, { strokeOpacity: 0.3 }),
    shown.map((walk) => Plot.line(walk, { stroke: COLORS.blue, strokeOpacity: 0.35, strokeWidth: 2.5 })),
    Plot.dot([[0, 0]], { r: 5, fill: COLORS.orange }),
  ];
  const picture = chart(`Walks on a grid. ${title}`, (width) =>
    toScale(width, grid.points, bare(0.87 * width, marks, 4)),
  );
  return card(
    title,
    picture,
    note(`After 12 steps, a walk is on average ${reach.toFixed(1)} edge lengths from its start.`),
  );
}

function randomStep({ steps }: Next): string {
  let left = Math.random();
  for (const { id, probability } of steps) {
    left -= probability;
    if (left < 0) return id;
  }
  return steps[0].id;
}

function walker({ previous, current, steps }: Next) {
  const colors = new Map(steps.map(({ id, kind }) => [id, KIND_COLORS[kind]]));
  return chart(`The walker is at ${current}, and came from ${previous}`, (width) =>
    bare(Math.max(320, 0.66 * width), [
      club.links(),
      steps.map(({ id, probability }) =>
        club.links([[current, id]], { stroke: colors.get(id), strokeOpacity: 1, strokeWidth: 1 + 14 * probability }),
      ),
      club.dots({
        r: (id) => (id === current ? 14 : 10),
        fill: (id) => (id === current ? "var(--ink)" : "var(--surface)"),
        stroke: (id) => colors.get(id) ?? COLORS.faint,
        strokeWidth: (id) => (colors.has(id) ? 3 : 1),
      }),
      club.names({ fill: (id) => (id === current ? "var(--surface)" : "var(--ink)") }),
    ]),
  );
}

/** Chances are written as fractions. Rounded percentages would not add up, and would show a rare step as impossible. */
function chances({ steps, total }: Next) {
  const fraction = ({ weight }: { weight: number }) => `${weight} / ${total}`;
  const terms = KINDS.map((kind) => steps.filter((step) => step.kind === kind))
    .filter(({ length }) => length > 0)
    .map((alike) => `${alike.length} × ${alike[0].weight}`);
  const bars = chart(`Next step. ${steps.map((step) => `${step.id}: ${fraction(step)}`).join(", ")}`, () => ({
    height: Math.min(360, 20 + 34 * steps.length),
    marginLeft: 26,
    marginRight: 90,
    x: { axis: null, domain: [0, Math.max(0.25, ...steps.map(({ probability }) => probability))] },
    y: { label: null, tickSize: 0, type: "band", domain: steps.map(({ id }) => id) },
    color: { domain: KINDS, range: Object.values(KIND_COLORS) },
    marks: [
      Plot.barX(steps, { x: "probability", y: "id", fill: "kind", rx: 3 }),
      Plot.text(steps, { x: "probability", y: "id", text: fraction, dx: 6, textAnchor: "start", fill: "var(--ink)" }),
    ],
  }));
  return [key(KEY), bars, note(`The weights add up to ${terms.join(" + ")} = ${total}.`)];
}

startLab({
  state: { p: 0, q: -1, path: START },
  controls: ({ p, q }, set) => [
    slider("Return p", p, POWERS, (p) => set({ p })),
    slider("In-out q", q, POWERS, (q) => set({ q })),
  ],
  compute: ({ p, q, path }, signal) =>
    Promise.all([
      nextSteps(path, { p: 2 ** p, q: 2 ** q }, signal),
      gridCard("Breadth", -2, 2, signal),
      gridCard("Yours", p, q, signal),
      gridCard("Depth", 2, -2, signal),
    ]),
  view([next, ...grids], { path }, set) {
    const buttons = html`<div class="row">
      <button class="primary" @click=${() => set({ path: [...path, randomStep(next)] })}>Take a step</button>
      <button @click=${() => set({ path: START })}>Start over</button>
    </div>`;
    const recentSteps = html`<p class="tokens">${path.slice(-14).map((id) => html`<span>${id}</span>`)}</p>`;
    return html`<div class="columns uneven">
        ${card("The walker", buttons, walker(next), recentSteps)}
        ${card(`The next step from ${next.current}, having come from ${next.previous}`, chances(next))}
      </div>
      <div class="columns">${grids}</div>`;
  },
});
