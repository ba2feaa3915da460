import * as v from "valibot";
import { number } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { productEntries } from "../options/training.js";
import { defineMethod } from "./method.js";
import { requireTwoDimensions, train } from "./training.js";

function warnings({ converged }: { converged: boolean }): string[] {
  return converged
    ? []
    : ["The leading singular values are too close to tell apart, so the vectors are blends of theirs."];
}

export const spectral = defineMethod({
  schema: v.strictObject(productEntries),
  train(method, graph, options) {
    const { dimensions } = options;
    const seconds = secondsFor.spectral(graph, dimensions);
    return train(
      { method, nodes: graph, job: { name: "spectral", args: [edgeListOf(graph), dimensions], seconds }, warnings },
      options,
    );
  },
});

export const hope = defineMethod({
  schema: v.strictObject({
    decay: v.optional(
      number({
        min: 0.001,
        max: 0.95,
        help: `The decay of the Katz index per step, as a fraction of 1 / the graph's spectral radius. Raising it
          gives long paths more weight.`,
      }),
      0.5,
    ),
    ...productEntries,
  }),
  train(method, graph, options) {
    const { dimensions, decay } = options;
    if (graph.directed) requireTwoDimensions(method, dimensions, "source and target vectors");
    const seconds = secondsFor.hope(graph, dimensions);
    return train(
      {
        method,
        nodes: graph,
        job: { name: "hope", args: [edgeListOf(graph), dimensions, decay], seconds },
        warnings,
        findings: ({ beta }) => ({ beta }),
      },
      options,
    );
  },
});
