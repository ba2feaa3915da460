/** Detects dense graphs with even weights, on which a sampled step carries very little information. */
import { remedy } from "../../base/diagnostics.js";
import { EmbeddingError } from "../../base/errors.js";
import type { Graph } from "../../model/graph.js";
import type { ResolvedRunOptions } from "../../options/run.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { runJob } from "../../runtime/run-job.js";

/** Below this second eigenvalue λ, the usual amount of training learns little. The amount needed grows as 1 / λ. */
export const SHORT_MEMORY = 0.15;
/** Below this, no practical amount of training is enough. */
const MIN_MEMORY = 0.03;

/** The second eigenvalue of the transition matrix (src/sample/visits.h). Throws if it is too small to learn from. */
export async function walkMemory(method: string, graph: Graph, run: ResolvedRunOptions): Promise<number> {
  const nodes = graph.ids.length;
  // Walks mix this fast only if the mean degree is high, so sparse graphs skip the measurement.
  if (nodes <= 16 || (2 * graph.sources.length) / nodes < Math.min(100, nodes / 4)) return 1;
  const { result } = await runJob({ name: "walkMemory", args: [edgeListOf(graph)], seconds: 0 }, run);
  // An eigenvalue that may be due to chance does not justify extra training.
  if (!result.significant) return Math.max(result.value, SHORT_MEMORY);
  if (result.value >= MIN_MEMORY) return result.value;
  throw new EmbeddingError(
    "INVALID_GRAPH",
    `${method}: the graph is so dense, and its weights so even, that walks on it would learn nothing.`,
    { remedies: [remedy("To embed it without walks", { method: "cleora" })] },
  );
}
