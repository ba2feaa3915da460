/** A graph from a program's rows, and the steps that follow the reading of any graph. */

import { addNotes, diagnostic, remedy } from "../base/diagnostics.js";
import { rethrowNestedIn } from "../base/errors.js";
import { asGraphError, InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import type { Coroutine } from "../base/scheduler.js";
import { isIterable } from "../base/values.js";
import { withIds, withTypes } from "../graph/attributes.js";
import type { GraphData } from "../graph/data.js";
import type { FromRowsOptions, Rows } from "../options/files.js";
import { EdgeReader } from "./edges.js";
import { joinNodes } from "./join.js";
import { nodesReader } from "./nodes.js";
import type { PlanOptions } from "./plan.js";
import type { ReaderFor } from "./read.js";
import { RecordReader } from "./records.js";

interface ArrowTable {
  numRows: number;
  schema: { fields: { name: string; type: { scale?: number } }[] };
  getChildAt(index: number): Iterable<unknown>;
}

const isArrow = (rows: object): rows is ArrowTable => "getChildAt" in rows && "schema" in rows;

/** Arrow's columns iterate many times faster than its rows. Its decimals are integers with a separate scale. */
function* arrowRows(table: ArrowTable): Generator<unknown[]> {
  const scales = table.schema.fields.map(({ type }) => type.scale);
  const columns = scales.map((_, at) => table.getChildAt(at)[Symbol.iterator]());
  const scaled = (value: unknown, scale?: number) => (scale && value !== null ? Number(`${value}e${-scale}`) : value);
  for (let row = 0; row < table.numRows; row++) yield columns.map((it, at) => scaled(it.next().value, scales[at]));
}

export function* readRows<T>(
  rows: Rows,
  options: PlanOptions,
  readerFor: ReaderFor<T>,
  container = "rows",
): Coroutine<T> {
  if (!isIterable(rows)) {
    const hint = (rows as unknown) instanceof Promise ? ". Await it first" : "";
    throw new InputError(`expected a list of row objects or an Arrow table, not ${show(rows)}${hint}`, 0);
  }
  const names = isArrow(rows) ? rows.schema.fields.map(({ name }) => name) : undefined;
  const records = new RecordReader(container, options, readerFor, names);
  let line = 0;
  for (const row of isArrow(rows) ? arrowRows(rows) : rows) {
    records.add(row, ++line);
    if (line % 2048 === 0) yield;
  }
  return yield* records.finish();
}

/** Joins the table of `nodes`, and gives the nodes their ids and types. */
export function* finalizeGraph(
  graph: GraphData,
  nodes: GraphData | undefined,
  options: Omit<FromRowsOptions, "nodes">,
): Coroutine<GraphData> {
  if (graph.origin.format === "nodes") {
    const beside = remedy("To add it to a graph's edges", { nodes: null });
    addNotes(graph.origin, diagnostic("This is a table of nodes, with no edges.", beside));
  }
  const joined = nodes ? yield* joinNodes(graph, nodes) : graph;
  return yield* withTypes(yield* withIds(joined, options, []), options);
}

export function* graphFromRows(rows: Rows, { nodes, ...options }: FromRowsOptions): Coroutine<GraphData> {
  let table: GraphData | undefined;
  try {
    table = nodes && (yield* readRows(nodes, { ...options.nodeOptions, kind: "nodes" }, nodesReader));
  } catch (error) {
    rethrowNestedIn("nodeOptions")(asGraphError("Graph.fromRows, nodes", error));
  }
  try {
    const graph = yield* readRows(
      rows,
      { ...options, kind: "graph", format: "edgelist" },
      (plan) => new EdgeReader(plan),
    );
    return yield* finalizeGraph(graph, table, options);
  } catch (error) {
    throw asGraphError("Graph.fromRows", error);
  }
}
