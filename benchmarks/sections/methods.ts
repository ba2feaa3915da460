/** The embedding methods beside one another. */
import { type EmbedOptions, embed, evaluateClassification, Graph } from "node2vec-wasm";
import { graphIn, labelsIn, randomArrays } from "../support/graphs.js";
import { count } from "../support/report.js";
import type { Section } from "../support/section.js";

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

export const methods: Section = {
  title: "Each method's F1 and time",
  method: `F1 and seconds under the defaults, with one seed, on one thread. F1 is that of logistic regression on half the labels, as the mean of ten splits. Untrained nodes count as missed, such as those of cora's smallest components under \`spectral\` and \`hope\`. Only the airports' labels are roles, which suits struc2vec.

Times are single runs, and the first includes starting the worker.`,
  defaults: { graphs: ["football", "cora", "airports-usa", "blogcatalog"] },
  async run(report, { data, graphs: names }) {
    const measureOf = (name: string) => (name === "blogcatalog" ? "macro" : "micro");
    const graphs = await Promise.all(names.map((name) => graphIn(data, name)));
    const row = report.table("Method", ...names.map((name) => `${name}, ${measureOf(name)}`));
    row("Nodes, edges", ...graphs.map(({ ids, sources }) => `${count(ids.length)}, ${count(sources.length)}`));
    for (const method of METHODS) {
      const cells = [];
      for (const [at, name] of names.entries()) {
        const embedding = await embed(graphs[at], { method, threads: 1 });
        const scores = await evaluateClassification(embedding, await labelsIn(data, name), { countUntrained: true });
        cells.push(`${scores[`${measureOf(name)}F1`].toFixed(3)}, ${embedding.training!.seconds.toFixed(2)} s`);
      }
      row(`\`${method}\``, ...cells);
    }
  },
};

const SIZES = [4000, 40_000, 128_000];

/** Of mean degree 10, with nine edges in ten inside one of `communities`, which must divide `nodes`. */
function randomGraph(nodes: number, communities: number): Graph {
  const { sources, targets } = randomArrays(nodes, 5 * nodes);
  const inside = (edge: number) => targets[edge] - (targets[edge] % communities) + (sources[edge] % communities);
  return Graph.fromArrays({ sources, targets: targets.map((far, edge) => (2 * edge < nodes ? far : inside(edge))) });
}

const SHORT_WALKS = { walksPerNode: 2, walkLength: 20 };
const FEW_PAIRS = { samplesPerNode: 100 };
const SHORT_TRAININGS: EmbedOptions[] = [
  ...(["node2vec", "metapath2vec++", "struc2vec", "harp"] as const).map((method) => ({ method, ...SHORT_WALKS })),
  ...(["line", "watch-your-step"] as const).map((method) => ({ method, ...FEW_PAIRS })),
  ...(["cleora", "spectral", "hope", "fastrp"] as const).map((method) => ({ method })),
];

async function secondsOn(graphs: Graph[], options: EmbedOptions): Promise<number[]> {
  const time = async (graph: Graph) =>
    (await embed(graph, { ...options, dimensions: 32, threads: 1 })).training!.seconds;
  await time(graphs[0]); // The engine optimises the code during a first run.
  const seconds = [];
  for (const graph of graphs) seconds.push(await time(graph));
  return seconds;
}

export const methodGrowth: Section = {
  title: "How each method's time grows",
  method: `Seconds on one thread, from single runs, for random graphs of mean degree 10. Vectors have 32 dimensions, and training is short: two walks of 20 nodes, or 100 pairs, per node. The last two columns are the growth from 4,000 nodes to 40,000, without communities and with them.

- struc2vec's work is n log n for n nodes, and its rings of neighbours outgrow the cache.
- \`spectral\` and \`hope\` need more products as the last wanted singular value nears those after it. A graph with no structure is their hard case.
- HARP's coarse versions of a random graph lose nodes much faster than edges, and a larger graph has more of them.`,
  async run(report) {
    const plain = SIZES.map((nodes) => randomGraph(nodes, 1));
    const grouped = SIZES.slice(0, 2).map((nodes) => randomGraph(nodes, 32));
    const growth = ([small, large]: number[]) => count(large / small);
    const row = report.table(
      "Method",
      ...SIZES.map((nodes) => `${count(nodes)} nodes`),
      "Growth",
      "With 32 communities",
    );
    for (const options of SHORT_TRAININGS) {
      const seconds = await secondsOn(plain, options);
      row(`\`${options.method}\``, ...seconds, growth(seconds), growth(await secondsOn(grouped, options)));
    }
  },
};
