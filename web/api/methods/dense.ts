/** The methods that sample see a graph only through steps. On a dense one with even weights, each says very little. */
import { remedy } from "../../base/diagnostics.js";
import { EmbeddingError } from "../../base/errors.js";
import type { Graph } from "../../model/graph.js";
import type { ResolvedRunOptions } from "../../options/run.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { runJob } from "../../runtime/run-job.js";

/** With less memory than this, the usual amount of training learns little or nothing. The need grows as its inverse. */
export const SHORT_MEMORY = 0.15;
/** With less than this, no amount that is worth waiting for is enough. */
const MIN_MEMORY = 0.03;

/** `walk_memory` of src/sample/visits.h. Throws if it is too short for `method` to learn from. */
export async function walkMemory(method: string, graph: Graph, run: ResolvedRunOptions): Promise<number> {
  const nodes = graph.ids.length;
  // A walk forgets quickly only if it has many ways to go.
  if (nodes <= 16 || (2 * graph.sources.length) / nodes < Math.min(100, nodes / 4)) return 1;
  const { result } = await runJob({ name: "walkMemory", args: [edgeListOf(graph)], seconds: 0 }, run);
  // No more training is spent on what may be chance.
  if (!result.significant) return Math.max(result.value, SHORT_MEMORY);
  if (result.value >= MIN_MEMORY) return result.value;
  throw new EmbeddingError(
    "INVALID_GRAPH",
    `${method}: the graph is so dense, and its weights so even, that walks on it would learn nothing.`,
    { remedies: [remedy("To embed it without walks", { method: "cleora" })] },
  );
}
