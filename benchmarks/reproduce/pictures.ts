/** The node2vec paper's pictures. */
import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { evaluateClustering, evaluateRobustness, node2vec, project } from "node2vec-wasm";
import { lesMiserables } from "node2vec-wasm/datasets";
import { graphIn, labelsIn } from "../support/graphs.js";
import { RESULTS } from "../support/page.js";
import type { Report } from "../support/report.js";
import type { Section, Settings } from "../support/section.js";

function draw(report: Report, name: string, title: string, options: Plot.PlotOptions): void {
  const { document } = parseHTML("<html></html>");
  const svg = Plot.plot({ ...options, document });
  svg.querySelector("style")!.replaceWith(Object.assign(document.createElement("title"), { textContent: title }));
  svg.setAttribute("style", "background: white; color: black; font-size: 12px");
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  writeFileSync(`${RESULTS}/${name}.svg`, `${svg.outerHTML.replace(/(\.\d\d)\d{4,}/g, "$1")}\n`);
  report.paragraph(`![${title}](${name}.svg)`);
}

async function changeEdges(report: Report, { data }: Settings): Promise<void> {
  const [graph, labels] = [await graphIn(data, "blogcatalog"), await labelsIn(data, "blogcatalog")];
  const fractions = [0, 0.2, 0.4, 0.6];
  const row = report.table("Share of edges", ...fractions.map(String));
  const curves = [];
  for (const [change, name] of [
    ["remove", "removed"],
    ["add", "added"],
  ] as const) {
    const { points } = await evaluateRobustness(graph, labels, { change, fractions, p: 0.25, q: 0.25 });
    row(name, ...points.map(({ macroF1 }) => macroF1.toFixed(3)));
    curves.push(...points.map((point) => ({ ...point, name })));
  }
  const curve = { x: "fraction", y: "macroF1", z: "name" };
  draw(report, "robustness", "Macro-F1 as edges are removed or added", {
    height: 320,
    marginTop: 30,
    marginRight: 70,
    marginBottom: 40,
    x: { label: "Share of edges changed", tickFormat: "%", ticks: fractions },
    y: { label: "Macro-F1", domain: [0, 0.3], grid: true },
    marks: [
      Plot.lineY(curves, { ...curve, stroke: "name", marker: "circle" }),
      Plot.text(curves, Plot.selectLast({ ...curve, text: "name", fill: "name", textAnchor: "start", dx: 8 })),
    ],
  });
}

export const robustness: Section = {
  title: "Missing and false edges",
  method:
    "Macro-F1 from `evaluateRobustness` on blogcatalog, with p = q = 0.25, as in the node2vec paper's study of perturbations.",
  run: changeEdges,
};

async function clusterCharacters(report: Report): Promise<void> {
  const graph = lesMiserables;
  const ends = [...graph.sources, ...graph.targets];
  const degrees = graph.ids.map((_, row) => ends.filter((end) => end === row).length);
  const roles = new Map(
    graph.ids.map((id, row) => [id, degrees[row] <= 2 ? "rim" : degrees[row] > 10 ? "hub" : "middle"]),
  );
  const { coordinates } = await project(await node2vec(graph), { method: "umap", minDistance: 1, neighbors: 20 });
  const at = (row: number) => ({ x: coordinates[2 * row], y: coordinates[2 * row + 1] });

  const row = report.table("q", "Clusters", "Modularity", "NMI with roles by degree");
  const nodes = [];
  for (const [q, k, drawn] of [
    [0.5, 6, true],
    [0.5, 3, false],
    [2, 3, true],
  ] as const) {
    const embedding = await node2vec(graph, { dimensions: 16, q });
    const { assignments, modularity, nmi } = await evaluateClustering(embedding, roles, { k, graph });
    row(String(q), String(k), modularity!.toFixed(3), nmi.toFixed(3));
    const panel = `q = ${q}, ${k} clusters`;
    if (drawn) nodes.push(...degrees.map((degree, i) => ({ ...at(i), degree, panel, group: assignments[i] })));
  }
  const edges = Array.from(graph.sources, (source, edge) => [at(source), at(graph.targets[edge])]);
  draw(report, "les-miserables", "Two clusterings of the characters of Les Misérables", {
    width: 900,
    height: 460,
    inset: 16,
    marginTop: 30,
    x: { axis: null },
    y: { axis: null },
    color: { type: "categorical" },
    fx: { label: null },
    r: { range: [0, 12] },
    marks: [
      Plot.line(
        edges.flatMap(([from, to]) => [from, to, { x: Number.NaN, y: Number.NaN }]),
        { x: "x", y: "y", stroke: "#bbb", strokeWidth: 0.6 },
      ),
      Plot.dot(nodes, { x: "x", y: "y", r: "degree", fill: "group", stroke: "white", fx: "panel" }),
    ],
  });
}

export const lesMiserablesClusters: Section = {
  title: "Les Misérables",
  method: `The node2vec paper clusters 16-dimensional vectors by k-means, and shows communities at q = 0.5 and structural roles at q = 2. We get communities at both: high modularity marks communities. As a rough measure of roles, characters are classed by degree: up to 2, 3 to 10, and more.

Both panels use one UMAP layout, and a dot's area is its degree.`,
  run: clusterCharacters,
};
