/** The nodes that an updated embedding has. */

import { invalidInput } from "../../base/errors.js";
import type { Coroutine } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import type { Nodes } from "../../graph/typed-ids.js";
import { alignToEmbedding, exampleIds, otherRows } from "../../model/alignment.js";
import type { Embedding } from "../../model/embedding.js";
import type { Graph } from "../../model/graph.js";

/**
 * The graph's nodes under the embedding's ids and types, and then, with `withMissing`, the embedding's other nodes.
 * `rows` has each one's row in the embedding, or -1 if it is new.
 */
export function* nodesAfterUpdate(
  call: string,
  embedding: Embedding,
  graph: Graph,
  withMissing: boolean,
): Coroutine<Nodes & { sharedCount: number; rows: Int32Array }> {
  const alignment = yield* alignToEmbedding(call, graph, embedding);
  const { rows, ids, embeddingTypes: oldTypes, sides, sharedCount } = alignment;
  if (sharedCount === 0) {
    const fix =
      oldTypes && !graph.types
        ? "Make two-mode data with bipartite set to true"
        : "Give the whole graph, with its old edges and ids";
    throw invalidInput(call, `the graph shares no node with the embedding. ${exampleIds(graph, embedding)}. ${fix}`);
  }

  const kinds = new Set(oldTypes);
  const typeOf = (id: string, row: number) => oldTypes?.[row] ?? (kinds.has(id.split(":")[0]) ? id.split(":")[0] : "");
  const types = alignment.types ? [...alignment.types] : oldTypes && ids.map((id, node) => typeOf(id, rows[node]));
  const missing = withMissing ? otherRows(embedding, rows) : [];
  for (const row of missing) {
    const id = embedding.ids[row];
    ids.push(id);
    types?.push(oldTypes?.[row] ?? sides?.find((side) => id.startsWith(`${side}:`)) ?? "");
  }
  return { ids, types, sides, sharedCount, rows: yield* concatArrays(Int32Array, [rows, Int32Array.from(missing)]) };
}
