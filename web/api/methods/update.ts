import type { InferOutput } from "valibot";
import type { Embedding } from "../../model/embedding.js";
import { EmbeddingError, show } from "../../model/errors.js";
import type { Graph } from "../../model/graph.js";
import { inSlices, pace, type Steps } from "../../model/steps.js";
import type { updateSchema } from "../../options/update.js";
import { biasOf } from "../../options/walks.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { secondsFor, skipGramOptions } from "../skip-gram.js";
import { train } from "../training.js";
import { traitsOf } from "./registry.js";

/** The embedding's rows in the graph's order, with zeros for new nodes, and then its rows that the graph lacks. */
function* aligned(
  embedding: Embedding,
  graph: Graph,
  withContext: boolean,
): Steps<{ ids: string[]; types?: string[]; vectors: Float32Array; context?: Float32Array }> {
  const { dimensions } = embedding;
  const ids = [...graph.ids];
  const rows = new Uint32Array(embedding.ids.length);
  yield* inSlices(rows.length, (start, end) => {
    for (let row = start; row < end; row++) {
      const id = embedding.ids[row];
      rows[row] = graph.has(id) ? graph.rowOf(id) : ids.push(id) - 1;
    }
  });
  function* moved(source: Float32Array): Steps<Float32Array> {
    const values = new Float32Array(ids.length * dimensions);
    yield* inSlices(rows.length, (start, end) => {
      for (let row = start; row < end; row++)
        values.set(source.subarray(row * dimensions, (row + 1) * dimensions), rows[row] * dimensions);
    });
    return values;
  }
  const typeOf = (id: string, row: number) =>
    graph.types?.[row] ?? (embedding.has(id) ? embedding.types?.[embedding.rowOf(id)] : "") ?? "";
  return {
    ids,
    types: (graph.types ?? embedding.types) && ids.map(typeOf),
    vectors: yield* moved(embedding.vectors),
    context: withContext && embedding.context ? yield* moved(embedding.context) : undefined,
  };
}

/** `call` names the public function in errors. */
export async function updateEmbedding(
  call: string,
  embedding: Embedding,
  graph: Graph,
  given: InferOutput<typeof updateSchema>,
): Promise<Embedding> {
  const { dimensions, training } = embedding;
  const fail = (problem: string) => new EmbeddingError("INVALID_INPUT", `${call}: ${problem}.`);
  const { structural, factorized } = traitsOf(training?.method);
  if (structural) {
    throw fail(
      `vectors made by ${show(training?.method)} cannot take new nodes, since neighbours are not near in them. Train on the whole graph again`,
    );
  }
  const { ids, types, vectors, context } = await pace(aligned(embedding, graph, !factorized), given.signal);
  if (ids.length === graph.ids.length + embedding.ids.length) {
    throw fail("the graph shares no node with the embedding. Give the whole graph, with its old edges and ids");
  }
  const earlier = biasOf(training?.options ?? {});
  const bias = { ...earlier, p: given.p ?? earlier.p, q: given.q ?? earlier.q };
  const options = { ...given, ...bias, dimensions, keepContext: context !== undefined, subsample: 0 };
  const { freeze, walkLength, walksPerNode } = options;
  const starts = ids.length - embedding.ids.length + (freeze ? 0 : ids.length / 10);
  return train(
    {
      method: "update",
      nodes: { ids, types },
      job: {
        name: "updateEmbedding",
        args: [
          { ...edgeListOf(graph), nodeCount: ids.length },
          { dimensions, values: vectors },
          { dimensions: context ? dimensions : 0, values: context ?? new Float32Array() },
          freeze,
          { walkLength, walksPerNode },
          bias,
          skipGramOptions(options),
        ],
        seconds: secondsFor(starts * walksPerNode * walkLength, options),
      },
      warnings: () =>
        factorized ? [`The result has no context vectors. Run ${training?.method} again to get them.`] : [],
    },
    options,
  );
}
