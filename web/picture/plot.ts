/** A whole plot, made without a DOM. */

import { runSync } from "../base/scheduler.js";
import { inSameRows } from "../model/alignment.js";
import type { Embedding } from "../model/embedding.js";
import type { Graph } from "../model/graph.js";
import type { Labels } from "../model/labels.js";
import type { RunOptions } from "../options/run.js";
import type { DisplayOptions } from "../options/view.js";
import { chooseColor, classesByName, clusterClasses, coloringOf } from "./coloring.js";
import { type Panel, svgFigure } from "./figure.js";
import { guideOf, isDrawnWhole, layOut } from "./layout.js";
import { chooseProjection, projectToPlane } from "./projection.js";
import { nameAttribute, namesOf, rankByDegree } from "./ranked-graph.js";
import { THEMES } from "./theme.js";

export interface Plot {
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

export async function svgPlot({ labels, display, ...plot }: Plot, run: RunOptions): Promise<string> {
  const { graph, embedding } = runSync(inSameRows("plot", plot.graph, plot.embedding));
  const { classes, colorBy } = checkDisplay(graph, labels, display);
  const rankedGraph = rankByDegree(graph);
  const panels: Panel[] = [];
  const isShown = display.panes !== "embedding";
  const layout =
    graph.sources.length > 0 && (isShown || isDrawnWhole(graph)) ? await layOut(rankedGraph, [], run) : undefined;
  if (layout && isShown) panels.push({ title: "Graph", caption: layout.caption, drawing: layout, viewport: VIEWPORT });
  if (display.panes !== "graph" || panels.length === 0) {
    const { points, caption } = await projectToPlane(
      embedding,
      display.projection ?? chooseProjection(embedding),
      guideOf(graph, layout),
      run,
    );
    panels.push({ title: "Embedding", caption, drawing: { points }, viewport: VIEWPORT });
  }
  const chosen = colorBy === "cluster" ? await clusterClasses(embedding, display.clusters, run) : classes.get(colorBy);
  const [coloring, names] = [coloringOf(graph, chosen), namesOf(graph, display.nameBy)];
  return svgFigure({ ...rankedGraph, names, coloring, theme: THEMES[display.theme ?? "light"], marked: [] }, panels);
}
