/** Seeded graphs with communities and hubs, written in each form that a feature or its peer starts from. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomLcg } from "d3-random";
import { cleora, exportEmbedding, exportLinkModel, fitLinks, Graph, node2vec, randomWalks } from "node2vec-wasm";
import { run } from "../../scripts/toolchain.js";
import { pythonOf } from "../support/programs.js";
import { SCRATCH } from "../support/scratch.js";
import { CLASSES, SHORT, VECTOR_FILES } from "./input.js";

const EDGES_PER_NODE = 5;
const COMMUNITY_SIZE = 100;
const MOLECULE_SIZE = 20;

type Pair = [number, number];

/**
 * Node i is in class `i % CLASSES`, which splits into communities. Of its edges, 60% stay in its community, 20% in its
 * class, and 20% go anywhere. Each prefers low numbers, which makes hubs.
 */
function edgesOf(nodes: number): Pair[] {
  const random = randomLcg(nodes);
  const communities = CLASSES * Math.ceil(nodes / (CLASSES * COMMUNITY_SIZE));
  return Array.from({ length: nodes * EDGES_PER_NODE }, (_, edge) => {
    const [source, draw] = [Math.floor(edge / EDGES_PER_NODE), random()];
    const stride = draw < 0.6 ? communities : draw < 0.8 ? CLASSES : 1;
    return [source, (source % stride) + stride * Math.floor((nodes / stride) * random() ** 2)];
  });
}

function graphFiles(ids: number[], edges: Pair[]): Record<string, string> {
  const xml = (root: string) =>
    `<${root}><graph edgedefault="undirected"><nodes>
    ${ids.map((id) => `<node id="${id}"/>`).join("\n")}</nodes><edges>
    ${edges.map(([a, b], id) => `<edge id="e${id}" source="${a}" target="${b}"/>`).join("\n")}</edges></graph>`;
  const links = edges.map(([source, target]) => ({ source, target }));
  return {
    "edges.tsv": lines(edges),
    "graph.json": JSON.stringify({ nodes: ids.map((id) => ({ id })), links }),
    "graph.gexf": `${xml('gexf xmlns="http://www.gexf.net/1.2draft" version="1.2"')}</gexf>`,
    "graph.graphml": `${xml('graphml xmlns="http://graphml.graphdrawing.org/xmlns"').replace(/<\/?(nodes|edges)>/g, "")}</graphml>`,
  };
}

/** A TU collection of rings, each with a chord at every fourth node. */
function collectionFiles(ids: number[]): Record<string, string> {
  const ahead = (id: number, steps: number) => id - (id % MOLECULE_SIZE) + ((id + steps) % MOLECULE_SIZE);
  const bonds = ids.flatMap((id) => (id % 4 ? [1] : [1, 2 + (id % 7)]).map((steps) => [id + 1, ahead(id, steps) + 1]));
  return {
    "TU_A.txt": lines([...bonds, ...bonds.map((bond) => bond.toReversed())], ","),
    "TU_graph_indicator.txt": lines(ids.map((id) => [1 + Math.floor(id / MOLECULE_SIZE)])),
  };
}

const lines = (rows: unknown[][], separator = "\t") => rows.map((row) => `${row.join(separator)}\n`).join("");

/** Writes every input for a graph of `nodes` nodes, and returns their folder. */
export async function writeInputs(nodes: number): Promise<string> {
  const folder = join(SCRATCH, String(nodes));
  const ids = Array.from({ length: nodes }, (_, id) => id);
  const drawn = Graph.fromEdges(
    edgesOf(nodes).filter(([a, b]) => a !== b),
    { nodes: ids },
  );
  const edges = Array.from(drawn.sources, (source, edge): Pair => [source, drawn.targets[edge]]);
  const graph = Graph.fromEdges(edges);
  const walks = await randomWalks(graph, SHORT);
  const walkAt = (end: number, walk: number) =>
    Array.from(walks.nodes.subarray(walks.offsets[walk], end), (row) => graph.ids[row]);
  const labels = ids.map((id) => [id, `class${id % CLASSES}`]);
  const files: Record<string, string | Uint8Array> = {
    ...graphFiles(ids, edges),
    ...collectionFiles(ids),
    "non-edges.tsv": lines(
      Array.from({ length: 1000 }, (_, at) => [(7 * at) % nodes, (13 * at + 1 + (at >> 5)) % nodes]),
    ),
    "labels.tsv": lines(labels),
    "known.tsv": lines(labels.slice(0, nodes / 2)),
    "nodes.tsv": lines([["id", "type"], ...ids.map((id) => [id, id % 3 ? "paper" : "author"])]),
    "walks.txt": lines(Array.from(walks.offsets.subarray(1), walkAt), " "),
  };

  const embedding = await node2vec(graph, { walksPerNode: 5, walkLength: 40 });
  const older = Graph.fromEdges(edges.filter((edge) => Math.max(...edge) < 0.9 * nodes));
  const bytesOf = async (blob: Promise<Blob>) => new Uint8Array(await (await blob).arrayBuffer());
  for (const [name, format] of Object.entries(VECTOR_FILES)) {
    files[name] = await bytesOf(exportEmbedding(embedding, { format }));
  }
  files["older.n2v"] = await bytesOf(exportEmbedding(await node2vec(older, SHORT), { format: "n2v" }));
  files["older-cleora.n2v"] = await bytesOf(exportEmbedding(await cleora(older), { format: "n2v" }));
  files["model.n2l"] = await bytesOf(exportLinkModel(await fitLinks(graph)));

  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  run(pythonOf("peers"), ["benchmarks/features/peers/write_tables.py", folder]);
  return folder;
}
