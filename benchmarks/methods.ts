/** Every method's quality and time under its defaults, on one thread. */
import { embed, evaluateClassification, Graph } from "node2vec-wasm";
import type { Settings } from "./main.js";
import { graphIn, labelsIn } from "./reproduce/report.js";
import { randomArrays, table } from "./support.js";

const METHODS = [
  "cleora",
  "node2vec",
  "line",
  "struc2vec",
  "harp",
  "watch-your-step",
  "spectral",
  "hope",
  "fastrp",
] as const;
const GRAPHS = { football: "microF1", cora: "microF1", "airports-usa": "microF1", blogcatalog: "macroF1" } as const;

export async function compareMethods({ data }: Settings): Promise<void> {
  const row = table("Method", ...Object.keys(GRAPHS));
  for (const method of METHODS) {
    const cells = [];
    for (const [name, measure] of Object.entries(GRAPHS)) {
      const embedding = await embed(await graphIn(data, name), { method, threads: 1 });
      const scores = await evaluateClassification(embedding, await labelsIn(data, name), { countUntrained: true });
      cells.push(`${scores[measure].toFixed(3)} in ${embedding.training!.seconds.toFixed(2)} s`);
    }
    row(method, ...cells);
  }
}

const SIZES = [4000, 40_000, 128_000];

/** Of mean degree 10, with nine edges in ten inside one of `communities`, which must divide `nodes`. */
function randomGraph(nodes: number, communities: number): Graph {
  const { sources, targets } = randomArrays(nodes, 5 * nodes);
  const inside = (edge: number) => targets[edge] - (targets[edge] % communities) + (sources[edge] % communities);
  return Graph.fromArrays({ sources, targets: targets.map((far, edge) => (2 * edge < nodes ? far : inside(edge))) });
}

/** Short walks leave more of the time to what is particular to each method. */
export async function methodGrowth(): Promise<void> {
  const [walks, pairs] = [{ walksPerNode: 2, walkLength: 20 }, { samplesPerNode: 100 }];
  for (const communities of [1, 32]) {
    const row = table(`Communities: ${communities}`, ...SIZES.map((nodes) => `${nodes} nodes, s`), "Second over first");
    const graphs = SIZES.map((nodes) => randomGraph(nodes, communities));
    for (const options of [
      ...(["node2vec", "metapath2vec++", "struc2vec", "harp"] as const).map((method) => ({ method, ...walks })),
      ...(["line", "watch-your-step"] as const).map((method) => ({ method, ...pairs })),
      ...(["cleora", "spectral", "hope", "fastrp"] as const).map((method) => ({ method })),
    ]) {
      const time = async (graph: Graph) =>
        (await embed(graph, { ...options, dimensions: 32, threads: 1 })).training!.seconds;
      await time(graphs[0]); // The engine optimises the code during a first run.
      const seconds = [];
      for (const graph of graphs) seconds.push(await time(graph));
      row(options.method, ...seconds, seconds[1] / seconds[0]);
    }
  }
}
