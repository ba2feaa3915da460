/** The questions that `node2vec links` can put to a fitted or saved model, or to vectors. */
import type { Command } from "commander";
import * as v from "valibot";
import { readGraph } from "../api/files.js";
import { exportLinkModel, readLinkModel } from "../api/link-files.js";
import type { PredictedLink } from "../api/link-lists.js";
import { fitLinks, type LinkModel } from "../api/link-model.js";
import { fitAndPredictSchema, predictLinksSchema } from "../api/options/links.js";
import { predictLinks } from "../api/predict-links.js";
import { show } from "../base/messages.js";
import { runSync } from "../base/scheduler.js";
import { matchNodes } from "../graph/typed-ids.js";
import type { Graph } from "../model/graph.js";
import { runSchema } from "../options/run.js";
import { type Flags, flagOf, invalidFlags, parseFlags, pickFlags, refuseFlags } from "./flags.js";
import { loadGraph, protectedInputAt } from "./input.js";
import { checkOutput, writeAtomically } from "./output.js";
import { withProgress } from "./progress.js";
import { checkResultOutput, reportLeftOut, tableOf, writeResult } from "./results.js";
import { checkTrainingFlags, trainingSchema } from "./training.js";
import { openVectors, savedPathOf } from "./vectors.js";

/** A run asks one of these, or else for the best links overall. */
const QUESTIONS = ["node", "each", "basket", "pairs"];
export const QUERY_FLAGS = ["predict", ...QUESTIONS, "targetType", "model", "saveModel"];

// The option `nodes` is the flag --node, because --nodes names the graph's table of nodes.
const modelFlagsSchema = v.omit(fitAndPredictSchema, ["nodes"]);
const queryFlagsSchema = v.omit(predictLinksSchema, ["nodes"]);

export function addQueryFlags(command: Command): Command {
  return command
    .option("--predict", "List the best missing edges overall. --k and --embedding imply it.")
    .option("--node <ids...>", "List the best links from each of these nodes.")
    .option("--each", "List the best links from every node or, in a two-mode graph, from every source.")
    .option("--basket <ids...>", "List the best links from a new node that has edges to these.")
    .option("--pairs <file>", "Score the pairs in this edge list.")
    .option("--target-type <type>", "Suggest only nodes of this type.")
    .option("--save-model <file>", "Write the fitted model, as an .n2l file.")
    .option("--model <file>", "A saved model to use instead of --input.");
}

/** `nodes` and `filter`, checked against the graph. */
function queryOf(flags: Flags, graph: Graph) {
  const { ids, types, sides } = graph;
  for (const id of (flags.node ?? flags.basket ?? []) as string[]) graph.rowOf(id);
  if (flags.targetType !== undefined && !types?.includes(flags.targetType as string)) {
    const known = types ? `The types are ${[...new Set(types)].map(show).join(", ")}` : "The graph has no types";
    throw invalidFlags(`No node has the --target-type ${show(flags.targetType)}. ${known}.`);
  }
  const from = sides?.[flags.targetType === sides[0] ? 1 : 0];
  return {
    nodes: flags.each ? ids.filter((_, row) => !sides || types![row] === from) : (flags.node as string[] | undefined),
    filter: flags.targetType === undefined ? undefined : (_: string, type?: string) => type === flags.targetType,
  };
}

/** The file's pairs, in the graph's own ids. */
async function pairsIn(path: string, graph: Graph): Promise<[string, string][]> {
  const reading = { directed: true, weighted: false, bipartite: graph.sides !== undefined };
  const listed = await readGraph(protectedInputAt(path), reading);
  const { ids } = runSync(matchNodes("--pairs", graph, listed, graph.sides));
  for (const id of ids) graph.rowOf(id);
  return Array.from(listed.sources, (source, pair) => [ids[source], ids[listed.targets[pair]]]);
}

const writeLinks = (flags: Flags, links: PredictedLink[]) =>
  writeResult(flags, links, tableOf(["source", "target", "score"], links));

async function askVectors(flags: Flags): Promise<void> {
  refuseFlags(flags, ["basket", "pairs", "model", "saveModel"], "with --embedding, --operator or --penalty");
  const { graph, load } = await openVectors(flags);
  if (!graph) throw invalidFlags("Name the graph with --input FILE, and its vectors with --embedding FILE.");
  const options = { ...pickFlags(flags, queryFlagsSchema), ...queryOf(flags, graph) };
  checkResultOutput(flags);
  const embedding = await load();
  const links = await withProgress((onProgress) => predictLinks(graph, embedding, { ...options, onProgress }));
  reportLeftOut({ untrained: [...embedding.untrained, ...graph.ids.filter((id) => !embedding.has(id))] });
  return writeLinks(flags, links);
}

async function askModel(flags: Flags): Promise<void> {
  checkTrainingFlags(flags);
  const unused = Object.keys(pickFlags(flags, trainingSchema)).filter((name) => !(name in runSchema.entries));
  if (unused.length > 0) console.error(`${flagOf(unused[0])} is for the vectors of --operator, and was not needed.`);
  if (flags.model) refuseFlags(flags, ["input", "saveModel"], "with --model, which holds its own graph");
  if (flags.pairs) refuseFlags(flags, ["k", "targetType"], "with --pairs");

  const saved = flags.model ? await readLinkModel(protectedInputAt(flags.model as string)) : undefined;
  const graph = saved?.graph ?? (await loadGraph(flags));
  const { nodes, filter } = queryOf(flags, graph);
  const pairs = flags.pairs ? await pairsIn(flags.pairs as string, graph) : undefined;
  const savePath = flags.saveModel as string | undefined;
  if (savePath) checkOutput(savePath);
  const isAsked = !savePath || ["predict", "k", "targetType", "output", ...QUESTIONS].some((name) => flags[name]);
  if (isAsked) checkResultOutput(flags);
  if (isAsked && savePath === (flags.output ?? "-")) throw invalidFlags("--save-model and --output must differ.");

  const { k, seed, threads } = parseFlags("links", flags, modelFlagsSchema);
  const model: LinkModel =
    saved ?? (await withProgress((onProgress) => fitLinks(graph, { seed, threads, onProgress })));
  if (savePath) await writeAtomically(savePath, await exportLinkModel(model));
  if (!isAsked) return;
  if (flags.basket) {
    const suggested = await model.predictFor(flags.basket as string[], { k, filter });
    return writeResult(flags, suggested, tableOf(["id", "score"], suggested));
  }
  const links = await withProgress(async (onProgress) => {
    if (!pairs) return model.predict({ threads, k, nodes, filter, onProgress });
    const scores = await model.score(pairs, { threads, onProgress });
    return pairs.map(([source, target], i) => ({ source, target, score: scores[i] }));
  });
  return writeLinks(flags, links);
}

export function answerQuery(flags: Flags): Promise<void> {
  parseFlags("links", flags, queryFlagsSchema);
  const [first, second] = QUESTIONS.filter((name) => flags[name] !== undefined);
  if (second) throw invalidFlags(`Give ${flagOf(first)} or ${flagOf(second)}, not both.`);
  const usesVectors = savedPathOf(flags) ?? flags.operator ?? flags.penalty;
  return usesVectors === undefined ? askModel(flags) : askVectors(flags);
}
