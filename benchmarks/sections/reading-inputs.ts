/** Generated files of any size, in each format that the library reads. */
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Embedding, exportEmbedding } from "node2vec-wasm";
import { SCRATCH } from "../support/scratch.js";

interface Layout {
  start?: (nodes: number, edges: number) => string;
  node?: (node: number) => string;
  middle?: string;
  edge: (source: number, target: number, number: number) => string;
  end?: string;
}

export const VECTOR_FORMATS = ["word2vec", "word2vec-binary", "csv", "npz", "n2v", "json"] as const;

const edgeList: Layout = { edge: (a, b) => `${a} ${b}\n` };
export const LAYOUTS: Record<string, Layout> = {
  txt: edgeList,
  "txt.gz": edgeList,
  csv: { start: () => "source,target,weight\n", edge: (a, b, n) => `"node ${a}","node ${b}",${1 + (n % 8) / 4}\n` },
  adjlist: { edge: (_, b, n) => (n % 10 === 0 ? `\n${n / 10 + 1} ${b}` : ` ${b}`) },
  mtx: { ...edgeList, start: (n, m) => `%%MatrixMarket matrix coordinate pattern general\n${n} ${n} ${m}\n` },
  net: { ...edgeList, start: (n) => `*Vertices ${n}\n`, node: (a) => `${a} "v${a}"\n`, middle: "*Edges\n" },
  gml: {
    start: () => "graph [\n",
    node: (a) => `node [ id ${a} ]\n`,
    edge: (a, b) => `edge [ source ${a} target ${b} ]\n`,
    end: "]",
  },
  ...Object.fromEntries(
    ["graphml", "gexf"].map((root): [string, Layout] => [
      root,
      {
        start: () => `<${root}><graph>`,
        node: (a) => `<node id="${a}"/>\n`,
        edge: (a, b) => `<edge source="${a}" target="${b}"/>\n`,
        end: `</graph></${root}>`,
      },
    ]),
  ),
  json: {
    start: () => '{"nodes":[',
    node: (a) => `${a > 1 ? "," : ""}{"id":${a}}`,
    middle: '],"links":[',
    edge: (a, b, n) => `${n > 0 ? "," : ""}{"source":${a},"target":${b}}`,
    end: "]}",
  },
};

/** A random graph with ten edges per node. */
function* textOf({ start, node, middle = "", edge, end = "" }: Layout, edges: number): Generator<string> {
  const [nodes, batch] = [edges / 10, 1000];
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return 1 + (state % nodes);
  };
  const lines = (first: number, line: (number: number) => string) =>
    Array.from({ length: batch }, (_, at) => line(first + at)).join("");
  yield start?.(nodes, edges) ?? "";
  for (let first = 1; node && first <= nodes; first += batch) yield lines(first, node);
  yield middle;
  for (let first = 0; first < edges; first += batch) yield lines(first, (number) => edge(random(), random(), number));
  yield end;
}

export async function writeGraph(extension: string, edges: number): Promise<string> {
  const path = join(SCRATCH, `graph.${extension}`);
  const text = textOf(LAYOUTS[extension], edges);
  if (extension.endsWith(".gz")) await pipeline(text, createGzip({ level: 1 }), createWriteStream(path));
  else await pipeline(text, createWriteStream(path));
  return path;
}

/** A tenth of the `cells` are edges. */
export function writeMatrix(cells: number): string {
  const path = join(SCRATCH, "matrix.csv");
  const side = Array.from({ length: Math.sqrt(cells) }, (_, at) => at);
  writeFileSync(path, side.map((row) => side.map((column) => Number((3 * row + column) % 10 === 0))).join("\n"));
  return path;
}

/** Rings of 25 nodes, with each edge listed both ways. */
export function writeCollection(rows: number): string {
  const folder = join(SCRATCH, "collection");
  const nodes = Array.from({ length: rows / 2 }, (_, at) => at + 1);
  const next = (node: number) => (node % 25 === 0 ? node - 24 : node + 1);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "T_A.txt"),
    nodes.map((node) => `${node}, ${next(node)}\n${next(node)}, ${node}\n`).join(""),
  );
  writeFileSync(join(folder, "T_graph_indicator.txt"), nodes.map((node) => Math.ceil(node / 25)).join("\n"));
  return folder;
}

export function writeNodes(rows: number): string {
  const path = join(SCRATCH, "nodes.csv");
  writeFileSync(path, `id,class\n${Array.from({ length: rows }, (_, row) => `n${row},c${row % 7}\n`).join("")}`);
  return path;
}

export async function writeVectors(format: (typeof VECTOR_FORMATS)[number], rows: number): Promise<string> {
  const path = join(SCRATCH, "vectors");
  const ids = Array.from({ length: rows }, (_, row) => String(row));
  const vectors = new Float32Array(rows * 8).map((_, at) => Math.sin(at));
  const file = await exportEmbedding(Embedding.from({ ids, vectors }), { format });
  writeFileSync(path, new Uint8Array(await file.arrayBuffer()));
  return path;
}
