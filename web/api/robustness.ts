import type { InferInput } from "valibot";
import { Graph, requireGraph } from "../model/graph.js";
import type { Labels, LeftOut } from "../model/labels.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { type ClassificationEvaluation, evaluateClassification } from "./classify.js";
import { embed } from "./embed.js";
import type { EmbedOptions } from "./methods/registry.js";
import { protocolEntries } from "./options/classification.js";
import { robustnessSchema } from "./options/experiments.js";
import { progressRange } from "./progress.js";
import { holdOutEdges, sampleNonEdges } from "./split-edges.js";
import { matchGraphLabels, parseWithMethod, pick } from "./with-method.js";

export type RobustnessOptions = InferInput<typeof robustnessSchema> & EmbedOptions;

export interface RobustnessPoint
  extends Pick<ClassificationEvaluation, "microF1" | "macroF1" | "microF1Std" | "macroF1Std">,
    LeftOut {
  /** The share of edges that was really removed or added, which the graph may keep below what was asked. */
  fraction: number;
  edges: number;
}

export interface Robustness {
  change: "remove" | "add";
  /** One for each of `fractions`. */
  points: RobustnessPoint[];
  /** Those of all the trainings, each once. */
  warnings: string[];
}

/** False edges get the mean weight. */
async function withFalseEdges(graph: Graph, fraction: number, run: ResolvedRunOptions): Promise<Graph> {
  const count = graph.sources.length;
  const added = await sampleNonEdges(graph, Math.round(fraction * count), run);
  const length = count + added.sources.length;
  const [sources, targets] = (["sources", "targets"] as const).map((end) => {
    const nodes = new Uint32Array(length);
    nodes.set(graph[end]);
    nodes.set(added[end], count);
    return nodes;
  });
  const mean = graph.weights?.reduce((sum, weight) => sum + weight / count, 0);
  const weights = graph.weights && new Float64Array(length).map((_, edge) => graph.weights![edge] ?? mean);
  return new Graph({ ...graph, sources, targets, weights });
}

/**
 * F1 as edges are removed or added at random, as in the node2vec paper. Each fraction is trained afresh. Removal keeps
 * every component connected.
 */
export async function evaluateRobustness(
  graph: Graph,
  labels: Labels,
  options?: RobustnessOptions,
): Promise<Robustness> {
  const call = "evaluateRobustness";
  const { own, training } = parseWithMethod(call, robustnessSchema, options);
  const { change, fractions } = own;
  await matchGraphLabels(call, requireGraph(call, graph), labels, own.signal);

  const points: RobustnessPoint[] = [];
  const warnings = new Set<string>();
  for (const [index, asked] of fractions.entries()) {
    const step = (from: number, to: number) =>
      progressRange(own, (index + from) / fractions.length, (index + to) / fractions.length);
    const changed =
      change === "add"
        ? await withFalseEdges(graph, asked, step(0, 0.05))
        : (await holdOutEdges(graph, asked, step(0, 0.05))).kept;
    const embedding = await embed(changed, { ...training, ...step(0.05, 0.85) });
    for (const warning of embedding.training!.warnings) warnings.add(warning);
    const scoring = { ...pick(own, protocolEntries), ...step(0.85, 1) };
    const { predicted, splits, nodes, classes, multiLabel, ...f1 } = await evaluateClassification(
      embedding,
      labels,
      scoring,
    );
    const edges = changed.sources.length;
    points.push({ fraction: Math.abs(edges - graph.sources.length) / graph.sources.length, edges, ...f1 });
  }
  return { change, points, warnings: [...warnings] };
}
