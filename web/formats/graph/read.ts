/** Reads a graph in any format of the registry. */
import { rethrowNestedIn } from "../../base/errors.js";
import { InputError } from "../../base/input-error.js";
import { runAsync } from "../../base/scheduler.js";
import { withIds } from "../../graph/attributes.js";
import type { GraphData } from "../../graph/data.js";
import { noWeights } from "../../graph/weights.js";
import { Graph } from "../../model/graph.js";
import type { GraphFormat, ReadGraphOptions } from "../../options/files.js";
import { finalizeGraph } from "../../tables/from-rows.js";
import { nodesReader } from "../../tables/nodes.js";
import { TextInput } from "../io/open.js";
import { type Source, withSource } from "../io/source.js";
import type { Head } from "../io/text.js";
import { readTable } from "../table/read.js";
import { documentOf, formatOf } from "./registry.js";
import { graphReader } from "./table-reader.js";

async function readData(source: Source, options: ReadGraphOptions): Promise<GraphData> {
  let format: GraphFormat | undefined;
  const documentParser = async (head: Head) => {
    if (head.isWhole && head.text.trim() === "") throw new InputError("it is empty", 0);
    format = options.format ?? formatOf(head);
    return (await documentOf(format)?.parser())?.createParser(head, options);
  };
  const graph = await readTable(source, { ...options, kind: "graph" }, graphReader, documentParser);
  graph.origin = { format, ...graph.origin };
  if (options.weighted && !graph.weights && graph.sources.length > 0) throw noWeights();
  const names = options.idAttribute === undefined && documentOf(format)?.names;
  return names ? runAsync(withIds(graph, options, names), options.signal) : graph;
}

/** The graph's encoding, decimal mark and the like also apply to its table of nodes. */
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
  ).catch(rethrowNestedIn("nodeOptions"));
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
    return new Graph(await runAsync(finalizeGraph(graph, nodes, options), options.signal));
  });
}

export const parseGraph = (text: string, options: ReadGraphOptions) =>
  readGraph("parseGraph", new TextInput(text), options, "utf-8");
