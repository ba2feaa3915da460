/** A graph from a program's rows, and the steps that follow the reading of any graph. */
import type { FromRowsOptions, Rows } from "../../options/files.js";
import { isIterable } from "../../options/schema.js";
import { addNotes, advice, remedy, within } from "../advice.js";
import { EmbeddingError, show } from "../errors.js";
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

/** An Arrow table is read through its own iterator. Its schema names the columns even if it has no rows. */
export function* readRows<T>(rows: Rows, options: PlanOptions, readerFor: ReaderFor<T>, container = "rows"): Steps<T> {
  if (!isIterable(rows)) {
    const hint = (rows as unknown) instanceof Promise ? ". Await it first" : "";
    throw new Fault(`expected a list of row objects or an Arrow table, not ${show(rows)}${hint}`, 0);
  }
  const fields = (rows as { schema?: { fields?: { name: string }[] } }).schema?.fields;
  const records = new Records(
    container,
    options,
    readerFor,
    fields?.map(({ name }) => name),
  );
  let line = 0;
  for (const row of rows) {
    records.add(row, ++line);
    if (line % 2048 === 0) yield;
  }
  return yield* records.finish();
}

/** An error from the table of nodes, whose remedies belong in `nodeOptions`. */
export function ofNodeTable(error: unknown): unknown {
  if (!(error instanceof EmbeddingError) || error.remedies.length === 0) return error;
  return new EmbeddingError(error.code, error.problem, { remedies: within("nodeOptions", error).remedies });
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
    throw ofNodeTable(placed(error, "Graph.fromRows, nodes"));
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
