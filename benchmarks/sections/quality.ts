import { referee } from "../../scripts/toolchain.js";
import { meanF1 } from "../support/f1.js";
import { biasOf } from "../support/graphs.js";
import { addPackages } from "../support/programs.js";
import type { Section } from "../support/section.js";

/** gensim 4.4's figures in the order of `F1_MEASURES`, and how many seeds ours are averaged over. */
export const GENSIM_F1: Record<string, { figures: number[]; seeds: number }> = {
  blogcatalog: { figures: [0.392, 0.248, 0.388, 0.254], seeds: 2 },
  ppi: { figures: [0.2, 0.173, 0.192, 0.169], seeds: 2 },
  wikipedia: { figures: [0.51, 0.108, 0.5, 0.114], seeds: 2 },
  cora: { figures: [0.812, 0.804, 0.81, 0.802], seeds: 2 },
  football: { figures: [0.882, 0.806, 0.923, 0.852], seeds: 10 },
  karate: { figures: [0.912, 0.911, 0.929, 0.928], seeds: 10 },
};

export const quality: Section = {
  title: "node2vec's F1 beside gensim's",
  method: `F1 of scikit-learn's one-vs-rest logistic regression with half the nodes labelled, by \`benchmarks/referee/score.py\`. The "unit" figures are on centred vectors of equal length. Ours are means over seeds 1 and 2, or 1 to 10 on football and karate. The trainer's constants were tuned on these graphs, with other seeds.

The figures in brackets are gensim 4.4's at the same settings. They are means over seeds 1 and 2 of \`benchmarks/referee/gensim_node2vec.py\`, which this command does not rerun.`,
  defaults: { graphs: Object.keys(GENSIM_F1) },
  async run(report, { data, graphs }) {
    addPackages(report, referee(), "scikit-learn");
    const row = report.table("Graph", "p, q", "Micro", "Macro", "Unit micro", "Unit macro");
    for (const graph of graphs) {
      const [{ figures, seeds }, { p, q }] = [GENSIM_F1[graph], biasOf(graph)];
      const ours = await meanF1(data, graph, { p, q }, seeds);
      row(graph, `${p}, ${q}`, ...ours.map((f1, at) => `${f1.toFixed(3)} (${figures[at].toFixed(3)})`));
    }
  },
};
