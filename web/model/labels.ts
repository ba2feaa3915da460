/** Matches the caller's labels with an embedding's rows. */

import { EmbeddingError, invalidInput } from "../base/errors.js";
import { IdIndex, isId, type NodeId, toId } from "../base/ids.js";
import { show } from "../base/messages.js";
import { isMissing } from "../base/missing.js";
import type { Coroutine } from "../base/scheduler.js";
import { isList } from "../graph/attributes.js";
import type { TypedArray } from "../graph/data.js";
import type { NodeTableOrigin } from "../graph/origin.js";
import { fullId, type Nodes } from "../graph/typed-ids.js";
import type { Embedding } from "./embedding.js";

/** A class label. Labels are compared and returned as strings. */
export type Label = string | number | bigint | boolean;
type NodeLabels = Label | readonly Label[] | TypedArray | ReadonlySet<Label> | null | undefined;
/** Each node's label or labels. A node with none, or with `null`, `NaN` or `""`, is unlabelled. */
export type Labels = ReadonlyMap<NodeId, NodeLabels> | Readonly<Record<string, NodeLabels>>;

/** The result of `readLabels`: each labelled node's labels, and in `origin` how the table was read. */
export type LabelTable = Map<string, string[]> & {
  /** `unlabelled` counts the nodes that have a row, but whose labels are missing. */
  readonly origin: NodeTableOrigin & { unlabelled: number };
};

/** The nodes that a result leaves out. */
export interface LeftOut {
  /** The nodes that were left out because their vectors are all zeros. */
  untrained: string[];
  /** The labelled ids that the embedding does not have. */
  unknown: string[];
}

export interface MatchedLabels extends LeftOut {
  /** The trained rows that have a label, in order. */
  rows: Uint32Array;
  classes: string[];
  /** How many trained nodes have no label, or one that is missing. */
  unlabelled: number;
  /** The classes of each of `rows`, as jobs take them. */
  sets: { classCount: number; multiLabel: boolean; offsets: Uint32Array; classes: Uint32Array };
}

/**
 * The id among `nodes` that a label's id stands for. A table whose ids are of one type, as those of a column `movieId`
 * are, labels only nodes of that type.
 */
function idsAmong({ ids, types }: Nodes, type: string | undefined): (id: string) => string {
  const isTyped = type !== undefined && (types?.includes(type) ?? ids.some((id) => id.startsWith(`${type}:`)));
  if (!types && !isTyped) return (id) => id;
  const index = new IdIndex(ids, types);
  return (id) => {
    const wanted = isTyped ? fullId(id, type) : id;
    return ids[index.find(wanted) ?? -1] ?? wanted;
  };
}

/** Each labelled id's distinct labels, under the id that it has among `nodes`. Errors start with `call`. */
export function* labelsById(call: string, labels: Labels, nodes: Nodes): Coroutine<Map<string, string[]>> {
  if (!(labels instanceof Map) && Object.prototype.toString.call(labels) !== "[object Object]") {
    throw invalidInput(call, `labels must be a Map or object from id to a label or labels, not ${show(labels)}`);
  }
  const byId = new Map<string, string[]>();
  const idOf = idsAmong(nodes, labels instanceof Map ? (labels as LabelTable).origin?.type : undefined);
  let count = 0;
  for (const [key, value] of labels instanceof Map ? labels : Object.entries(labels)) {
    const id = idOf(toId(key, `${call}, labels`));
    const own = byId.get(id) ?? [];
    for (const label of isList(value) || value instanceof Set ? value : [value]) {
      if (isMissing(label)) continue;
      if (isId(label) || typeof label === "boolean") own.push(String(label));
      else throw invalidInput(call, `the label of ${show(id)} must be text or a number, not ${show(label)}`);
    }
    if (own.length > 0) byId.set(id, own.length > 1 ? [...new Set(own)] : own);
    if (++count % 4096 === 0) yield;
  }
  return byId;
}

/** Throws unless the trained, labelled nodes have two classes among them. */
export function* matchLabels(
  call: string,
  nodes: Pick<Embedding, "ids" | "untrained" | "types">,
  labels: Labels,
): Coroutine<MatchedLabels> {
  const byId = yield* labelsById(call, labels, nodes);
  const untrained = nodes.untrained.filter((id) => byId.has(id));
  for (const id of untrained) byId.delete(id);

  const rows: number[] = [];
  const offsets = [0];
  const names: string[] = [];
  for (const [row, id] of nodes.ids.entries()) {
    if (row % 8192 === 0) yield;
    const own = byId.get(id);
    if (!own) continue;
    for (const name of own) names.push(name);
    byId.delete(id);
    rows.push(row);
    offsets.push(names.length);
  }
  const unknown = [...byId.keys()];
  const classes = [...new Set(names)].sort();

  if (rows.length === 0 && untrained.length > 0) {
    throw new EmbeddingError("UNTRAINED_NODE", `${call}: no labelled node is trained. Label nodes that have edges.`);
  }
  if (rows.length === 0 && unknown.length > 0) {
    const examples = `The labels have ids like ${show(unknown[0])}, and the nodes like ${show(nodes.ids[0])}`;
    throw new EmbeddingError("UNKNOWN_NODE", `${call}: no label belongs to a known node. ${examples}.`);
  }
  if (rows.length < 2 || classes.length < 2) {
    const found = classes.length === 1 ? `the only class is ${show(classes[0])}` : `${rows.length} nodes are labelled`;
    throw invalidInput(call, `${found}. Label trained nodes of two classes or more`);
  }

  const numbers = new Map(classes.map((name, number) => [name, number]));
  const sets = {
    classCount: classes.length,
    multiLabel: names.length > rows.length,
    offsets: Uint32Array.from(offsets),
    classes: Uint32Array.from(names, (name) => numbers.get(name)!),
  };
  const unlabelled = nodes.ids.length - rows.length - nodes.untrained.length;
  return { rows: Uint32Array.from(rows), classes, sets, unlabelled, untrained, unknown };
}
