import type { MethodName } from "../model/embedding-data.js";
import { Graph, requireGraph } from "../model/graph.js";
import type { Labels, LeftOut } from "../model/labels.js";
import type { ResolvedRunOptions } from "../options/run.js";
import { type ClassificationEvaluation, evaluateClassification } from "./classify.js";
import { embed } from "./embed.js";
import type { BaseName } from "./methods/harp.js";
import type { EmbedOptions } from "./methods/registry.js";
import { protocolEntries } from "./options/classification.js";
import { type RobustnessOwnOptions, robustnessSchema } from "./options/experiments.js";
import { progressRange } from "./progress.js";
import { holdOutEdges, sampleNonEdges } from "./split-edges.js";
import { matchGraphLabels, parseWithMethod, pick } from "./with-method.js";

/** The options of `evaluateRobustness` itself, together with those of `embed`. */
export type RobustnessOptions<
  Method extends MethodName = MethodName,
  Base extends BaseName = BaseName,
> = RobustnessOwnOptions & EmbedOptions<Method, Base>;

/** The F1 scores after one fraction of the edges was changed. */
export interface RobustnessPoint
  extends Pick<ClassificationEvaluation, "microF1" | "macroF1" | "microF1Std" | "macroF1Std">,
    LeftOut {
  /**
   * The fraction of the edges that was removed or added. It is less than was asked for if the graph does not allow
   * more.
   */
  fraction: number;
  /** The number of edges in the changed graph. */
  edges: number;
}

/** The result of `evaluateRobustness`. */
export interface Robustness {
  /** Whether edges were removed or added. */
  change: "remove" | "add";
  /** One result for each of `fractions`. */
  points: RobustnessPoint[];
  /** The distinct warnings of all the training runs. */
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
 * Measures how classification F1 changes as edges are removed or added at random, as in the node2vec paper. It trains a
 * new embedding for each of `fractions`. Removing edges never disconnects a component.
 */
export async function evaluateRobustness<Method extends MethodName = "node2vec", Base extends BaseName = "node2vec">(
  graph: Graph,
  labels: Labels,
  options?: RobustnessOptions<Method, Base>,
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
    for (const warning of embedding.training.warnings) warnings.add(warning);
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
