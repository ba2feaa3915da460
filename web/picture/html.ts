/** A plot as one HTML file, which needs no other. */

import { runSync } from "../base/scheduler.js";
import { exportEmbedding } from "../index.js";
import { inSameRows } from "../model/alignment.js";
import type { Graph } from "../model/graph.js";
import { labelsById } from "../model/labels.js";
import type { GraphArrays } from "../options/graph.js";
import { kebabOf } from "../options/text.js";
import { escapeMarkup, tag } from "./painter.js";
import { checkDisplay, type Plot } from "./plot.js";

/** What the page hands to its `<graph-embedding>`. */
export interface PageData {
  graph: GraphArrays;
  sides: Graph["sides"];
  attributes: Graph["attributes"];
  labels?: [string, string[]][];
  /** An n2v file, in base64. */
  embedding: string;
}

/**
 * `script` is view/page.ts, bundled. The page holds only the node attributes that it can colour or name by, since it is
 * made to be passed on.
 */
export async function htmlPlot({ labels, display, ...plot }: Plot, title: string, script: string): Promise<string> {
  const { graph, embedding } = runSync(inSameRows("plot", plot.graph, plot.embedding));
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
    labels: labels && [...runSync(labelsById("plot", labels, graph))].filter(([id]) => graph.has(id)),
    embedding: Buffer.from(await (await exportEmbedding(embedding, { format: "n2v" })).arrayBuffer()).toString(
      "base64",
    ),
  };
  const settings = Object.entries(display).map(([option, value]) => [kebabOf(option), value]);

  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="${display.theme ?? "light dark"}">
<link rel="icon" href="data:,">
<title>${escapeMarkup(title)}</title>
<style>body { margin: 0; padding: 12px } @media (min-width: 900px) { graph-embedding { height: calc(100vh - 24px) } }</style>
<main>${tag("graph-embedding", Object.fromEntries(settings))}</main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</html>
`;
}
