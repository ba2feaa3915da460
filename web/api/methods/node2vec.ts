import { deepwalkSchema, node2vecSchema } from "../options/training.js";
import { defineMethod } from "./method.js";
import { embedWalks } from "./skip-gram.js";

const BIASES = [0.25, 0.5, 1, 2, 4];

export const node2vec = defineMethod({
  schema: node2vecSchema,
  grid: { p: BIASES, q: BIASES },
  train: (name, graph, options, given) => embedWalks(name, "node2vec", graph, options, given),
});

export const deepwalk = defineMethod({
  schema: deepwalkSchema,
  train: (name, graph, options, given) => embedWalks(name, "node2vec", graph, options, given),
});
