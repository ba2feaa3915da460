/** Which of a graph's nodes an embedding already has, however each of them writes two-mode ids. */
import type { Embedding } from "../../model/embedding.js";
import { EmbeddingError, show } from "../../model/errors.js";
import type { Graph } from "../../model/graph.js";
import type { Sides } from "../../model/graph-builder.js";
import { matchNodes, type Nodes } from "../../model/graph-ids.js";
import { inSlices, type Steps } from "../../model/steps.js";

const invalid = (call: string, problem: string) => new EmbeddingError("INVALID_INPUT", `${call}: ${problem}.`);

/** The types that the ids start with, if there are two: all that a word2vec file keeps of them. */
function typesInIds(ids: readonly string[]): string[] | undefined {
  const types = ids.map((id) => id.slice(0, Math.max(0, id.indexOf(":"))));
  return !types.includes("") && new Set(types).size === 2 ? types : undefined;
}

/** The old nodes' names for the two sides of `graph`, which an array of edges calls "source" and "target". */
function oldSides(call: string, old: Nodes, embedding: Embedding, graph: Graph): Sides | undefined {
  const { sides, ids } = graph;
  const types = [...new Set(old.types)];
  if (!sides || types.length !== 2 || sides.every((side) => types.includes(side))) return sides;
  if (old.sides) return old.sides;
  // Nothing was recorded, so go by the ids that both have, or else by the first two rows, which the first edge gave.
  let agreement = 0;
  for (const [row, id] of ids.entries()) {
    if (!embedding.has(id)) continue;
    agreement += types.indexOf(old.types![embedding.rowOf(id)]) === sides.indexOf(graph.types![row]) ? 1 : -1;
  }
  if (agreement !== 0 || old.types![0] !== old.types![1])
    return agreement < 0 ? [types[1], types[0]] : [types[0], types[1]];
  const problem = `the graph's types are ${sides.map(show).join(" and ")}, and the embedding's ${types.map(show).join(" and ")}`;
  throw invalid(call, `${problem}. Give the graph the embedding's, with the option sides or with its columns' names`);
}

/** The graph's nodes under the embedding's ids and types, and then, with `withMissing`, the embedding's other nodes. */
export function* nodesAfterUpdate(
  call: string,
  embedding: Embedding,
  graph: Graph,
  withMissing: boolean,
): Steps<Nodes & { sharedCount: number }> {
  function* matchWith(types: readonly string[] | undefined) {
    const old = { ids: embedding.ids, types, sides: embedding.training?.sides };
    const sides = oldSides(call, old, embedding, graph);
    const matches = yield* matchNodes(call, old, graph, sides);
    const sharedCount = matches.rows.reduce((count, row) => count + Number(row >= 0), 0);
    return { ...matches, oldTypes: types, sides: sides ?? old.sides, sharedCount };
  }
  let matches = yield* matchWith(embedding.types);
  if (matches.sharedCount === 0 && graph.sides && !embedding.types)
    matches = yield* matchWith(typesInIds(embedding.ids));
  const { rows, ids, oldTypes, sides, sharedCount } = matches;
  if (sharedCount === 0) {
    const examples = `Its ids look like ${show(graph.ids[0])}, and the embedding's like ${show(embedding.ids[0])}`;
    const fix =
      oldTypes && !graph.types
        ? "Make two-mode data with bipartite set to true"
        : "Give the whole graph, with its old edges and ids";
    throw invalid(call, `the graph shares no node with the embedding. ${examples}. ${fix}`);
  }

  const kinds = new Set(oldTypes);
  const typeOf = (id: string, row: number) => oldTypes?.[row] ?? (kinds.has(id.split(":")[0]) ? id.split(":")[0] : "");
  const types = matches.types ? [...matches.types] : oldTypes && ids.map((id, node) => typeOf(id, rows[node]));
  const isShared = new Uint8Array(embedding.ids.length);
  for (const row of rows) if (row >= 0) isShared[row] = 1;
  yield* inSlices(withMissing ? isShared.length : 0, (start, end) => {
    for (let row = start; row < end; row++) {
      if (isShared[row]) continue;
      const id = embedding.ids[row];
      ids.push(id);
      types?.push(oldTypes?.[row] ?? sides?.find((side) => id.startsWith(`${side}:`)) ?? "");
    }
  });
  return { ids, types, sides, sharedCount };
}
