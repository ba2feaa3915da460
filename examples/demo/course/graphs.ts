import * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { COLORS, chart, key } from "../shared/chart.js";
import { segments, slider } from "../shared/controls.js";
import { distance } from "./experiments/common.js";
import { type CollectionSettings, NEAREST, rankedGraphs, SIZE } from "./experiments/graphs.js";
import { card, note, reseed, startLab } from "./lab.js";
import { bare, HALO, Network, toScale } from "./network.js";

const FAMILIES: Record<string, string> = { Tree: COLORS.green, Ring: COLORS.blue, Band: COLORS.orange };
const ODD = { Wheel: "Wheel", Star: "Star", Clique: "Clique" };
const POOLINGS = { sum: "Sum", mean: "Mean", "virtual-node": "Virtual node" };
const colorOf = (kind: string) => FAMILIES[kind] ?? "var(--ink)";

type Items = Awaited<ReturnType<typeof rankedGraphs>>;

function map(items: Items) {
  const points = items.map(({ point }) => point);
  const [oddest, ...others] = points;
  const nearest = others.sort((a, b) => distance(a, oddest) - distance(b, oddest)).slice(0, NEAREST);
  const marks = [
    nearest.map((point) => Plot.line([oddest, point], { strokeWidth: 1, strokeDasharray: "3 3" })),
    Plot.dot(points, {
      r: items.map(({ graph }) => 1.6 * Math.sqrt(graph.ids.length)),
      fill: items.map(({ kind }) => colorOf(kind)),
      fillOpacity: 0.8,
      stroke: "var(--surface)",
      title: items.map(({ kind }, place) => `${place + 1}. ${kind}`),
    }),
    Plot.text(points.slice(0, 3), { ...HALO, text: (_, place) => place + 1, dy: -15 }),
  ];
  return chart("Each graph as a point, coloured by its family", (width) =>
    toScale(width, points, bare(Math.min(width, 420), marks, 26)),
  );
}

function gallery(items: Items) {
  const entries = items.map(({ kind, graph, score }, place) => {
    const network = new Network(graph);
    const marks = [network.links(), network.dots({ r: 2.4, fill: colorOf(kind), stroke: "none" })];
    return html`<li>${chart(kind, () => bare(62, marks, 5))}<b>${place + 1}</b> · ${score.toFixed(2)}</li>`;
  });
  return html`<ol class="gallery">${entries}</ol>`;
}

const state: CollectionSettings = { pooling: "sum", odd: "Wheel", spread: 0, seed: 1 };

startLab({
  state,
  controls: ({ pooling, odd, spread, seed }, set) => [
    segments("Pooling", pooling, POOLINGS, (pooling) => set({ pooling })),
    segments("The odd one", odd, ODD, (odd) => set({ odd })),
    slider("Nodes", spread, { min: 0, max: 10, step: 2, show: (spread) => `${SIZE} ± ${spread}` }, (spread) =>
      set({ spread }),
    ),
    reseed("Other graphs", seed, set),
  ],
  compute: rankedGraphs,
  view(items, { odd }) {
    const rank = items.findIndex(({ kind }) => kind === odd) + 1;
    const legend = key({ ...FAMILIES, [odd]: colorOf(odd) });
    const lines = note(
      "Larger dots have more nodes, and equal graphs share a spot. Dashed lines join the oddest graph to its three nearest.",
    );
    return html`<div class="columns">
      ${card("The map of the graphs", map(items), legend, lines)}
      ${card(`Oddest first: the ${odd.toLowerCase()} is number ${rank} of ${items.length}`, gallery(items))}
    </div>`;
  },
});
