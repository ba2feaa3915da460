/** Every format that holds a graph: how it is recognised, and the code that is loaded to read it. */

import type { TextParser } from "../../base/text-parser.js";
import type { GraphData } from "../../graph/data.js";
import type { GraphFormat, ReadGraphOptions } from "../../options/files.js";
import type { Head } from "../io/text.js";
import { isJsonLines } from "../table/containers.js";
import { refuseOtherText, SNIFFED_LENGTH, withoutComments } from "../table/other-text.js";

/** A format with its own grammar for a graph. */
interface DocumentFormat {
  /** `start` is the top of the text, and `code` is that without its comments. */
  test(start: string, code: string): boolean;
  /** The node attributes that become the ids, if every node has its own, in formats whose ids only number the nodes. */
  names?: string[];
  parser(): Promise<{ createParser(head: Head, options: ReadGraphOptions): TextParser<GraphData> }>;
}

/** A table. formats/table/ finds what holds it, and its plan tells its layout. */
const TABLE = {};

const XML_START = /^<(\?xml|!(?!doctype html)|(\w+:)?(graphml|gexf)\b)/i;
const isXml = (root: string) => (start: string) =>
  XML_START.test(start) && /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(start.replace(/<!--.*?(-->|$)/gs, ""))?.[1] === root;

/** In the order in which they are tried. */
const FORMATS: Record<GraphFormat, DocumentFormat | typeof TABLE> = {
  mtx: { test: (start: string) => /^%%?MatrixMarket/im.test(start), parser: () => import("./matrix-market.js") },
  graphml: { test: isXml("graphml"), names: ["label", "name"], parser: () => import("./graphml.js") },
  gexf: { test: isXml("gexf"), names: ["label"], parser: () => import("./gexf.js") },
  json: {
    test: (start: string) => /^(\{\s*["}]|\[\s*[[{\]])/.test(start) && !isJsonLines(start),
    parser: () => import("./json.js"),
  },
  pajek: {
    test: (_: string, code: string) =>
      /^[ \t]*\*vertices[ \t]+\d/im.test(code) || /^\*(vertices|network)\b/i.test(code),
    names: ["label"],
    parser: () => import("./pajek.js"),
  },
  gml: {
    // Any keys and values may stand before the graph.
    test: (_: string, code: string) => /^(\w+\s+("[^"]*"|[^\s"]+)\s+){0,20}graph\s*\[/i.test(code),
    names: ["label", "name"],
    parser: () => import("./gml.js"),
  },
  parquet: TABLE,
  xlsx: TABLE,
  jsonl: TABLE,
  edgelist: TABLE,
  adjlist: TABLE,
  sif: TABLE,
  matrix: TABLE,
  nodes: TABLE,
};

const NAMES = Object.keys(FORMATS) as GraphFormat[];

export function documentOf(format: GraphFormat | undefined): DocumentFormat | undefined {
  return format && "parser" in FORMATS[format] ? (FORMATS[format] as DocumentFormat) : undefined;
}

/** The format of a text, or undefined for a table. The content decides, and the extension only where it is damaged. */
export function formatOf(head: Head): GraphFormat | undefined {
  if (/^(jsonl|ndjson)$/.test(head.extension)) return undefined;
  const [start, code] = [head.text.trimStart().slice(0, SNIFFED_LENGTH), withoutComments(head)];
  const shown = NAMES.find((name) => documentOf(name)?.test(start, code));
  const named = (["gml", "graphml", "gexf"] as const).find((name) => name === head.extension);
  if (shown || !named) return shown;
  // The root of GraphML or GEXF may lie below a long comment.
  if (!(XML_START.test(start) && (named === "graphml" || named === "gexf"))) refuseOtherText(head);
  return named;
}
