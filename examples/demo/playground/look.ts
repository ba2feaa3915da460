import type { Graph } from "node2vec-wasm";
import type { Data } from "./data.js";
import type { State } from "./state.js";

/** The node attributes that hold text, and so could be names. */
export function nameChoices(graph: Graph | undefined): string[] {
  const isText = (column: readonly unknown[]) => typeof column.find((value) => value !== undefined) === "string";
  return Object.entries(graph?.attributes ?? {}).flatMap(([name, column]) => (isText(column) ? name : []));
}

/** The look that the data allows. A choice that it lacks gives way to the default, which for names is a title or name. */
export function lookFor({ colorBy, nameBy, ...rest }: State["look"], { graph, labels }: Data): State["look"] {
  const [attributes, names] = [Object.keys(graph?.attributes ?? {}), nameChoices(graph)];
  const colors = [...attributes, "cluster", "none", labels && "label", graph?.types && "type"];
  return {
    ...rest,
    colorBy: colors.includes(colorBy) ? colorBy : undefined,
    nameBy: [...names, "id"].includes(nameBy!) ? nameBy : names.find((name) => /^(title|name)$/i.test(name)),
  };
}
