import type { Command } from "commander";
import { cluster, evaluateClustering } from "../../api/cluster.js";
import { outlierScores } from "../../api/neighbors.js";
import { clusterSchema } from "../../api/options/analysis.js";
import { addFlags, type Flags, parseFlags, refuseFlags } from "../flags.js";
import { addLabelFlags, labelsOf } from "../labels.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, reportLeftOut, writeResult } from "../results.js";
import { addVectorFlags, openVectors } from "../vectors.js";

async function run(flags: Flags): Promise<void> {
  const { maxK, ...options } = parseFlags("cluster", flags, clusterSchema);
  const { graph, load } = await openVectors(flags);
  const labels = await labelsOf(flags, graph);
  if (labels) refuseFlags(flags, ["maxK"], "with labels");
  checkResultOutput(flags);
  const embedding = await load();
  const result = await withProgress((onProgress) => {
    const all = { ...options, graph, onProgress };
    return labels ? evaluateClustering(embedding, labels, all) : cluster(embedding, { ...all, maxK });
  });
  const { metric, seed, threads } = options;
  const outliers = flags.outliers
    ? await withProgress((onProgress) => outlierScores(embedding, { metric, seed, threads, onProgress }))
    : undefined;

  reportLeftOut(result);
  const figures = Object.entries(result).filter(([name]) => ["silhouette", "modularity", "nmi", "ari"].includes(name));
  console.error(`Clusters: ${result.k}, ${figures.map(([name, value]) => `${name} ${value.toFixed(4)}`).join(", ")}.`);
  const rows = result.ids.flatMap((id, row) =>
    result.assignments[row] < 0 ? [] : [[id, result.assignments[row], ...(outliers ? [outliers.scores[row]] : [])]],
  );
  const header = ["id", "cluster", ...(outliers ? ["outlierScore"] : [])];
  return writeResult(flags, { ...result, outlierScores: outliers?.scores }, [header, ...rows]);
}

export function addClusterCommand(program: Command): void {
  const command = program
    .command("cluster")
    .description("Group the nodes by k-means. With labels, group the labelled nodes and report NMI and ARI.")
    .option("--outliers", "Also give each node's outlier score.");
  addVectorFlags(addFlags(addLabelFlags(command), clusterSchema)).action(run);
}
