/** Every format that holds a graph or a table: how it is recognised, and the code that is loaded to read it. */
import type { GraphData } from "../model/graph-builder.js";
import type { PlanOptions } from "../model/table/plan.js";
import type { ReaderFor } from "../model/table/read.js";
import type { GraphFormat, ReadGraphOptions } from "../options/files.js";
import type { Source } from "./io/source.js";
import type { Head, TextParser } from "./io/text.js";
import { refuseOtherText, SNIFFED_LENGTH, withoutComments } from "./table/other-text.js";

/** A format with its own grammar for a graph. */
interface Document {
  /** `start` is the top of the text, and `code` is that without its comments. */
  test(start: string, code: string): boolean;
  /** The node attributes that become the ids, if every node has its own, where the format's ids are mere numbering. */
  names?: string[];
  parser(): Promise<{ createParser(head: Head, options: ReadGraphOptions): TextParser<GraphData> }>;
}

/** A binary file that holds a table, of edges or of anything else. */
interface Container {
  test(head: string, extension: string): boolean;
  table(): Promise<{ readTable<T>(bytes: Uint8Array, options: PlanOptions, readerFor: ReaderFor<T>): Promise<T> }>;
}

/** A table in text. Its plan tells which. */
const TABLE = {};

const XML_START = /^<(\?xml|!(?!doctype html)|(\w+:)?(graphml|gexf)\b)/i;
const isXml = (root: string) => (start: string) =>
  XML_START.test(start) && /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(start.replace(/<!--.*?(-->|$)/gs, ""))?.[1] === root;

/** In the order in which they are tried. */
export const FORMATS: Record<GraphFormat, Document | Container | typeof TABLE> = {
  parquet: { test: (head: string) => /^PAR1[^ -~\s]/.test(head), table: () => import("./table/parquet.js") },
  xlsx: {
    test: (head: string, extension: string) =>
      head.startsWith("PK\x03\x04") &&
      (/^xls[xm]$/.test(extension) || /\[Content_Types\]\.xml|xl\/|docProps\/|_rels\//.test(head)),
    table: () => import("./table/xlsx.js"),
  },
  mtx: { test: (start: string) => /^%%?MatrixMarket/im.test(start), parser: () => import("./graph/matrix-market.js") },
  graphml: { test: isXml("graphml"), names: ["label", "name"], parser: () => import("./graph/graphml.js") },
  gexf: { test: isXml("gexf"), names: ["label"], parser: () => import("./graph/gexf.js") },
  json: {
    test: (start: string) => /^(\{\s*["}]|\[\s*[[{\]])/.test(start) && !isJsonLines(start),
    parser: () => import("./graph/json.js"),
  },
  pajek: {
    test: (_: string, code: string) =>
      /^[ \t]*\*vertices[ \t]+\d/im.test(code) || /^\*(vertices|network)\b/i.test(code),
    names: ["label"],
    parser: () => import("./graph/pajek.js"),
  },
  gml: {
    // Any keys and values may stand before the graph.
    test: (_: string, code: string) => /^(\w+\s+("[^"]*"|[^\s"]+)\s+){0,20}graph\s*\[/i.test(code),
    names: ["label", "name"],
    parser: () => import("./graph/gml.js"),
  },
  jsonl: TABLE,
  edgelist: TABLE,
  adjlist: TABLE,
  sif: TABLE,
  matrix: TABLE,
  nodes: TABLE,
};

const NAMES = Object.keys(FORMATS) as GraphFormat[];

/** Whether the first line is a whole object or array, and another follows it. */
export const isJsonLines = (start: string) =>
  /^\s*(\{\s*".*\}\s*[\r\n]\s*\{|\[[^[{\r\n].*\]\s*[\r\n]\s*\[)/.test(start);

export function documentOf(format: GraphFormat | undefined): Document | undefined {
  return format && "parser" in FORMATS[format] ? (FORMATS[format] as Document) : undefined;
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

export function containerOf({ head: bytes, extension }: Source, format?: GraphFormat): Container | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 1 << 10));
  const containers = NAMES.filter((name) => "table" in FORMATS[name]);
  const found = containers.find((name) => name === format || (FORMATS[name] as Container).test(head, extension));
  return found && (FORMATS[found] as Container);
}
