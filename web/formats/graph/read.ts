/** Reads a graph in any format of the registry. */
import { rethrowWithin } from "../../model/errors.js";
import { Fault } from "../../model/fault.js";
import { Graph } from "../../model/graph.js";
import { withIds } from "../../model/graph-attributes.js";
import type { GraphData } from "../../model/graph-builder.js";
import { noWeights } from "../../model/graph-records.js";
import { pace } from "../../model/steps.js";
import { EdgeReader } from "../../model/table/edges.js";
import { completed } from "../../model/table/from-rows.js";
import { nodesReader } from "../../model/table/nodes.js";
import type { Plan } from "../../model/table/plan.js";
import type { RowReader } from "../../model/table/read.js";
import type { GraphFormat, ReadGraphOptions } from "../../options/files.js";
import { Content } from "../io/open.js";
import { type Source, withSource } from "../io/source.js";
import type { Head } from "../io/text.js";
import { documentOf, formatOf } from "../registry.js";
import { readTable } from "../table/read.js";
import { adjacencyReader } from "./adjacency-list.js";
import { matrixReader } from "./matrix-table.js";

export function graphReader(plan: Plan): RowReader<GraphData> {
  if (plan.layout === "edgelist") return new EdgeReader(plan);
  return (plan.layout === "nodes" ? nodesReader : plan.layout === "matrix" ? matrixReader : adjacencyReader)(plan);
}

async function readData(source: Source, options: ReadGraphOptions): Promise<GraphData> {
  let format: GraphFormat | undefined;
  const documentParser = async (head: Head) => {
    if (head.isWhole && head.text.trim() === "") throw new Fault("it is empty", 0);
    format = options.format ?? formatOf(head);
    return (await documentOf(format)?.parser())?.createParser(head, options);
  };
  const graph = await readTable(source, { ...options, kind: "graph" }, graphReader, documentParser);
  graph.origin = { format, ...graph.origin };
  if (options.weighted && !graph.weights && graph.sources.length > 0) throw noWeights();
  const names = options.idAttribute === undefined && documentOf(format)?.names;
  return names ? pace(withIds(graph, options, names), options.signal) : graph;
}

/** The table of nodes shares the options that describe the writer of both files. */
function readNodes(
  call: string,
  { nodes, nodeOptions, signal, encoding, comments, decimal, missing }: ReadGraphOptions,
) {
  const options = { signal, encoding, comments, decimal, missing, ...nodeOptions, kind: "nodes" } as const;
  return withSource(
    call,
    nodes,
    { signal },
    (source) => readTable(source, options, nodesReader),
    "The table of nodes",
  ).catch(rethrowWithin("nodeOptions"));
}

/** `textEncoding` is that of `input` alone, where it differs from that of the table of nodes. */
export function readGraph(
  call: string,
  input: unknown,
  options: ReadGraphOptions,
  textEncoding?: string,
): Promise<Graph> {
  return withSource(call, input, options, async (source) => {
    const graph = await readData(source, { ...options, encoding: textEncoding ?? options.encoding });
    const nodes = options.nodes === undefined ? undefined : await readNodes(call, options);
    return new Graph(await pace(completed(graph, nodes, options), options.signal));
  });
}

export const parseGraph = (text: string, options: ReadGraphOptions) =>
  readGraph("parseGraph", new Content(text), options, "utf-8");
