/** The link ranker's quality and speed on real graphs. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { evaluateLinkRanking, type Graph, predictLinks, readGraph } from "node2vec-wasm";
import { referee } from "../../scripts/toolchain.js";
import { edgeFile, isSplit } from "../support/graphs.js";
import { addPackages, evaluateInNode } from "../support/programs.js";
import { count } from "../support/report.js";
import { SCRATCH, writeRows } from "../support/scratch.js";
import type { Section } from "../support/section.js";

interface Quality {
  recall: number;
  ndcg: number;
}

/** A folder with train.tsv.gz and test.tsv.gz. */
interface Split {
  folder: string;
  bipartite: boolean;
}

const runReferee = (...args: string[]) =>
  execFileSync(referee(), ["benchmarks/referee/ranking.py", ...args], { encoding: "utf8" });

/** The graphs that come split are those of users and items. */
export function splitOf(data: string, name: string): Split {
  if (isSplit(data, name)) return { folder: join(data, name), bipartite: true };
  const folder = join(SCRATCH, name);
  runReferee("split", edgeFile(data, name), folder);
  return { folder, bipartite: false };
}

/** Scores a file of ranked lists or, without one, the plain baselines. */
const score = ({ folder, bipartite }: Split, ...ranked: string[]): Record<string, Quality> =>
  JSON.parse(runReferee("score", folder, ...(bipartite ? ["--bipartite"] : []), ...ranked));

/** Every user, or every node. Self-contained, so that another process can run it. */
const sourcesOf = ({ ids, types, sides }: Graph) => ids.filter((_, row) => !sides || types![row] === sides[0]);

/** The quality of `predictLinks`' top 20. */
export async function rankerQuality(split: Split): Promise<Quality> {
  const train = await readGraph(join(split.folder, "train.tsv.gz"), { bipartite: split.bipartite, header: false });
  const links = await predictLinks(train, { nodes: sourcesOf(train), k: 20 });
  const rows = links.map(({ source, target }) => [source, target]);
  return score(split, writeRows("ranked.tsv", rows)).ranked;
}

const BASELINE_NAMES: Record<string, string> = {
  ease: "EASE",
  resourceAllocation: "resource allocation",
  threeStep: "three-step",
};

const pair = ({ recall, ndcg }: Quality) => `${recall.toFixed(3)} / ${ndcg.toFixed(3)}`;

async function measure(data: string, name: string): Promise<[ours: Quality, baselines: Record<string, Quality>]> {
  if (name === "wikispeedia") {
    const result = await evaluateLinkRanking(await readGraph(edgeFile(data, name), { directed: true }));
    return [result, result.baselines];
  }
  const split = splitOf(data, name);
  return [await rankerQuality(split), score(split)];
}

export const linkQuality: Section = {
  title: "The quality of suggested links",
  method: `Recall@20 / NDCG@20 under the defaults, as means over the sources that have a held-out edge. Gowalla has the split of LightGCN's authors, on which their PyTorch version reports 0.182 / 0.155 (He et al. 2020). MovieLens (\`ml-latest-small\`) has a fifth of each user's ratings held out at random, and the others a fifth of their edges.

\`benchmarks/referee/ranking.py\` scores the lists, and computes the baselines exactly in SciPy. Wikispeedia is directed, and its row is from \`evaluateLinkRanking\`.

Most of the ranker's constants were chosen on other splits of these graphs. Gowalla's test edges were also consulted, for the vectors, the work limits and the popularity prior, so its figures may be about 0.003 too high.`,
  defaults: {
    graphs: [
      "gowalla",
      "movielens",
      "ego-facebook",
      "ca-astroph",
      "cora",
      "ppi",
      "airports-usa",
      "blogcatalog",
      "wikispeedia",
    ],
  },
  async run(report, { data, graphs }) {
    addPackages(report, referee(), "scipy");
    const row = report.table("Graph", "Most popular", "Best plain baseline", "`fitLinks`");
    for (const name of graphs) {
      const [ours, { popular, ...baselines }] = await measure(data, name);
      const [[bestName, best]] = Object.entries(baselines).sort(([, a], [, b]) => b.recall - a.recall);
      row(name, pair(popular), `${pair(best)}, ${BASELINE_NAMES[bestName]}`, pair(ours));
    }
  },
};

/** Runs in a process of its own, for its peak memory. Times are in milliseconds. */
async function timeRanker(path: string, bipartite: boolean, sources: typeof sourcesOf) {
  const { fitLinks, LinkModel, readGraph } = await import("node2vec-wasm");
  const time = async (work: () => unknown, runs = 1) => {
    const start = performance.now();
    for (let run = 0; run < runs; run++) await work();
    return (performance.now() - start) / runs;
  };
  const graph = await readGraph(path, { bipartite, header: false });
  const nodes = sources(graph);
  const started = performance.now();
  const model = await fitLinks(graph);
  const fit = performance.now() - started;
  const all = await time(() => model.predict({ nodes, k: 20 }));
  let asked = 0;
  const one = await time(() => model.predict({ nodes: [nodes[(97 * asked++) % nodes.length]], k: 20 }), 200);
  const peak = process.resourceUsage().maxRSS / 1000;
  const copy = LinkModel.from(structuredClone(model));
  const resent = await time(() => copy.predict({ nodes: [nodes[0]], k: 20 }));
  return { nodes: graph.ids.length, edges: graph.sources.length, fit, all, one, resent, peak };
}

export const linkSpeed: Section = {
  title: "The link ranker's speed",
  method: `Single runs in a new process, on the training edges of [the quality benchmark](link-quality.md), with the default number of threads. One query is the mean of 200, each for one source's top 20. The model is sent to the worker again after 30 idle seconds, or after a query to another model. Memory is the peak of the whole process.`,
  defaults: { graphs: ["movielens", "ppi", "gowalla"] },
  run(report, { data, graphs }) {
    const row = report.table(
      ...["Graph", "Nodes", "Edges", "`fitLinks`, s", "Top 20 for every user or node, s"],
      ...["One query, ms", "A query that resends the model, ms", "Peak MB"],
    );
    for (const name of graphs) {
      const { folder, bipartite } = splitOf(data, name);
      const call = `(${timeRanker})(${JSON.stringify(join(folder, "train.tsv.gz"))}, ${bipartite}, ${sourcesOf})`;
      const { nodes, edges, fit, all, one, resent, peak } =
        evaluateInNode<Awaited<ReturnType<typeof timeRanker>>>(call);
      row(name, count(nodes), count(edges), fit / 1000, all / 1000, one, count(resent), count(peak));
    }
  },
};
