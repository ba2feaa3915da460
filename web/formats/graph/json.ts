/** JSON from d3, networkx, Cytoscape and graphology, maps from nodes to their neighbours, and tables. */

import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { type Coroutine, inSlices } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { type AnyRecord, isRecord } from "../../base/values.js";
import { GraphBuilder } from "../../graph/builder.js";
import { type GraphData, UNNAMED_SIDES } from "../../graph/data.js";
import { badWeight, isWeight } from "../../graph/weights.js";
import { graphFromObject } from "../../interop/from-object.js";
import type { ReadGraphOptions } from "../../options/files.js";
import { Column, namedPairs } from "../../tables/column.js";
import { readRows } from "../../tables/from-rows.js";
import { jsonParser } from "../io/json.js";
import type { Head } from "../io/text.js";
import { graphReader } from "./table-reader.js";

/** The keys under which other libraries keep their nodes and edges. */
const PARTS = ["nodes", "vertices", "edges", "links", "adjacency", "matrix", "elements", "graph"];

const isName = (value: unknown) => typeof value === "string" || Number.isInteger(value);

/** A node's neighbours with their weights, from `[b]`, `[[b, 2]]`, `{ b: 2 }` or `{ b: { weight: 2 } }`. */
function neighborsIn(value: unknown, key: string): [name: unknown, weight?: unknown][] {
  if (isRecord(value)) return Object.entries(value).map(([name, own]) => [name, isRecord(own) ? own[key] : own]);
  return (value as unknown[]).map((item) => (Array.isArray(item) && item.length === 2 ? [item[0], item[1]] : [item]));
}

/** Whether `map` is from nodes to neighbours: its values are all lists of ids, or some keys are also neighbours. */
function isNeighborMap(map: AnyRecord): boolean {
  const keys = Object.keys(map);
  const values = keys.slice(0, 1000).map((key) => map[key]);
  if (keys.every((key) => PARTS.includes(key)) || !values.every((value) => Array.isArray(value) || isRecord(value)))
    return false;
  const names = values.flatMap((value) => neighborsIn(value, "")).map(([name]) => name);
  if (!names.every(isName)) return false;
  if (values.every((value) => Array.isArray(value) && value.every(isName))) return true;
  return !keys.some((key) => PARTS.includes(key)) && names.some((name) => Object.hasOwn(map, String(name)));
}

function* fromNeighborMap(map: AnyRecord, options: ReadGraphOptions): Coroutine<GraphData> {
  const builder = new GraphBuilder(options.bipartite ? UNNAMED_SIDES : undefined, options);
  const keys = Object.keys(map);
  yield* inSlices(keys.length, (start, end) => {
    for (let node = start; node < end; node++) builder.node(keys[node]);
  });
  const addEdges = (start: number, end: number) => {
    for (let node = start; node < end; node++) {
      const value = map[keys[node]];
      const fail = (found: unknown) =>
        new InputError(`the neighbours of ${show(keys[node])} must be ids, not ${show(found)}`, 0);
      if (!Array.isArray(value) && !isRecord(value)) throw fail(value);
      for (const [name, own] of neighborsIn(value, String(options.weight ?? "weight"))) {
        const weight = options.weighted === false ? undefined : own;
        if (!isName(name)) throw fail(name);
        if (weight !== undefined && !isWeight(weight))
          throw badWeight(weight, weight, `beside ${show(keys[node])}, `, 0);
        builder.edge(node, builder.targetIds.add(String(name)), weight);
      }
    }
  };
  yield* inSlices(keys.length, addEdges, 256);
  const graph = yield* builder.build(options.directed ?? false);
  if (options.weight !== undefined && options.weighted !== false && !graph.weights)
    throw new InputError(`no edge has the attribute ${show(options.weight)}`, 0);
  return graph;
}

/** Row objects that no graph library wrote, or pandas' object of columns. */
function rowsIn(value: unknown, options: ReadGraphOptions): Iterable<object> | undefined {
  if (Array.isArray(value)) {
    const own = [options.source ?? "source", "from", "Source", "data"];
    if (value.length === 0 || !value.every(isRecord)) return undefined;
    const hasPositions = [options.source, options.target, options.weight].some((column) => typeof column === "number");
    return hasPositions || !own.some((key) => value.some((row) => key in row)) ? value : undefined;
  }
  const names = isRecord(value) ? Object.keys(value) : [];
  if (names.length < 2 || names.length > 100 || names.some((name) => PARTS.includes(name))) return undefined;
  const named = names.map((name, at) => new Column(at, name, []));
  const hasEnds =
    namedPairs(named).some(({ ambiguity }) => ambiguity < 2) || named.slice(0, 2).every((it) => it.is("noun"));
  if (options.source === undefined && !hasEnds) return undefined;
  const columns = names.map((name) => Object.values(Object((value as AnyRecord)[name])));
  const areAlike = columns.every(
    (column) => column.length === columns[0].length && !column.some((cell) => names.includes(cell as string)),
  );
  if (!areAlike || columns[0].length === 0) return undefined;
  return columns[0].map((_, row) => Object.fromEntries(names.map((name, at) => [name, columns[at][row]])));
}

export function createParser(_head: Head, options: ReadGraphOptions): TextParser<GraphData> {
  return jsonParser((value) => {
    const rows = rowsIn(value, options);
    if (rows) return readRows(rows, { ...options, format: undefined, kind: "graph" }, graphReader, "json");
    return isRecord(value) && isNeighborMap(value) ? fromNeighborMap(value, options) : graphFromObject(value, options);
  });
}
