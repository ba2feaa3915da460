/** The two kinds of file that `node2vec plot` writes. */
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Embedding, exportEmbedding, type Graph, type Labels, type RunOptions } from "../index.js";
import { labelsById } from "../model/labels.js";
import { finish } from "../model/steps.js";
import { kebabOf } from "../options/text.js";
import type { DisplayOptions } from "../options/view.js";
import type { PageData } from "../view/page.js";
import { chooseColor, classesByName, clusterClasses, coloringOf } from "../view/picture/coloring.js";
import { type Panel, svgFigure } from "../view/picture/figure.js";
import { guideOf, isDrawnWhole, layOut } from "../view/picture/layout.js";
import { escapeMarkup, tag } from "../view/picture/pen.js";
import { chooseProjection, projected } from "../view/picture/projection.js";
import { inSameRows, nameAttribute, namesOf, subjectOf } from "../view/picture/subject.js";
import { THEMES } from "../view/picture/theme.js";

interface Plot {
  name: string;
  graph: Graph | undefined;
  embedding: Embedding;
  labels: Labels | undefined;
  display: DisplayOptions;
}

const VIEWPORT = { width: 600, height: 540, zoom: { k: 1, x: 0, y: 0 } };

/** Throws if the nodes cannot be coloured or named as asked. */
export function checkDisplay(graph: Graph, labels: Labels | undefined, { colorBy, nameBy }: DisplayOptions) {
  const classes = classesByName(graph, labels, colorBy);
  return { classes, colorBy: chooseColor(classes, colorBy), nameBy: nameAttribute(graph, nameBy) };
}

export async function svgFile({ labels, display, ...plot }: Plot, run: RunOptions): Promise<string> {
  const { graph, embedding } = inSameRows(plot.graph, plot.embedding);
  const { classes, colorBy } = checkDisplay(graph, labels, display);
  const subject = subjectOf(graph);
  const panels: Panel[] = [];
  const isShown = display.panes !== "embedding";
  const layout =
    graph.sources.length > 0 && (isShown || isDrawnWhole(graph)) ? await layOut(subject, [], run) : undefined;
  if (layout && isShown) panels.push({ title: "Graph", caption: layout.caption, drawing: layout, viewport: VIEWPORT });
  if (display.panes !== "graph" || panels.length === 0) {
    const { points, caption } = await projected(
      embedding,
      display.projection ?? chooseProjection(embedding),
      guideOf(graph, layout),
      run,
    );
    panels.push({ title: "Embedding", caption, drawing: { points }, viewport: VIEWPORT });
  }
  const chosen = colorBy === "cluster" ? await clusterClasses(embedding, display.clusters, run) : classes.get(colorBy);
  const [coloring, names] = [coloringOf(graph, chosen), namesOf(graph, display.nameBy)];
  return svgFigure({ ...subject, names, coloring, theme: THEMES[display.theme ?? "light"], marked: [] }, panels);
}

/** The page holds only the node attributes that it can colour or name by, since it is made to be passed on. */
export async function htmlFile({ name, labels, display, ...plot }: Plot): Promise<string> {
  const { graph, embedding } = inSameRows(plot.graph, plot.embedding);
  const { classes, nameBy } = checkDisplay(graph, labels, display);
  const { ids, sources, targets, weights, types, sides, directed, attributes } = graph;
  const data: PageData = {
    graph: {
      ids,
      sources: [...sources],
      targets: [...targets],
      weights: weights && [...weights],
      directed,
      types: types && ids.map((_, row) => types[row] ?? ""),
    },
    sides,
    attributes: Object.fromEntries(Object.entries(attributes).filter(([name]) => classes.has(name) || name === nameBy)),
    labels: labels && [...finish(labelsById("plot", labels, graph))].filter(([id]) => graph.has(id)),
    embedding: Buffer.from(await (await exportEmbedding(embedding, { format: "n2v" })).arrayBuffer()).toString(
      "base64",
    ),
  };
  const settings = Object.entries(display).map(([option, value]) => [kebabOf(option), value]);
  const title = escapeMarkup(basename(name));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="${display.theme ?? "light dark"}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>body { margin: 0; padding: 12px } @media (min-width: 900px) { graph-embedding { height: calc(100vh - 24px) } }</style>
<main>${tag("graph-embedding", Object.fromEntries(settings))}</main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${await readFile(join(__dirname, "plot-page.js"), "utf8")}</script>
</html>
`;
}
