import type { InferOutput } from "valibot";
import { invalidInput } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import { type Coroutine, runAsync, runSync } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import type { Nodes } from "../../graph/typed-ids.js";
import { gatherRows } from "../../model/alignment.js";
import type { Embedding, TrainedEmbedding } from "../../model/embedding.js";
import { Graph } from "../../model/graph.js";
import { isUntrained } from "../../model/similarity.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import type { Matrix } from "../../runtime/protocol.js";
import { embed } from "../embed.js";
import { alignFeatures, alignInitial } from "../methods/node-vectors.js";
import { type EmbedOptions, traitsOf } from "../methods/registry.js";
import { skipGramOptions } from "../methods/skip-gram.js";
import { train } from "../methods/training.js";
import type { updateSchema } from "../options/update.js";
import { biasOf } from "../options/walks.js";
import { nodesAfterUpdate } from "./nodes.js";

/** The most groups of node types that are fitted separately, since each needs its own regression. */
const MAX_GROUPS = 8;
/** The fewest existing nodes with features from which a regression from features to vectors can be fitted. */
const MIN_EXAMPLES = 10;

function* matrixOf(values: Float32Array | undefined, dimensions: number, rows: Int32Array): Coroutine<Matrix> {
  return values
    ? { dimensions, values: yield* gatherRows(values, dimensions, rows) }
    : { dimensions: 0, values: new Float32Array() };
}

/** Each node's group. Types get separate regressions only if most edges join different types. */
function groupsOf({ ids, types }: Nodes, { sources, targets }: Graph): Uint32Array {
  const counts = new Map<string, number>();
  for (const type of types ?? []) counts.set(type, (counts.get(type) ?? 0) + 1);
  const largest = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  const numbers = new Map(largest.map((type, rank) => [type, Math.min(rank, MAX_GROUPS - 1)]));
  const groups = new Uint32Array(ids.length);
  if (!types) return groups;
  for (let row = 0; row < groups.length; row++) groups[row] = numbers.get(types[row])!;
  let across = 0;
  for (let edge = 0; edge < sources.length; edge++) if (groups[sources[edge]] !== groups[targets[edge]]) across++;
  return 2 * across >= sources.length ? groups : groups.fill(0);
}

/** The attributes that were the features in training, if `graph` has them too. */
function inheritedFeatures({ training }: Embedding, graph: Graph): string[] | undefined {
  const names = training?.options?.features;
  return Array.isArray(names) && names.every((name) => Object.hasOwn(graph.attributes, name)) ? names : undefined;
}

/** `call` names the public function in errors. */
export async function updateEmbedding(
  call: string,
  embedding: Embedding,
  graph: Graph,
  { features = inheritedFeatures(embedding, graph), ...given }: InferOutput<typeof updateSchema>,
): Promise<TrainedEmbedding> {
  const { dimensions, training } = embedding;
  const { freeze, dropMissing, signal, walkLength, walksPerNode } = given;
  // An update records the original training method in its options, so that later updates know it too.
  const firstMethod = (training?.method === "update" ? training.options?.firstMethod : training?.method) as
    | string
    | undefined;
  const { structural, warmStart } = traitsOf(firstMethod);
  if (structural) {
    throw invalidInput(
      call,
      `vectors made by ${show(training?.method)} cannot take new nodes, since neighbours are not near in them. Train on the whole graph again`,
    );
  }
  const {
    sharedCount,
    rows: keptRows,
    ...kept
  } = await runAsync(nodesAfterUpdate(call, embedding, graph, !dropMissing), signal);
  const areNames = typeof features === "string" || Array.isArray(features);
  const aligned = await runAsync(
    alignFeatures(call, areNames ? graph : new Graph({ ...graph, ...kept }), features),
    signal,
  );
  const nodes = areNames ? kept : aligned.nodes;
  // A node that the graph has lost comes back, with its old vector, if the features still list it.
  const added = Int32Array.from(nodes.ids.slice(keptRows.length), (id) =>
    embedding.has(id) ? embedding.rowOf(id) : -1,
  );
  const rows = runSync(concatArrays(Int32Array, [keptRows, added]));
  const vectors = await runAsync(matrixOf(embedding.vectors, dimensions, rows), signal);
  const context = await runAsync(matrixOf(embedding.context, dimensions, rows), signal);

  const examples = aligned.rows.nodes.filter((node) => !isUntrained(vectors.values, dimensions, node)).length;
  const canUseFeatures = examples >= Math.min(MIN_EXAMPLES, embedding.ids.length / 2);
  if (features !== undefined && !canUseFeatures) {
    const problem = `only ${examples} of the old nodes have features, which is too few to learn what they mean`;
    throw invalidInput(call, `${problem}. Give the features of old and new nodes together`);
  }
  // In a graph of only the new edges, every existing node would seem to have lost its other edges, so none is moved.
  const isBatch = !dropMissing && 2 * sharedCount < embedding.ids.length;
  const batchWarning = `The graph has only ${sharedCount} of the ${embedding.ids.length} old nodes, so it was taken for a batch of additions and no old node moved. To let them move, give the whole graph, or set dropMissing if the others are gone.`;

  let predictors = aligned.rows;
  if (warmStart && !isBatch && features === undefined && graph.sources.length > 0) {
    const { seed, threads } = given;
    const settings = { method: firstMethod, dimensions, initial: embedding, seed, threads, signal };
    const fresh = await embed(new Graph({ ...graph, ...nodes }), settings as EmbedOptions);
    predictors = await runAsync(alignInitial(call, nodes, fresh), signal);
  }

  const earlier = biasOf(training?.options ?? {});
  const bias = { ...earlier, p: given.p ?? earlier.p, q: given.q ?? earlier.q };
  const options = { ...given, ...bias, features: aligned.names, dimensions, firstMethod };
  const skipGram = skipGramOptions({ ...options, keepContext: false, subsample: 0 });
  return train(
    {
      method: "update",
      nodes,
      job: {
        name: "updateEmbedding",
        full: true,
        args: [
          { ...edgeListOf(graph), nodeCount: nodes.ids.length },
          { vectors, context, features: predictors, groups: groupsOf(nodes, graph) },
          freeze || isBatch,
          { walks: { walkLength, walksPerNode }, bias, skipGram },
        ],
        seconds: secondsFor.update(graph, dimensions, predictors.vectors.values.length),
      },
      warnings: () => [...aligned.warnings, ...(isBatch && !freeze ? [batchWarning] : [])],
      findings: ({ moved }) => ({ moved: moved.length }),
    },
    options,
  );
}
