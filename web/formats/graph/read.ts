/** Recognises a graph's format by its content, and loads the parser for it. */
import { Fault } from "../../model/fault.js";
import { Graph } from "../../model/graph.js";
import { withIds, withTypes } from "../../model/graph-attributes.js";
import type { GraphData } from "../../model/graph-builder.js";
import { NO_WEIGHTS } from "../../model/graph-records.js";
import { pace } from "../../model/steps.js";
import type { GraphFormat, ReadGraphOptions } from "../../options/files.js";
import { Content } from "../io/open.js";
import { type Source, withSource } from "../io/source.js";
import { type Head, readText, type TextParser } from "../io/text.js";
import { refuseDrawnLines, refuseOtherText, SNIFFED_LENGTH, withoutComments } from "../table/other-text.js";
import { sampleTable } from "../table/sample.js";
import { findEdgeHeader } from "./edge-header.js";
import { edgeTableParser } from "./edge-table.js";
import { tableKindOf } from "./table-kind.js";

/** The formats that are not tables. */
const PARSERS = {
  gml: () => import("./gml.js"),
  graphml: () => import("./graphml.js"),
  gexf: () => import("./gexf.js"),
  pajek: () => import("./pajek.js"),
  mtx: () => import("./matrix-market.js"),
  json: () => import("./json.js"),
};
const isTable = (format?: GraphFormat) => format === undefined || !(format in PARSERS);

/** The node attributes that become the ids, if every node has its own, in formats whose ids are mere numbering. */
const NAME_ATTRIBUTES: Partial<Record<GraphFormat, string[]>> = {
  gml: ["label", "name"],
  graphml: ["label", "name"],
  gexf: ["label"],
  pajek: ["label"],
};

/** Undefined for a table. */
function formatOf(head: Head, { skipLines }: ReadGraphOptions): GraphFormat | undefined {
  const start = head.text.trimStart().slice(0, SNIFFED_LENGTH);
  const code = withoutComments(head);
  if (/^%%?MatrixMarket/im.test(start)) return "mtx";
  if (/^<(\?xml|!(?!doctype html)|(\w+:)?(graphml|gexf)\b)/i.test(start)) {
    const root = /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(start.replace(/<!--.*?(-->|$)/gs, ""))?.[1] ?? head.extension;
    if (root === "graphml" || root === "gexf") return root;
  }
  if (/^(\{\s*["}]|\[\s*[[{\]])/.test(start)) return "json";
  if (/^[ \t]*\*vertices[ \t]+\d/im.test(code) || /^\*(vertices|network)\b/i.test(code)) return "pajek";
  // In GML, any keys and values may stand before the graph.
  if (/^(\w+\s+("[^"]*"|[^\s"]+)\s+){0,20}graph\s*\[/i.test(code)) return "gml";
  refuseDrawnLines(head, skipLines);
  refuseOtherText(head);
  return (["gml", "graphml", "gexf", "json", "mtx"] as const).find((format) => format === head.extension);
}

async function tableParser(head: Head, options: ReadGraphOptions, origin: Partial<GraphData["origin"]>) {
  const sample = sampleTable(head, options);
  origin.format = options.format ?? tableKindOf(sample, head.extension, options);
  origin.delimiter = sample.dialect.delimiter;
  if (origin.format === "adjlist") return (await import("./adjacency-list.js")).adjacencyListParser(sample, options);
  if (origin.format === "matrix") return (await import("./matrix-table.js")).matrixParser(sample, options);
  if (origin.format === "nodes") return (await import("./nodes.js")).nodesParser(sample, options);
  return edgeTableParser(sample, findEdgeHeader(sample, options), options);
}

async function readData(source: Source, options: ReadGraphOptions): Promise<GraphData> {
  const origin: Partial<GraphData["origin"]> = {};
  const choose = async (head: Head): Promise<TextParser<GraphData>> => {
    if (head.isWhole && head.text.trim() === "") throw new Fault("it is empty", 0);
    const format = options.format ?? formatOf(head, options);
    if (isTable(format)) return tableParser(head, options, origin);
    origin.format = format;
    return (await PARSERS[format as keyof typeof PARSERS]()).createParser(head, options);
  };
  const graph = await readText(source, options, choose);
  return { ...graph, origin: { ...origin, ...graph.origin } };
}

/** `textEncoding` is that of `input` alone, where it differs from that of the table of nodes. */
export function readGraph(
  call: string,
  input: unknown,
  options: ReadGraphOptions,
  textEncoding?: string,
): Promise<Graph> {
  const { nodes, signal, encoding, comments, decimal } = options;
  return withSource(call, input, options, async (source) => {
    let graph = await readData(source, { ...options, encoding: textEncoding ?? encoding });
    const format = graph.origin.format as GraphFormat;
    if (options.weighted && !graph.weights && graph.sources.length > 0) throw new Fault(NO_WEIGHTS, 0);
    if (format === "nodes") {
      graph.origin.columns = undefined;
      graph.origin.notes.push("This is a table of nodes, with no edges. Give it as nodes (--nodes) beside the edges.");
    }
    if (options.idAttribute === undefined)
      graph = await pace(withIds(graph, options, NAME_ATTRIBUTES[format] ?? []), signal);
    if (nodes !== undefined) {
      const tableOptions = { format: "nodes", signal, encoding, comments, decimal } as const;
      const table = await withSource(call, nodes, { signal }, (nodeSource) => readData(nodeSource, tableOptions));
      graph = await pace((await import("./nodes.js")).joinNodes(graph, table), signal);
    }
    graph = await pace(withIds(graph, options, []), signal);
    return new Graph(await pace(withTypes(graph, options), signal));
  });
}

export const parseGraph = (text: string, options: ReadGraphOptions) =>
  readGraph("parseGraph", new Content(text), options, "utf-8");
