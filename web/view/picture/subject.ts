import { Embedding, EmbeddingError, Graph } from "../../index.js";
import { remedy } from "../../model/advice.js";
import { show } from "../../model/errors.js";
import { findName, listNames } from "../../model/graph-attributes.js";

/** Above this many nodes, nodes are drawn as plain dots. */
export const MANY_NODES = 3000;

/** A graph, with what every picture of it needs. */
export interface Subject {
  graph: Graph;
  /** How many edges each row has. A self-loop is one. */
  degrees: Uint32Array;
  /** The rows, best connected first. */
  ranked: Uint32Array;
}

export function subjectOf(graph: Graph): Subject {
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

/** Saved vectors and their graph, if any, over the same rows. A node that only one of them has is kept. */
export function inSameRows(graph: Graph | undefined, embedding: Embedding): { graph: Graph; embedding: Embedding } {
  const { ids: saved, types, dimensions, training } = embedding;
  if (!graph) return { graph: Graph.fromArrays({ sources: [], targets: [], ids: saved, types }), embedding };
  if (graph.ids.length === saved.length && graph.ids.every((id, row) => id === saved[row])) return { graph, embedding };

  const extra = saved.filter((id) => !graph.has(id));
  if (extra.length === saved.length) {
    const examples = `Its ids look like ${show(graph.ids[0])}, and the embedding's like ${show(saved[0])}`;
    throw new EmbeddingError("UNKNOWN_NODE", `No node of the graph has a vector. ${examples}.`);
  }
  const whole = extra.length > 0 ? new Graph({ ...graph, ids: [...graph.ids, ...extra] }) : graph;
  const vectors = new Float32Array(whole.ids.length * dimensions);
  for (const id of saved) vectors.set(embedding.get(id), whole.rowOf(id) * dimensions);
  return { graph: whole, embedding: new Embedding({ ids: whole.ids, vectors, dimensions, training }) };
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
