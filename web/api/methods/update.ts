import type { InferOutput } from "valibot";
import type { Embedding } from "../../model/embedding.js";
import { EmbeddingError, show } from "../../model/errors.js";
import { Graph } from "../../model/graph.js";
import type { Nodes } from "../../model/graph-ids.js";
import { isUntrained } from "../../model/similarity.js";
import { inSlices, pace, type Steps } from "../../model/steps.js";
import type { updateSchema } from "../../options/update.js";
import { biasOf } from "../../options/walks.js";
import { edgeListOf } from "../../runtime/inputs.js";
import type { Matrix } from "../../runtime/protocol.js";
import { embed } from "../embed.js";
import { skipGramOptions } from "../skip-gram.js";
import { train } from "../training.js";
import { alignFeatures, alignInitial } from "./node-vectors.js";
import { productSeconds } from "./products.js";
import { type EmbedOptions, traitsOf } from "./registry.js";
import { nodesAfterUpdate } from "./update-nodes.js";

/** Each group costs a regression of its own. */
const MAX_GROUPS = 8;
/** The fewest old nodes with features from which to learn what features mean. */
const LEAST_EXAMPLES = 10;
const ROWS_PER_SLICE = 1 << 12;

/** The embedding's vectors and contexts in the order of `ids`, with zeros for new nodes. */
function* inOrderOf(ids: readonly string[], embedding: Embedding): Steps<{ vectors: Matrix; context: Matrix }> {
  const { dimensions } = embedding;
  const sources = [embedding.vectors, embedding.context];
  const [vectors, context] = sources.map((source) => ({
    dimensions: source ? dimensions : 0,
    values: new Float32Array(source ? ids.length * dimensions : 0),
  }));
  const copy = (start: number, end: number) => {
    for (let node = start; node < end; node++) {
      if (!embedding.has(ids[node])) continue;
      const from = embedding.rowOf(ids[node]) * dimensions;
      vectors.values.set(embedding.vectors.subarray(from, from + dimensions), node * dimensions);
      if (embedding.context) context.values.set(embedding.context.subarray(from, from + dimensions), node * dimensions);
    }
  };
  yield* inSlices(ids.length, copy, ROWS_PER_SLICE);
  return { vectors, context };
}

/** Types are fitted apart where edges mostly join different ones. Elsewhere a type is no more than a label. */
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
): Promise<Embedding> {
  const { dimensions, training } = embedding;
  const { freeze, dropMissing, signal, walkLength, walksPerNode } = given;
  const fail = (problem: string) => new EmbeddingError("INVALID_INPUT", `${call}: ${problem}.`);
  // An update passes on the method that first made the vectors among its options.
  const firstMethod = (training?.method === "update" ? training.options?.firstMethod : training?.method) as
    | string
    | undefined;
  const { structural, warmStart } = traitsOf(firstMethod);
  if (structural) {
    throw fail(
      `vectors made by ${show(training?.method)} cannot take new nodes, since neighbours are not near in them. Train on the whole graph again`,
    );
  }
  const { sharedCount, ...kept } = await pace(nodesAfterUpdate(call, embedding, graph, !dropMissing), signal);
  const areNames = typeof features === "string" || Array.isArray(features);
  const aligned = await pace(
    alignFeatures(call, areNames ? graph : new Graph({ ...graph, ...kept }), features),
    signal,
  );
  const nodes = areNames ? kept : aligned.nodes;
  const { vectors, context } = await pace(inOrderOf(nodes.ids, embedding), signal);

  const examples = aligned.rows.nodes.filter((node) => !isUntrained(vectors.values, dimensions, node)).length;
  const canUseFeatures = examples >= Math.min(LEAST_EXAMPLES, embedding.ids.length / 2);
  if (features !== undefined && !canUseFeatures) {
    const problem = `only ${examples} of the old nodes have features, which is too few to learn what they mean`;
    throw fail(`${problem}. Give the features of old and new nodes together`);
  }
  // A batch of new edges would look as though each of its old nodes had lost all the others.
  const isBatch = !dropMissing && 2 * sharedCount < embedding.ids.length;
  const batchWarning = `The graph has only ${sharedCount} of the ${embedding.ids.length} old nodes, so it was taken for a batch of additions and no old node moved. To let them move, give the whole graph, or set dropMissing if the others are gone.`;

  let predictors = aligned.rows;
  if (warmStart && !isBatch && features === undefined && graph.sources.length > 0) {
    const { seed, threads } = given;
    const settings = { method: firstMethod, dimensions, initial: embedding, seed, threads, signal };
    const fresh = await embed(new Graph({ ...graph, ...nodes }), settings as EmbedOptions);
    predictors = await pace(alignInitial(call, nodes, fresh), signal);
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
        seconds: 8 * productSeconds(graph, dimensions) + predictors.vectors.values.length * dimensions * 5e-10,
      },
      warnings: () => [...aligned.warnings, ...(isBatch && !freeze ? [batchWarning] : [])],
      findings: ({ moved }) => ({ moved: moved.length }),
    },
    options,
  );
}
