/** The picture of a graph. It depends only on the graph and, for a part, on the nodes that it is around. */

import { counted } from "../base/messages.js";
import { runAsync } from "../base/scheduler.js";
import { Graph, type RunOptions } from "../index.js";
import { isotropicPoints, normalized, type Points } from "./geometry.js";
import { edgesAmong, rowsAround } from "./neighborhood.js";
import { placeByCommunities, placeByForces } from "./placement.js";
import type { RankedGraph } from "./ranked-graph.js";
import type { Drawing } from "./scene.js";

const WHOLE_NODES = 5000;
const DRAWN_EDGES = { whole: 12_000, part: 2500 };
const FORCES = { nodes: 400, edges: 1000 };

export interface GraphLayout extends Drawing {
  caption: string;
}

export const isDrawnWhole = ({ ids }: Pick<Graph, "ids">) => ids.length <= WHOLE_NODES;

/** What an embedding's picture is turned to resemble. */
export function guideOf(graph: Graph, layout: GraphLayout | undefined): Points {
  return layout && isDrawnWhole(graph) ? layout.points : isotropicPoints(graph.ids.length);
}

/** A whole graph or, of a large one, the part around `seeds`: by default, around the best connected node. */
export async function layOut(
  rankedGraph: RankedGraph,
  seeds: readonly number[],
  run: RunOptions,
): Promise<GraphLayout> {
  const { graph, ranked } = rankedGraph;
  const isWhole = isDrawnWhole(graph);
  const rows = isWhole
    ? [...graph.ids.keys()]
    : await runAsync(rowsAround(rankedGraph, seeds.length > 0 ? seeds : [ranked[0]]), run.signal);
  const among = await runAsync(edgesAmong(rankedGraph, rows), run.signal);
  const count = among.sources.length;
  const undirected = Graph.fromArrays({ ...among, ids: rows });
  const placed =
    rows.length <= FORCES.nodes && count <= FORCES.edges
      ? await runAsync(placeByForces(undirected), run.signal)
      : await placeByCommunities(undirected, run);
  const points = new Float32Array(2 * graph.ids.length).fill(Number.NaN);
  for (const [place, row] of rows.entries()) points.set(placed.subarray(2 * place, 2 * place + 2), 2 * row);

  const everyNth = (stride: number) =>
    new Uint32Array(2 * Math.ceil(count / stride)).map(
      (_, at) => rows[(at % 2 ? among.targets : among.sources)[stride * (at >> 1)]],
    );
  const edges = everyNth(Math.ceil(count / DRAWN_EDGES[isWhole ? "whole" : "part"]) || 1);
  const share = (part: number, whole: number, noun: string) =>
    `${part < whole ? `${part.toLocaleString("en")} of ` : ""}${counted(whole, noun)}`;
  const caption = `${share(rows.length, graph.ids.length, "node")} · ${share(edges.length / 2, graph.sources.length, "edge")}`;
  return { points: normalized(points), edges, allEdges: everyNth(1), caption };
}
