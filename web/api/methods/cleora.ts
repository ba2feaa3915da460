import * as v from "valibot";
import { runAsync } from "../../base/scheduler.js";
import type { EmbeddingInput } from "../../model/embedding-data.js";
import { integer, number, vectors } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { embeddingEntries } from "../options/training.js";
import { defineMethod } from "./method.js";
import { train } from "./training.js";

const ROUNDS = 10;
const ROUNDS_FROM_INITIAL = 2;
const DAMPING = 0.98;

/** Smoothing reaches about 1 / (1 - damping) steps, and a small graph is crossed in fewer. */
const usualDamping = (nodes: number) => Math.min(DAMPING, 1 - 0.5 / Math.sqrt(nodes + 1));

const schema = v.strictObject({
  features: v.optional(
    vectors<EmbeddingInput | string | readonly string[]>({
      orAttributes: true,
      help: "cleora: one vector per node, such as a text embedding, or the numeric node attributes that hold it.",
    }),
  ),
  initial: v.optional(vectors<EmbeddingInput>({ help: "cleora: vectors to start from, made by any method." })),
  rounds: v.optional(
    integer({
      min: 0,
      max: 1000,
      help: `cleora: rounds of averaging and whitening. By default ${ROUNDS}, or ${ROUNDS_FROM_INITIAL} with initial.`,
    }),
  ),
  damping: v.optional(
    number({
      min: 0,
      max: 0.999,
      help: `cleora: raising it makes large communities count for more than small ones. By default ${DAMPING}, or less on small graphs.`,
    }),
  ),
  smoothing: v.optional(
    number({
      min: 0,
      max: 0.999,
      help: "cleora: how much of a node's features comes from its neighbours. By default, chosen from the graph.",
    }),
  ),
  featureShare: v.optional(
    number({ min: 0.001, max: 1, help: "cleora: the share of similarity that features decide, beside the edges." }),
    0.75,
  ),
  ...embeddingEntries,
});
export type CleoraOptions = v.InferInput<typeof schema>;

export const cleora = defineMethod({
  schema,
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
