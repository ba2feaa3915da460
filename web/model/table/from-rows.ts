/** A graph from a program's rows, and the steps that follow the reading of any graph. */
import type { FromRowsOptions, Rows } from "../../options/files.js";
import { isIterable } from "../../options/schema.js";
import { addNotes, advice, remedy } from "../advice.js";
import { rethrowWithin, show } from "../errors.js";
import { Fault } from "../fault.js";
import { withIds, withTypes } from "../graph-attributes.js";
import type { GraphData } from "../graph-builder.js";
import type { Steps } from "../steps.js";
import { EdgeReader } from "./edges.js";
import { joinNodes } from "./join.js";
import { nodesReader } from "./nodes.js";
import type { PlanOptions } from "./plan.js";
import type { ReaderFor } from "./read.js";
import { Records } from "./records.js";

interface ArrowTable {
  numRows: number;
  schema: { fields: { name: string; type: { scale?: number } }[] };
  getChildAt(index: number): Iterable<unknown>;
}

const isArrow = (rows: object): rows is ArrowTable => "getChildAt" in rows && "schema" in rows;

/** Arrow's columns iterate many times faster than its rows. Its decimals are whole numbers, with the scale kept apart. */
function* arrowRows(table: ArrowTable): Generator<unknown[]> {
  const scales = table.schema.fields.map(({ type }) => type.scale);
  const columns = scales.map((_, at) => table.getChildAt(at)[Symbol.iterator]());
  const scaled = (value: unknown, scale?: number) => (scale && value !== null ? Number(`${value}e${-scale}`) : value);
  for (let row = 0; row < table.numRows; row++) yield columns.map((it, at) => scaled(it.next().value, scales[at]));
}

export function* readRows<T>(rows: Rows, options: PlanOptions, readerFor: ReaderFor<T>, container = "rows"): Steps<T> {
  if (!isIterable(rows)) {
    const hint = (rows as unknown) instanceof Promise ? ". Await it first" : "";
    throw new Fault(`expected a list of row objects or an Arrow table, not ${show(rows)}${hint}`, 0);
  }
  const names = isArrow(rows) ? rows.schema.fields.map(({ name }) => name) : undefined;
  const records = new Records(container, options, readerFor, names);
  let line = 0;
  for (const row of isArrow(rows) ? arrowRows(rows) : rows) {
    records.add(row, ++line);
    if (line % 2048 === 0) yield;
  }
  return yield* records.finish();
}

/** Joins the table of `nodes`, and gives the nodes their ids and types. */
export function* completed(
  graph: GraphData,
  nodes: GraphData | undefined,
  options: Omit<FromRowsOptions, "nodes">,
): Steps<GraphData> {
  if (graph.origin.format === "nodes") {
    const beside = remedy("To add it to a graph's edges", { nodes: null });
    addNotes(graph.origin, advice("This is a table of nodes, with no edges.", beside));
  }
  const joined = nodes ? yield* joinNodes(graph, nodes) : graph;
  return yield* withTypes(yield* withIds(joined, options, []), options);
}

export function* graphFromRows(rows: Rows, { nodes, ...options }: FromRowsOptions): Steps<GraphData> {
  const placed = (error: unknown, name: string) =>
    error instanceof Fault ? error.in(name, error.code === "PARSE_ERROR" ? "INVALID_GRAPH" : error.code) : error;
  let table: GraphData | undefined;
  try {
    table = nodes && (yield* readRows(nodes, { ...options.nodeOptions, kind: "nodes" }, nodesReader));
  } catch (error) {
    rethrowWithin("nodeOptions")(placed(error, "Graph.fromRows, nodes"));
  }
  try {
    const graph = yield* readRows(
      rows,
      { ...options, kind: "graph", format: "edgelist" },
      (plan) => new EdgeReader(plan),
    );
    return yield* completed(graph, table, options);
  } catch (error) {
    throw placed(error, "Graph.fromRows");
  }
}
