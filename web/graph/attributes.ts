/** Node attributes, and the ids and types that are taken from them. */

import { addNotes, diagnostic, remedy } from "../base/diagnostics.js";
import { IdTable } from "../base/id-table.js";
import { InputError, overLimit } from "../base/input-error.js";
import { LIMITS } from "../base/limits.js";
import { listNames, show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { AttributeOptions } from "../options/graph.js";
import { type Attributes, type AttributeValue, type GraphData, type TypedArray, UNNAMED_SIDES } from "./data.js";
import { fullId } from "./typed-ids.js";

const TYPE_NAMES = ["type", "node_type", "nodetype", "bipartite"];

const isScalar = (value: unknown) => ["string", "number", "boolean", "bigint"].includes(typeof value);

/** A bigint becomes a number if that loses nothing, and otherwise text. */
function scalarOf(value: unknown) {
  if (typeof value !== "bigint") return value as string | number | boolean;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** Whether an attribute's value has several items: an array or a typed array. */
export function isList(value: unknown): value is readonly (string | number | boolean)[] | TypedArray {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A copy of a scalar, a list of scalars or a typed array. */
function attributeOf(value: unknown): AttributeValue | undefined {
  if (!isList(value)) return isScalar(value) ? scalarOf(value) : undefined;
  if (Array.isArray(value)) return value.every(isScalar) ? value.map(scalarOf) : undefined;
  // A Buffer's own `slice` makes no copy.
  return typeof value[0] === "bigint" ? Array.from(value, scalarOf) : Uint8Array.prototype.slice.call(value);
}

/** Gathers attributes one node at a time. Values that are not scalars, lists of them or typed arrays are left out. */
export class AttributeColumns {
  readonly #columns = new Map<string, (AttributeValue | undefined)[]>();

  /** Makes the column, even if no node gets a value. */
  declare(name: string): void {
    if (!this.#columns.has(name)) this.#columns.set(name, []);
  }

  set(row: number, name: string, value: unknown): void {
    const copy = attributeOf(value);
    if (copy === undefined) return;
    this.declare(name);
    this.#checkSize(row);
    this.#columns.get(name)![row] = copy;
  }

  finish(nodeCount: number): Attributes {
    this.#checkSize(nodeCount);
    for (const column of this.#columns.values()) column.length = nodeCount;
    return Object.fromEntries(this.#columns);
  }

  #checkSize(nodeCount: number): void {
    if (this.#columns.size * nodeCount <= LIMITS.attributeValues) return;
    throw overLimit("the number of node attributes times the number of nodes", LIMITS.attributeValues);
  }
}

/** The one of `names` that is `wanted`, in any case. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
}

/** The column as text, or the reason why it cannot be used. */
function* textColumn(graph: GraphData, name: string, isDistinct: boolean): Coroutine<string[] | string> {
  const column = graph.attributes![name];
  const [texts, seen] = [[] as string[], new IdTable()];
  let problem: string | undefined;
  yield* inSlices(graph.ids.length, (start, end) => {
    for (let row = start; row < end && !problem; row++) {
      const text = String(column[row] ?? "");
      if (text === "") problem = `the node ${show(graph.ids[row])} has no ${show(name)}`;
      else if (isDistinct && seen.add(text) !== row) problem = `two nodes have the ${show(name)} ${show(text)}`;
      texts.push(text);
    }
  });
  return problem ?? texts;
}

/** The attribute that `option` names, which must be usable, or else the first usable one of `usual`. */
function* chooseColumn(graph: GraphData, option: string | undefined, usual: readonly string[], isDistinct: boolean) {
  const names = Object.keys(graph.attributes ?? {});
  for (const wanted of option === undefined ? usual : [option]) {
    const name = findName(names, wanted);
    const missing = `there is no node attribute ${show(wanted)}. The attributes are: ${listNames(names)}`;
    const texts = name === undefined ? missing : yield* textColumn(graph, name, isDistinct);
    if (typeof texts !== "string") return { name: name!, texts };
    if (option !== undefined) throw new InputError(texts, 0, "INVALID_OPTION");
  }
}

/** Takes the ids from `idAttribute`, or else from the first of `usual` that every node has a distinct value of. */
export function* withIds(graph: GraphData, options: AttributeOptions, usual: readonly string[]): Coroutine<GraphData> {
  const { idAttribute } = options;
  const chosen = idAttribute === "id" ? undefined : yield* chooseColumn(graph, idAttribute, usual, true);
  if (!chosen || chosen.texts.every((text, row) => text === graph.ids[row])) return graph;
  if (idAttribute === undefined) {
    const undo = remedy("To keep the original ids", { idAttribute: "id" });
    addNotes(graph.origin, diagnostic(`Each node's ${show(chosen.name)} is its id.`, undo));
  }
  return { ...graph, ids: chosen.texts, attributes: { id: graph.ids, ...graph.attributes } };
}

/** Takes the types from `typeAttribute`, or else from an attribute with a usual name that every node has. */
function* assignTypes(graph: GraphData, { typeAttribute, bipartite }: AttributeOptions): Coroutine<GraphData> {
  const usual = graph.types ? [] : TYPE_NAMES;
  const chosen = yield* chooseColumn(graph, typeAttribute, usual, false);
  if (chosen) return { ...graph, types: chosen.texts, sides: undefined };
  if (!bipartite || graph.types) return graph;

  const types = new Array<string>(graph.ids.length).fill("source");
  for (const target of graph.targets) types[target] = "target";
  const both = graph.sources.find((source) => types[source] === "target");
  if (both === undefined) return { ...graph, types, sides: UNNAMED_SIDES };
  const problem = `the node ${show(graph.ids[both])} is both a source and a target, so its side is unknown`;
  throw new InputError(problem, 0).with(remedy("To name the attribute that tells", { typeAttribute: null }));
}

/** With `prefixIds`, every id starts with its node's type. */
export function withPrefixes(graph: GraphData, { prefixIds }: AttributeOptions): GraphData {
  const { ids, types } = graph;
  return prefixIds && types ? { ...graph, ids: ids.map((id, row) => fullId(id, types[row])) } : graph;
}

/** Gives the nodes their types and their final ids. */
export function* withTypes(graph: GraphData, options: AttributeOptions): Coroutine<GraphData> {
  return withPrefixes(yield* assignTypes(graph, options), options);
}
