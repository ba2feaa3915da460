/** Joins a table of nodes to a graph. */
import { addNotes, diagnostic, nestedIn, notesOf, remedy } from "../base/diagnostics.js";
import { IdTable } from "../base/id-table.js";
import { IdIndex } from "../base/ids.js";
import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { AttributeColumns } from "../graph/attributes.js";
import type { GraphData } from "../graph/data.js";
import type { NodeTableOrigin } from "../graph/origin.js";
import { TypedIds } from "../graph/typed-ids.js";

/** The table's nodes come first, in its order, and then the nodes that only the edges name. */
export function* joinNodes(graph: GraphData, table: GraphData): Coroutine<GraphData> {
  const {
    format,
    container,
    delimiter,
    columns,
    unusedColumns,
    rows: count,
    skippedLines,
    type,
  } = table.origin as NodeTableOrigin;
  if (table.ids.length === 0) throw new InputError("the table of nodes has no rows", 0);
  // A column such as movieId says which type its ids are of, so that movie 5 is never user 5.
  const kind = type !== undefined && graph.types?.includes(type) ? type : undefined;
  const [typed, index] = [new TypedIds(graph), new IdIndex(graph.ids, graph.types)];
  const [nodes, types] = [new IdTable(), [] as string[]];
  const rows = new Uint32Array(graph.ids.length);
  yield* inSlices(
    table.ids.length,
    (start, end) => {
      for (let row = start; row < end; row++) {
        const name = table.ids[row];
        const known = !graph.types ? undefined : kind ? typed.find(name, kind) : index.find(name);
        const id = known !== undefined ? graph.ids[known] : kind ? typed.newId(name, kind) : name;
        if (nodes.add(id) !== row) throw new InputError(`the table of nodes names ${show(id)} twice`, 0);
        if (graph.types) types.push(kind ?? typed.typeIn(id) ?? (type === "id" ? undefined : type) ?? "node");
      }
    },
    1 << 12,
  );
  yield* inSlices(rows.length, (start, end) => {
    for (let row = start; row < end; row++) rows[row] = nodes.add(graph.ids[row]);
  });
  const { ids } = nodes;
  const unlisted = ids.length - table.ids.length;
  if (unlisted === rows.length && unlisted > 0) {
    const examples = `its ids look like ${show(table.ids[0])}, and the graph's like ${show(graph.ids[0])}`;
    const sides = kind ? [] : (graph.sides ?? []);
    throw new InputError(`the table of nodes names none of the graph's nodes: ${examples}`, 0).with(
      ...sides.map((side) => remedy(`If it lists nodes of the type ${show(side)}`, { nodeOptions: { type: side } })),
    );
  }
  for (const { problem, remedies } of notesOf(table.origin))
    addNotes(graph.origin, nestedIn("nodeOptions", { problem: `In the table of nodes: ${problem}`, remedies }));
  // A table of movies is not expected to list the users.
  const lacking = graph.ids.filter((_, row) => rows[row] >= table.ids.length && (!kind || graph.types?.[row] === kind));
  if (lacking.length > 0) {
    const problem = `The table of nodes lacks ${lacking.length} of the graph's, such as ${show(lacking.at(-1))}.`;
    addNotes(graph.origin, diagnostic(problem));
  }
  const report = { format, container, delimiter, columns, unusedColumns, rows: count, skippedLines, notes: [] };
  graph.origin.nodeTable = JSON.parse(JSON.stringify(report));

  const { sources, targets } = graph;
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) {
      sources[edge] = rows[sources[edge]];
      targets[edge] = rows[targets[edge]];
    }
  });
  const attributes = new AttributeColumns();
  for (const part of [graph, table]) {
    for (const [name, column] of Object.entries(part.attributes ?? {})) {
      yield* inSlices(column.length, (start, end) => {
        for (let row = start; row < end; row++) attributes.set(part === graph ? rows[row] : row, name, column[row]);
      });
    }
  }
  for (const [row, own] of graph.types?.entries() ?? []) types[rows[row]] = own;
  return { ...graph, ids, types: graph.types && types, attributes: attributes.finish(ids.length) };
}
