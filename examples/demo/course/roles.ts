import type * as Plot from "@observablehq/plot";
import { html } from "lit-html";
import { chart, PALETTE } from "../shared/chart.js";
import { figures, slider } from "../shared/controls.js";
import { clustered, GRAPH } from "./experiments/roles.js";
import { card, note, reseed, startLab } from "./lab.js";
import { bare, HALO, Network } from "./network.js";

const network = new Network(GRAPH);
const radius = (id: string) => 2.5 + Math.sqrt(GRAPH.degree(id));
const withDegree = (id: string) => `${id}\u00a0(${GRAPH.degree(id)})`;

type ClusteredRun = Awaited<ReturnType<typeof clustered>>;

function runCard(
  title: string,
  { embedding, assignments, communities, roles }: ClusteredRun,
  picked: string,
  pick: (id: string) => void,
) {
  const nearest = embedding.mostSimilar(picked, { k: 5 }).map(({ id }) => id);
  const clickable: Plot.RenderFunction = (rows, scales, values, dimensions, context, next) => {
    const dots = next!(rows, scales, values, dimensions, context)!;
    dots.style.cursor = "pointer";
    for (const [place, row] of rows.entries())
      dots.children[place].addEventListener("click", () => pick(GRAPH.ids[row]));
    return dots;
  };
  const ring = { fill: "none", stroke: "var(--ink)", r: (id: string) => radius(id) + 2, pointerEvents: "none" };
  const picture = chart(`${title}: the graph, coloured by cluster`, (width) =>
    bare(
      Math.min(width, 400),
      [
        network.links(undefined, { strokeOpacity: 0.4 }),
        network.dots({ r: radius, fill: (_, row) => PALETTE[assignments[row]], title: withDegree, render: clickable }),
        network.dots({ ...ring, strokeWidth: 1.5 }, nearest),
        network.dots({ ...ring, strokeWidth: 3 }, [picked]),
        network.names({ ...HALO, dy: -radius(picked) - 26, pointerEvents: "none" }, [picked]),
      ],
      24,
    ),
  );
  return card(
    title,
    figures({ "Follows communities": communities.toFixed(2), "Follows roles": roles.toFixed(2) }),
    picture,
    note(`Most like ${withDegree(picked)}: ${nearest.map(withDegree).join(", ")}.`),
  );
}

startLab({
  state: { power: 1, windowSize: 10, k: 6, picked: "Valjean", seed: 1 },
  controls: ({ power, windowSize, k, picked, seed }, set) => html`
    ${slider("Second picture's q", power, { min: 0, max: 5, show: (power) => String(2 ** power) }, (power) => set({ power }))}
    ${slider("node2vec's window", windowSize, { min: 1, max: 10 }, (windowSize) => set({ windowSize }))}
    ${slider("Clusters", k, { min: 2, max: PALETTE.length }, (k) => set({ k }))}
    <label class="field"><span>Character</span>
      <select autocomplete="off" @change=${(event: Event) => set({ picked: (event.target as HTMLSelectElement).value })}>
        ${[...GRAPH.ids].sort().map((id) => html`<option .selected=${id === picked}>${id}</option>`)}
      </select>
    </label>
    ${reseed("Another random start", seed, set)}`,
  compute: ({ power, windowSize, k, seed }, signal) =>
    Promise.all([
      ...[0.5, 2 ** power].map((q) => clustered({ q, windowSize, seed }, k, signal)),
      clustered({ method: "struc2vec", seed }, k, signal),
    ]),
  view(runs, { power, picked }, set) {
    const titles = ["node2vec, q = 0.5", `node2vec, q = ${2 ** power}`, "struc2vec"];
    return html`<div class="columns">${runs.map((run, index) => runCard(titles[index], run, picked, (picked) => set({ picked })))}</div>`;
  },
});
