import * as v from "valibot";
import { runAsync } from "../../base/scheduler.js";
import type { EmbeddingInput } from "../../model/embedding-data.js";
import { integer, number, type OptionsOf, vectors } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { embeddingEntries } from "../options/training.js";
import { defineMethod } from "./method.js";
import { train } from "./training.js";

const ROUNDS = 10;
const ROUNDS_FROM_INITIAL = 2;
const DAMPING = 0.98;

/** Smoothing reaches about 1 / (1 - damping) steps, which must stay below the diameter of a small graph. */
const usualDamping = (nodes: number) => Math.min(DAMPING, 1 - 0.5 / Math.sqrt(nodes + 1));

export const cleoraSchema = v.strictObject({
  features: v.optional(
    vectors<EmbeddingInput | string | readonly string[]>({
      orAttributes: true,
      help: `Node features to mix with the graph's structure: one vector per node, such as a text embedding, or the
        names of numeric node attributes. By default, only the edges are used.`,
    }),
  ),
  initial: v.optional(
    vectors<EmbeddingInput>({
      help: "Vectors to start from, made by any method and of any length. By default, the start is random.",
    }),
  ),
  rounds: v.optional(
    integer({
      min: 0,
      max: 1000,
      help: `The number of rounds of averaging over neighbours and whitening. Raising it spreads information further
        through the graph. The default is ${ROUNDS}, or ${ROUNDS_FROM_INITIAL} when starting from initial vectors.`,
    }),
  ),
  damping: v.optional(
    number({
      min: 0,
      max: 0.999,
      help: `The weight of each further step in the final smoothing. Raising it makes large communities count for
        more than small ones. The default is ${DAMPING}, or less for graphs of under 625 nodes.`,
    }),
  ),
  smoothing: v.optional(
    number({
      min: 0,
      max: 0.999,
      requires: { features: null },
      help: `How much of each node's features is taken from its neighbours. Raise it if the features are noisy. By
        default, it is estimated from the graph.`,
    }),
  ),
  featureShare: v.optional(
    number({
      min: 0.001,
      max: 1,
      requires: { features: null },
      help: "The fraction of the similarity between two nodes that their features decide. The edges decide the rest.",
    }),
    0.75,
  ),
  ...embeddingEntries,
});
export type CleoraOptions = OptionsOf<typeof cleoraSchema>;

export const cleora = defineMethod({
  schema: cleoraSchema,
  warmStart: true,
  grid: { rounds: [4, ROUNDS], damping: [0.8, DAMPING] },
  async train(method, graph, { features, initial, ...given }) {
    const { alignFeatures, alignInitial } = await import("./node-vectors.js");
    const {
      nodes,
      rows: featureRows,
      names,
      warnings,
    } = await runAsync(alignFeatures(method, graph, features), given.signal);
    const initialRows = await runAsync(alignInitial(method, nodes, initial), given.signal);
    const { dimensions, rounds = initial ? ROUNDS_FROM_INITIAL : ROUNDS, smoothing, featureShare } = given;
    const damping = given.damping ?? usualDamping(graph.ids.length);
    const options = { ...given, rounds, damping, features: names };
    const settings = { dimensions, rounds, damping, features: { smoothing: smoothing ?? -1, share: featureShare } };
    return train(
      {
        method,
        nodes,
        job: {
          name: "cleora",
          args: [{ ...edgeListOf(graph), nodeCount: nodes.ids.length }, featureRows, initialRows, settings],
          seconds: secondsFor.cleora(graph, dimensions, rounds, featureRows.vectors.values.length),
        },
        warnings: () => warnings,
        findings: (result) => (features ? { smoothing: result.smoothing } : {}),
      },
      options,
    );
  },
});
