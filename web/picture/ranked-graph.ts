import { remedy } from "../base/diagnostics.js";
import { listNames, show } from "../base/messages.js";
import { findName } from "../graph/attributes.js";
import { EmbeddingError, type Graph } from "../index.js";

/** Above this many nodes, nodes are drawn as plain dots. */
export const MANY_NODES = 3000;

/** A graph, with what every picture of it needs. */
export interface RankedGraph {
  graph: Graph;
  /** How many edges each row has. A self-loop is one. */
  degrees: Uint32Array;
  /** The rows, best connected first. */
  ranked: Uint32Array;
}

export function rankByDegree(graph: Graph): RankedGraph {
  const degrees = new Uint32Array(graph.ids.length);
  const { sources, targets } = graph;
  for (let edge = 0; edge < sources.length; edge++) {
    degrees[sources[edge]]++;
    if (targets[edge] !== sources[edge]) degrees[targets[edge]]++;
  }
  const ranked = degrees.map((_, row) => row).sort((a, b) => degrees[b] - degrees[a] || a - b);
  return { graph, degrees, ranked };
}

/** The node attribute that `nameBy` means, or undefined for the ids. */
export function nameAttribute({ attributes }: Graph, nameBy: string | undefined): string | undefined {
  const names = Object.keys(attributes);
  const found = nameBy && findName(names, nameBy);
  if (found || !nameBy || nameBy === "id") return found || undefined;
  const others = names.length > 0 ? `Choose from ${listNames(names)}` : "The graph has none: add a table of nodes";
  throw new EmbeddingError(
    "INVALID_OPTION",
    `There is no node attribute ${show(nameBy)} to name nodes by. ${others}.`,
    {
      remedies: [remedy("To show the ids", { nameBy: "id" })],
    },
  );
}

/** What each row is called. A node without the attribute keeps its id. */
export function namesOf(graph: Graph, nameBy: string | undefined): readonly string[] {
  const name = nameAttribute(graph, nameBy);
  return name ? graph.ids.map((id, row) => String(graph.attributes[name][row] ?? "") || id) : graph.ids;
}
