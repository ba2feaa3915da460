import type { Command } from "commander";
import { type NearestNeighbors, nearestNeighbors } from "../../api/neighbors.js";
import { nearestNeighborsSchema } from "../../api/options/analysis.js";
import { EmbeddingError } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import { addFlags, type Flags, invalidFlags, parseFlags } from "../flags.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, type Row, reportLeftOut, tableOf, writeResult } from "../results.js";
import { addVectorFlags, openVectors } from "../vectors.js";

function* neighborTable({ ids, k, neighbors, scores }: NearestNeighbors): Iterable<Row> {
  yield ["id", "neighbor", "score"];
  for (const [at, row] of neighbors.entries()) if (row >= 0) yield [ids[Math.floor(at / k)], ids[row], scores[at]];
}

async function similar(named: string[], flags: Flags): Promise<void> {
  const options = parseFlags("similar", flags, nearestNeighborsSchema);
  const asked = [...named, ...((flags.node as string[] | undefined) ?? [])];
  const { onlyType } = flags;
  if (onlyType !== undefined && asked.length === 0) throw invalidFlags("--only-type needs a --node to start from.");
  const { graph, load } = await openVectors(flags);
  for (const id of asked) graph?.rowOf(id);
  checkResultOutput(flags);
  const embedding = await load();

  if (asked.length === 0) {
    const result = await withProgress((onProgress) => nearestNeighbors(embedding, { ...options, onProgress }));
    reportLeftOut(result);
    return writeResult(flags, result, neighborTable(result));
  }
  const types = graph?.types ?? embedding.types;
  if (onlyType !== undefined && !types?.includes(onlyType as string)) {
    throw invalidFlags(`No node has the type ${show(onlyType)}.`);
  }
  const typed = graph?.types ? graph : embedding;
  const filter = (id: string) => onlyType === undefined || (typed.has(id) && types?.[typed.rowOf(id)] === onlyType);
  const untrained = embedding.untrained.filter((id) => asked.includes(id));
  if (asked.every((id) => untrained.includes(id))) {
    throw new EmbeddingError("UNTRAINED_NODE", `${show(asked[0])} is untrained, so it has no neighbours.`);
  }
  reportLeftOut({ untrained });
  const neighbors = embedding.mostSimilar(asked, { k: options.k, metric: options.metric, filter });
  return writeResult(flags, neighbors, tableOf(["id", "score"], neighbors));
}

export function addSimilarCommand(program: Command): void {
  const command = program
    .command("similar")
    .description("List the nodes nearest to one node, to the mean of several, or to each node.")
    .argument("[ids...]", "The same as --node.")
    .option("--node <ids...>", "The node or nodes to start from. By default, each node in turn.")
    .option("--only-type <type>", "List only nodes of this type.");
  addVectorFlags(addFlags(command, nearestNeighborsSchema)).action(similar);
}
