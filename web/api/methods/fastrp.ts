import * as v from "valibot";
import { runAsync } from "../../base/scheduler.js";
import { isListOf, list, number } from "../../options/schema.js";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { productEntries } from "../options/training.js";
import { defineMethod } from "./method.js";
import { train } from "./training.js";

const isStepWeight = (weight: unknown) => typeof weight === "number" && weight >= 0 && weight <= 1e9;

export const fastrp = defineMethod({
  schema: v.strictObject({
    stepWeights: v.optional(
      list<readonly number[]>((value) => isListOf(value, isStepWeight) && value.some((weight) => weight !== 0), {
        items: "number",
        expected: "a list of numbers from 0 to 1e9, not all 0",
        help: `The weights of the neighbourhoods 1, 2, 3 and more steps away. A longer list reaches further through
          the graph.`,
      }),
      [0, 0, 1, 4, 2, 2, 2, 2],
    ),
    degreeExponent: v.optional(
      number({
        min: -1,
        max: 1,
        help: `Each node's contribution is scaled by its degree raised to this power. Raising it gives hubs more
          influence.`,
      }),
      -0.6,
    ),
    attributes: v.optional(
      list<readonly string[]>((value) => isListOf(value, (name) => typeof name === "string"), {
        items: "text",
        expected: "a list of names",
        help: "The names of numeric node attributes to mix into the vectors. By default, only the edges are used.",
      }),
    ),
    attributeShare: v.optional(
      number({
        min: 0,
        max: 1,
        requires: { attributes: null },
        help: "The fraction of the dimensions that is given to the attributes.",
      }),
      0.5,
    ),
    ...productEntries,
  }),
  async train(method, graph, options) {
    const { dimensions, stepWeights, degreeExponent, attributes, attributeShare, signal } = options;
    const { attributeMatrix } = await import("./attributes.js");
    const columns = await runAsync(attributeMatrix(method, graph, attributes ?? []), signal);
    const attributeDimensions = attributes ? Math.ceil(dimensions * attributeShare) : 0;
    const settings = { dimensions, stepWeights: Float64Array.from(stepWeights), degreeExponent, attributeDimensions };
    const seconds = secondsFor.fastrp(graph, dimensions, stepWeights.length);
    return train(
      {
        method,
        nodes: graph,
        job: { name: "fastrp", args: [edgeListOf(graph), columns, settings], seconds },
        findings: () => ({ loss: undefined }),
      },
      options,
    );
  },
});
