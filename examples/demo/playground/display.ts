import type { Graph } from "node2vec-wasm";
import type { Data } from "./data.js";
import type { State } from "./state.js";

const known = new WeakMap<Graph, string[]>();

/** The node attributes that hold text, mostly different for each node, and so could be names. */
export function nameChoices(graph: Graph | undefined): string[] {
  if (!graph) return [];
  const areNames = (column: readonly unknown[]) => {
    const sample = column.filter((value) => value !== undefined).slice(0, 1000);
    return typeof sample[0] === "string" && new Set(sample).size > sample.length / 2;
  };
  if (!known.has(graph))
    known.set(
      graph,
      Object.keys(graph.attributes).filter((name) => areNames(graph.attributes[name])),
    );
  return known.get(graph)!;
}

/** The display options that suit the data. A missing attribute gives way to the default: for names, title or name. */
export function displayFor({ colorBy, nameBy, ...rest }: State["display"], { graph, labels }: Data): State["display"] {
  const [attributes, names] = [Object.keys(graph?.attributes ?? {}), nameChoices(graph)];
  const colors = [...attributes, "cluster", "none", labels && "label", graph?.types && "type"];
  return {
    ...rest,
    colorBy: colors.includes(colorBy) ? colorBy : undefined,
    nameBy: [...names, "id"].includes(nameBy!) ? nameBy : names.find((name) => /^(title|name)$/i.test(name)),
  };
}
