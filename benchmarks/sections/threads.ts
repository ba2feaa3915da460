import { availableParallelism } from "node:os";
import { join } from "node:path";
import { timeCommand } from "../support/command.js";
import { edgeFile } from "../support/graphs.js";
import { count, runsInWords } from "../support/report.js";
import { SCRATCH } from "../support/scratch.js";
import type { Section } from "../support/section.js";
import { alternate, median } from "../support/statistics.js";

export const tooManyThreads: Section = {
  title: "More threads than cores",
  method: "The whole command's time with four threads per core, relative to its time with one thread per core.",
  defaults: { graphs: ["blogcatalog"] },
  async run(report, { data, graphs, runs }) {
    const cores = availableParallelism();
    report.paragraph(runsInWords(runs));
    const row = report.table("Graph", "Cores", "Threads", "Relative time");
    for (const graph of graphs) {
      const args = ["--input", edgeFile(data, graph), "--output", join(SCRATCH, "vectors.emb"), "--threads"];
      const tasks = [cores, 4 * cores].map((threads) => () => timeCommand([...args, `${threads}`]).seconds);
      const [few, many] = (await alternate(runs, tasks)).map(median);
      row(graph, count(cores), count(4 * cores), many / few);
    }
  },
};
