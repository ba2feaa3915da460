/** Which nodes share a colour. */

import { remedy } from "../base/diagnostics.js";
import { listNames, show } from "../base/messages.js";
import { isMissing } from "../base/missing.js";
import { runSync } from "../base/scheduler.js";
import { cluster, type Embedding, EmbeddingError, type Graph, type Labels, type RunOptions } from "../index.js";
import { labelsById } from "../model/labels.js";
import { labelNameAmong } from "../tables/names.js";
import { MANY_NODES } from "./ranked-graph.js";
import { COLOR_COUNT, type Theme } from "./theme.js";

/** Once the colours run out they repeat on another shape, given by its number of corners. */
const SHAPES = [0, 4, 3];
const MAX_CLASSES = 200;

export interface Group {
  name: string;
  count: number;
  /** Its place in the palette. The group of all remaining nodes has none. */
  style?: number;
}

export interface Coloring {
  groups: Group[];
  /** Each row's index in `groups`. */
  groupOf: Uint8Array;
  classes?: Classes;
}

/** Each row's class, its list of classes, or nothing. */
export type Classes = readonly unknown[];

export function styleOf({ style }: Group, { palette, other }: Theme): { color: string; corners: number } {
  if (style === undefined) return { color: other, corners: 0 };
  return { color: palette[style % COLOR_COUNT], corners: SHAPES[Math.floor(style / COLOR_COUNT)] };
}

/**
 * The largest classes get a style each. A large graph is drawn in dots, so it has fewer styles. Without classes,
 * all nodes have one colour, which needs no legend.
 */
export function coloringOf({ ids }: Graph, given?: Classes): Coloring {
  if (!given) return { groups: [{ name: "", count: ids.length, style: 0 }], groupOf: new Uint8Array(ids.length) };
  const classes = ids.map((_, row) => classOf(given[row]));
  const counts = new Map<string, number>();
  for (const name of classes) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts.keys()]
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, COLOR_COUNT * (classes.length > MANY_NODES ? 1 : SHAPES.length))
    .sort(new Intl.Collator("en", { numeric: true }).compare);

  const groups: Group[] = names.map((name, style) => ({ name, count: counts.get(name)!, style }));
  const rest = groups.reduce((left, { count }) => left - count, classes.length);
  if (rest > 0) groups.push({ name: counts.size > names.length ? "Other" : "None", count: rest });
  const places = new Map<string | undefined, number>(names.map((name, place) => [name, place]));
  return { groups, groupOf: Uint8Array.from(classes, (name) => places.get(name) ?? names.length), classes: given };
}

/** All of a row's classes, whether or not they have a colour. */
export function describeClass({ classes }: Coloring, row: number): string | undefined {
  if (classOf(classes?.[row]) === undefined) return undefined;
  const own = [classes![row]].flat();
  const text = own.join(", ");
  return /^\d+(, \d+)*$/.test(text) ? `${own.length > 1 ? "Classes" : "Class"} ${text}` : text;
}

/** A node with several values is coloured by its first. A typed array is a vector, and no class. */
function classOf(value: unknown): string | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  return ArrayBuffer.isView(value) || isMissing(first) ? undefined : String(first);
}

/** The ways to colour `graph` without training, by name. `wanted` is offered even if it has very many values. */
export function classesByName(graph: Graph, labels: Labels | undefined, wanted?: string): Map<string, Classes> {
  const all = new Map<string, Classes>();
  if (labels) {
    const byId = runSync(labelsById("labels", labels, graph));
    all.set(
      "label",
      graph.ids.map((id) => byId.get(id)),
    );
    if (!all.get("label")!.some(Boolean)) {
      const examples = `Their ids look like ${show([...byId.keys()][0])}, and the graph's like ${show(graph.ids[0])}`;
      throw new EmbeddingError("UNKNOWN_NODE", `The labels name no node of the graph. ${examples}.`);
    }
  }
  if (graph.types) all.set("type", graph.types);
  for (const [name, values] of Object.entries(graph.attributes)) {
    const { size } = new Set(values.map(classOf));
    const isClass = size > 1 && size <= Math.min(MAX_CLASSES, Math.max(2, 0.7 * graph.ids.length));
    if (!all.has(name) && (isClass || name === wanted)) all.set(name, values);
  }
  return all;
}

/** What to colour by: "cluster", "none" or a key of `classes`. */
export function chooseColor(classes: Map<string, Classes>, wanted: string | undefined): string {
  const names = [...classes.keys()];
  if (wanted === undefined) {
    // "label" holds any labels that were given, which outrank every attribute. "cluster" always means k-means.
    return classes.has("label") ? "label" : (labelNameAmong(names.filter((name) => name !== "cluster")) ?? "cluster");
  }
  const choices = [...names, "cluster", "none"];
  if (choices.includes(wanted)) return wanted;
  throw new EmbeddingError(
    "INVALID_OPTION",
    `There is no ${show(wanted)} to colour by. Choose from ${listNames(choices)}.`,
    { remedies: [remedy("To use the usual colours", { colorBy: chooseColor(classes, undefined) })] },
  );
}

/** k-means clusters, as many as `k` or as fit best. A large graph gets one for each colour, which is quicker. */
export async function clusterClasses(embedding: Embedding, k: number | undefined, run: RunOptions): Promise<Classes> {
  const trained = embedding.ids.length - embedding.untrained.length;
  if (trained === 0) return embedding.ids.map(() => undefined);
  const search =
    trained > MANY_NODES
      ? { k: k ?? COLOR_COUNT, restarts: 1 }
      : { k: k && Math.min(k, trained), maxK: 2 * COLOR_COUNT, restarts: 5 };
  const { assignments } = await cluster(embedding, { ...run, ...search, metric: "cosine" });
  return Array.from(assignments, (group) => (group < 0 ? undefined : `Cluster ${group + 1}`));
}
