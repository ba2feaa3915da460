import type { GraphData } from "../../graph/data.js";
import { EdgeReader } from "../../tables/edges.js";
import { nodesReader } from "../../tables/nodes.js";
import type { TablePlan } from "../../tables/plan.js";
import type { RowReader } from "../../tables/read.js";
import { adjacencyReader } from "./adjacency-list.js";
import { matrixReader } from "./matrix-table.js";

/** The reader for whichever kind of graph the plan found in a table. */
export function graphReader(plan: TablePlan): RowReader<GraphData> {
  if (plan.layout === "edgelist") return new EdgeReader(plan);
  return (plan.layout === "nodes" ? nodesReader : plan.layout === "matrix" ? matrixReader : adjacencyReader)(plan);
}
